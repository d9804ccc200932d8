"""Lengths of time as they are typed, in a game whose rounds have their own length."""

import re
from collections.abc import Iterable
from math import ceil
from typing import Any, NamedTuple

from msgspec.structs import replace
from typing_extensions import TypeVar

from ultenor_tui.commands.dice_for_numbers import to_roll
from ultenor_tui.core.dice import is_roll
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.timing.calendar import hour_face
from ultenor_tui.core.rules.verbs import Context, Lookup
from ultenor_tui.core.text.spelling import fold, plain, shorten
from ultenor_tui.core.text.words import Phrase, Text, _
from ultenor_tui.core.values.kinds import Duration, Kind, Suggestion, Whole

NO_TIMER = Phrase("typed.no-timer", "“{text}” is taken as text, with no timer")

_ROUNDS = Whole(1, 1000)
# Only in lower case, since FOR is an ability in some games.
_LEAD_IN = re.compile(r"(?:for|por|durante|pendant|durant|pour) ")
_AMOUNT_AND_UNIT = re.compile(r"(.*[0-9%]) ?([a-z]+)")
_LIKE_A_TIME = re.compile(r"(?:^|[ (\[])[0-9]+ ?[a-z]")
_NUMBER_WORDS = (
    "a an one um uma un une",
    "two dois duas deux",
    "three tres trois",
    "four quatro quatre",
    "five cinco cinq",
    "six seis",
    "seven sete sept",
    "eight oito huit",
    "nine nove neuf",
    "ten dez dix",
)
_NUMBERS = {word: str(number) for number, words in enumerate(_NUMBER_WORDS, 1) for word in words.split()}


class Seconds(NamedTuple):
    """Time on the clock, as opposed to a number of rounds."""

    seconds: int


class Time(Lookup[int]):
    """Seconds, from a time on the clock or a number of the game's rounds."""

    def look_up(self, text: str, context: Context) -> int:
        return Duration(round=context.game.round_seconds(context.state)).read(text)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return Duration().suggestions()


class TimeOfDay(Kind[int]):
    """Seconds since midnight, from `18:30`, `18h30`, `18` or `6:30 pm`."""

    _WRITTEN = re.compile(r"([0-9]{1,2})(?:[:.h]([0-5][0-9])(?:min)?|h)?(?:([ap])\.?m\.?)?")

    def read(self, text: str) -> int:
        found = self._WRITTEN.fullmatch(plain(text).replace(" ", ""))
        if not found or int(found[1]) not in (range(1, 13) if found[3] else range(24)):
            raise Malformed(_("“{text}” is not an hour such as 7:00 or 18h30.", text=shorten(text)))
        hours = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1])
        return hours * 3600 + int(found[2] or 0) * 60

    def suggestions(self) -> Iterable[Suggestion]:
        return map(Suggestion, ("6:00", "12:00", "18:00", "22:00"))

    def write(self, value: int) -> str:
        return hour_face(value)


Length = TypeVar("Length", default=int)


class Rounds(Lookup[Length]):
    """A number of rounds, from `2`, `for 2 rounds`, `1d4 tours` or `1 min`.

    A game names its longer units, each with its number of rounds.
    """

    def __init__(self, name: str = "rounds", /, **units: int) -> None:
        self.name = name
        self._units = dict.fromkeys(Duration.ROUND_NAMES, 1) | units

    def look_up(self, text: str, context: Context) -> Any:
        text = _bare(text)
        found = _AMOUNT_AND_UNIT.fullmatch(text)
        amount, unit = (found[1], found[2]) if found else (text, "round")
        rounds = self._units.get(unit) or self._units.get(unit.removesuffix("s"))
        if roll := to_roll(self.name, _ROUNDS, amount):
            return replace(roll, value_of=lambda total: self._rolled(total, unit, rounds, context))
        if rounds and re.fullmatch(r"[^a-z]*", amount):
            return self._within_limit(_ROUNDS.read(amount) * rounds, text)
        return self._on_clock(self._clock(context.game.round_seconds(context.state)).read(text), context)

    def fits(self, text: str) -> bool:
        return _ROUNDS.fits(text) or self._is_time(text)

    def is_whole(self, text: str, context: Context) -> bool:
        return self._is_time(text)

    def passed_over(self, before: str) -> Text | None:
        return NO_TIMER(text=before) if _LIKE_A_TIME.search(plain(before)) else None

    def _is_time(self, text: str) -> bool:
        bare, is_announced = _bare(text), bool(_LEAD_IN.match(text))
        if is_roll(bare) or _ROUNDS.fits(bare):
            return is_announced
        if found := _AMOUNT_AND_UNIT.fullmatch(bare):
            if found[2] == "m" and not is_announced:
                return False  # An aura of 3 m is in metres.
            bare = f"1{found[2]}" if is_roll(found[1]) else bare
        # Figures that stand apart are separate numbers, and only hours go on without a unit, as in 1 h 30.
        is_one = not re.search(r"[0-9] [0-9]", bare) and not re.search(r"[a-gi-z] ?[0-9]+$", bare)
        return is_one and self._clock(1).seconds_in(fold(bare)) is not None

    def _clock(self, round_seconds: int) -> Duration:
        sizes = {name: rounds * round_seconds for name, rounds in self._units.items()}
        return Duration(round_seconds, 30 * 86400, **sizes)

    def _rolled(self, total: int, unit: str, rounds: int | None, context: Context) -> Any:
        if rounds:
            return min(total * rounds, _ROUNDS.most)
        return self.look_up(f"{total} {unit}", context)

    def _on_clock(self, seconds: int, context: Context) -> Any:
        rounds = ceil(seconds / context.game.round_seconds(context.state))
        return self._within_limit(rounds, f"{seconds} s")

    def _within_limit(self, rounds: int, text: str) -> int:
        if rounds > _ROUNDS.most:
            raise Malformed(_("“{text}” is more than {most} rounds.", text=shorten(text), most=_ROUNDS.most))
        return rounds


class Lasting(Rounds[int | Seconds]):
    """How long something lasts: a number of rounds, or `Seconds` if it was given by the clock."""

    def _on_clock(self, seconds: int, context: Context) -> Seconds:
        return Seconds(seconds)


def _bare(text: str) -> str:
    """Without the word that leads in to it, and with its number in figures."""
    lead_in = _LEAD_IN.match(text)
    first, *rest = plain(text[lead_in.end() if lead_in else 0 :]).split() or [""]
    return " ".join([_NUMBERS.get(first, first) if rest else first, *rest])
