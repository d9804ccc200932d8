"""The kinds of value that people type, on a command line or in a file."""

import re
from collections.abc import Iterable
from typing import Any, Generic, NamedTuple

from typing_extensions import TypeVar

from ultenor_tui.core.dice import parse_dice
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.state.state import Value
from ultenor_tui.core.text.aliases import aliases
from ultenor_tui.core.text.spelling import (
    fold,
    fold_key,
    plain,
    plain_number,
    printable,
    shorten,
    with_suggestion,
)
from ultenor_tui.core.text.words import Text, Words, _, joined, keyword

Read = TypeVar("Read", default=Any)
"""What a kind reads, and so the type of a parameter or a field of that kind."""


class Suggestion(NamedTuple):
    text: str
    note: Words = ""


class Kind(Generic[Read]):
    """Reads one value. Kinds that need the encounter to do so are `core.rules.verbs.Lookup`."""

    def read(self, text: str) -> Read:
        raise NotImplementedError

    def fits(self, text: str) -> bool:
        """Whether the text is meant for this kind, where a parameter may be left out."""
        return True

    def passed_over(self, before: str) -> Text | None:
        """What the log should say if it is left out, and the text before it may have been meant for it."""
        return None

    def suggestions(self) -> Iterable[Suggestion]:
        return ()

    def in_own_words(self, text: str) -> Words:
        """What reads as the same value as the text does, and is in the viewer's language."""
        return text

    def write(self, value: Value) -> str:
        """The text that reads back as the value."""
        return str(value)

    def show(self, value: Value) -> Words:
        return self.write(value)


class Whole(Kind[int]):
    """A whole number in a range, which may be followed by its unit."""

    _NUMBER = re.compile(r"([+-]?[0-9]{1,12})(?:[.,]0{1,2})?\s*([a-z]*)")
    _UNIT_NAMES = {
        "cm": aliases("unit", "centimetre", "centimetre", "centimeter"),
        "m": aliases("unit", "metre", "metre", "meter"),
        "kg": aliases("unit", "kilogram", "kilo", "kilogram", "kilogramme"),
    }

    def __init__(self, least: int, most: int, unit: str = "") -> None:
        self.least, self.most, self.unit = least, most, unit

    def read(self, text: str) -> int:
        found = self._NUMBER.fullmatch(plain_number(text))
        if found and (not found[2] or self.is_unit(found[2])) and self.least <= int(found[1]) <= self.most:
            return int(found[1])
        raise Malformed(
            _(
                "“{text}” is not a whole number from {least} to {most}.",
                text=shorten(text),
                least=self.least,
                most=self.most,
            )
        )

    def fits(self, text: str) -> bool:
        return re.fullmatch(r"[+-]?[0-9][0-9.,]*", plain_number(text)) is not None

    def is_unit(self, word: str) -> bool:
        names = (self.unit, *self._UNIT_NAMES.get(self.unit, ())) if self.unit else ()
        return fold(word) in names or fold(word).removesuffix("s") in names


class Member(NamedTuple, Generic[Read]):
    """One of a closed set of values. `names` are the other ways to type it."""

    value: Read
    label: Words = ""
    names: tuple[str, ...] = ()


class OneOf(Kind[Read]):
    """One of a closed set. With `called`, the catalogues may give its members aliases under that name."""

    def __init__(self, *members: Member[Read] | Read, called: str = "") -> None:
        self.members: tuple[Member[Read], ...] = ()
        for each in members:
            value, label, names = each if isinstance(each, Member) else Member(each)
            names = aliases(called, self.write(value), *names, stacklevel=2) if called else names
            self.members += (Member(value, label, names),)

    def find(self, text: str) -> Member[Read] | None:
        key = fold_key(text)
        return next((each for each in self.members if key in map(fold_key, self._spellings(each))), None)

    def read(self, text: str) -> Read:
        if member := self.find(text):
            return member.value
        known = [self.write(member.value) for member in self.members]
        reason = _(
            "“{text}” is not one of: {known}.", text=shorten(text), known=[*map(self.in_own_words, known)]
        )
        raise Malformed(with_suggestion(reason, text, known))

    def fits(self, text: str) -> bool:
        return self.find(text) is not None

    def suggestions(self) -> Iterable[Suggestion]:
        return (Suggestion(self.write(member.value), member.label) for member in self.members)

    def in_own_words(self, text: str) -> Words:
        member = self.find(text)
        is_own_term = member and member.label and isinstance(member.label, str)
        return keyword(text, member.names) if member and not is_own_term else text

    def show(self, value: Value) -> Words:
        return next((each.label for each in self.members if each.value == value), "") or self.write(value)

    def _spellings(self, member: Member) -> tuple[str, ...]:
        own_term = (member.label,) if isinstance(member.label, str) and member.label else ()
        return (self.write(member.value), *member.names, *own_term)


class Toggle(OneOf[bool]):
    """True or false, written as the two words given, and read from any of the usual ones."""

    _YES = aliases("answer", "yes", "yes", "on", "true", "y", "1", "x")
    _NO = aliases("answer", "no", "no", "off", "false", "n", "0")

    def __init__(self, yes: str = "yes", no: str = "no") -> None:
        self._words = {True: yes, False: no}
        super().__init__(Member(True, _("yes"), self._YES), Member(False, _("no"), self._NO))

    def write(self, value: Value) -> str:
        return self._words[bool(value)]


class Wording(Kind[str]):
    """Users' own text, kept as typed."""

    def __init__(self, longest: int, may_be_empty: bool = False) -> None:
        self.longest, self.may_be_empty = longest, may_be_empty

    def read(self, text: str) -> str:
        text = printable(text).strip()
        if len(text) > self.longest:
            raise Malformed(
                _("“{text}” is longer than {most} characters.", text=shorten(text), most=self.longest)
            )
        if not plain(text).strip() and not self.may_be_empty:
            raise Malformed(_("The text is empty."))
        return text


class Prose(Wording):
    """Speech or a note, in which typographic quotation marks are part of the text."""


class DiceExpression(Kind[str]):
    """Such as `2d6+3`, kept as text in its tidy form."""

    def read(self, text: str) -> str:
        return str(parse_dice(text))


class Several(Kind[list[Read]]):
    """Values of one kind, with commas between them."""

    def __init__(self, kind: Kind[Read], most: int = 1000) -> None:
        self.kind, self.most = kind, most

    def read(self, text: str) -> list[Read]:
        parts = [part for part in re.split(r"[,;]", text) if part.strip()]
        if len(parts) > self.most:
            raise Malformed(_("A list holds at most {most} values.", most=self.most))
        return [self.kind.read(part.strip()) for part in parts]

    def suggestions(self) -> Iterable[Suggestion]:
        return self.kind.suggestions()

    def in_own_words(self, text: str) -> Words:
        return self.kind.in_own_words(text)

    def write(self, value: Value) -> str:
        return ",".join(self.kind.write(item) for item in value)

    def show(self, value: Value) -> Words:
        return joined(*map(self.kind.show, value), by=", ")


class Duration(Kind[int]):
    """Seconds, from such as `10min` or `1h30`. A game adds its own units, and says what a bare number is."""

    ROUND_NAMES = aliases("unit", "round", "r", "rd", "round", "t", "turn")
    """All mean a game's `round`, unless it gives one of them another length."""
    _UNITS = {
        1: aliases("unit", "second", "s", "sec", "second"),
        60: aliases("unit", "minute", "m", "min", "minute"),
        3600: aliases("unit", "hour", "h", "hr", "hour"),
        86400: aliases("unit", "day", "d", "day"),
        604800: aliases("unit", "week", "week"),
    }
    _PART = re.compile(r"([0-9]{1,7}(?:[.,][0-9]{1,3})?)([a-z]*)")

    def __init__(self, bare: int = 60, most: int = 30 * 86400, **units: int) -> None:
        self.bare, self.most = bare, most
        self.units = {name: size for size, names in self._UNITS.items() for name in names}
        self.units |= (dict.fromkeys(self.ROUND_NAMES, units["round"]) if "round" in units else {}) | units

    def read(self, text: str) -> int:
        seconds = self.seconds_in(fold(text)) or 0
        if not 1 <= seconds <= self.most:
            raise Malformed(
                _(
                    "“{text}” is not a length of time such as 10min or 8h, up to {days} days.",
                    text=shorten(text),
                    days=self.most // 86400,
                )
            )
        return round(seconds)

    def fits(self, text: str) -> bool:
        return text[:1].isdigit()

    def suggestions(self) -> Iterable[Suggestion]:
        return map(Suggestion, ("10min", "1h", "8h"))

    def write(self, value: Value) -> str:
        return f"{value}s"

    def seconds_in(self, folded: str) -> float | None:
        """None for text that is no length of time."""
        if not folded or self._PART.sub("", folded):
            return None
        seconds, size = 0.0, 0
        for amount, unit in self._PART.findall(folded):
            if unit:
                size = self.units.get(unit) or self.units.get(unit.removesuffix("s"), 0)
            else:
                size = size // 60 if size in (60, 3600) else self.bare  # the 30 of 1h30 is minutes
            if not size:
                return None
            seconds += float(amount.replace(",", ".")) * size
        return seconds


YES_NO = Toggle()
ON_OFF = Toggle("on", "off")
YES_OR_NO = OneOf(*(Member(YES_NO.write(each.value), each.label, each.names) for each in YES_NO.members))
"""Read as the words "yes" and "no", for a parameter that answers a `Choose`."""
NAME = Wording(60)
