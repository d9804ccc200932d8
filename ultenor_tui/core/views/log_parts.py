"""The part that a line of the log plays in an action. A game names it, and `sentences` does the rest."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from msgspec import Struct

from ultenor_tui.core.text.words import JOINED, PRIVATE, Name, Text, Words, _n, joined, mentioned
from ultenor_tui.core.views.log import Entry


class LogLine:
    """One line as it was saved, less whatever its reader may not see."""

    def __init__(self, entry: Entry) -> None:
        outcome = entry.outcome
        self.words: Text = outcome.odds.title if outcome else entry.words
        """Of a roll, its title."""
        self.phrase: Text = next((each for each in _texts(self.words) if "who" in each.args), self.words)
        """The first phrase in it that has a `who`."""
        self.passed: bool = outcome.success if outcome else True
        """False only for a roll that failed."""
        self.verdict: Words = outcome.verdict if outcome else ""
        self.who: Name | None = outcome.who if outcome else next(mentioned(self.phrase), None)

    def find(self, *keys: str) -> Words:
        """The first phrase with one of these keys, in its words or its verdict. Empty if there is none."""
        return next((each for each in _texts((self.words, self.verdict)) if each.key in keys), "")

    def number(self, name: str) -> int:
        """An argument of its phrase, or 0."""
        value = self.phrase.args.get(name)
        return value if isinstance(value, int) else 0


class Attack(Struct, frozen=True):
    """Its phrase has a `who` and a `target`. It is told as a hit or a miss, with all that came of it."""

    remark: Words = ""
    """What was special about it, such as `critical`."""


class Defence(Struct, frozen=True):
    """What the target of an attack did about it."""

    stops: Words = ""
    """If that stopped the blow, a verb that says how, such as `dodges`."""
    remark: Words = ""
    """What else the sentence should say of it, in brackets."""


class Harm(Struct, frozen=True):
    """What `who` lost. It joins the attack that dealt it, and adds up when there were many."""

    amount: int
    unit: Callable[[int], Words]
    """Words for an amount, such as `2 wounds`."""
    state: Words = ""
    """How that leaves them."""
    place: Words = ""
    """Such as `in the arm`."""


class Sequel(Struct, frozen=True):
    """It ends the last sentence about `who`. Where there is none, the line stands as it is."""

    words: Words
    after: tuple[str, ...]
    """The keys of the phrases that such a sentence may begin with."""


class Preamble(Struct, frozen=True):
    """It is only working, if the next line is about `who` too."""

    remark: Words = ""
    """What that line should say of it, in brackets."""


class Brief(Struct, frozen=True):
    """A sentence of its own, in fewer words."""

    words: Words
    favours_who: bool | None = None
    """Whether it is good news for `who`, where the line's tone would mislead."""


Part: TypeAlias = Attack | Defence | Harm | Sequel | Preamble | Brief


def parts_of(words: Any) -> tuple[Any, ...]:
    """What `joined` was given. Other words are their own one part."""
    if (
        isinstance(words, Text)
        and words.key == JOINED
        and isinstance(parts := words.args.get("parts"), tuple)
    ):
        return parts or ("",)
    return (words,)


def damage_points(count: int) -> Words:
    """The `unit` of a game that has no word of its own."""
    return _n("{count} damage", "{count} damage", count=count)


def shared_part(line: LogLine) -> Part | None:
    """For the phrases that `HitPoints` has by default, and the harm of an effect."""
    match line.phrase.key:
        case "points.takes":
            return Harm(line.number("amount"), damage_points, line.find("points.left"))
        case "effect.harms":
            what = line.phrase.args.get("what")
            return Preamble(what if isinstance(what, (str, Text)) else "")
        case "points.regains":
            return Brief(joined(line.phrase, line.find("points.left")))
    return None


def _texts(words: object) -> Iterator[Text]:
    if isinstance(words, Text):
        if words.key not in (JOINED, PRIVATE):
            yield words
        words = tuple(words.args.values())
    for part in words if isinstance(words, tuple) else ():
        yield from _texts(part)
