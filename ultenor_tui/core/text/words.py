"""Words that are not yet in any language: a key and its arguments, translated for each viewer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, TypeAlias

from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """The base of all that goes into a save."""


class Name(Record, frozen=True, tag="name", tag_field="t"):
    """A combatant as it was called at the time, so that the log survives renaming and removal."""

    id: int
    name: str
    gender: str = ""
    """One of `GENDERS`, if its sheet gave one."""


class Text(Record, frozen=True, tag="text", tag_field="t"):
    key: str
    args: dict[str, Atom | tuple[Atom, ...]] = {}


class ScreenText(Text, frozen=True, tag="text"):
    """Its key is its own English template, even where a phrase has the same word for its key."""


Atom: TypeAlias = str | int | float | Text | Name
Words: TypeAlias = Text | str
"""A plain string is shown as it is: users' text, or a game's own term."""

Tone: TypeAlias = Literal[
    "plain", "round", "turn", "good", "bad", "warning", "wound", "rout", "death", "speech", "note"
]
Ink: TypeAlias = Tone | Literal["dim", "strong", "heroes", "foes", "neutral"]


class Cell(Struct, frozen=True):
    words: Words
    ink: Ink = "plain"


JOINED = "joined"
PRIVATE = "private"
LABEL = "label.english"
IN_LANGUAGES = "label.languages"
KEYWORD = "typed.keyword"
EXAMPLE = "typed.example"
GENDERS = ("masculine", "feminine", "neutral")
TEMPLATES: dict[str, tuple[str, str]] = {}
"""The English singular and plural of each phrase."""
PLURALS: dict[str, str] = {}
"""The English plural of each screen text that has one."""
PHRASE_KEYS = {JOINED, PRIVATE, LABEL, IN_LANGUAGES}
"""The keys that a save may hold."""
TELLTALES: dict[str, tuple[str, ...]] = {}
"""By a phrase's key, the conditions that it follows from."""


def _(template: str, /, **args: object) -> Text:
    """Words for the screen. Arguments may be numbers, words, combatants, or lists of them."""
    return ScreenText(template, _arguments(args))


def _n(singular: str, plural: str, /, *, count: int, **args: object) -> Text:
    PLURALS[singular] = plural
    return _(singular, count=count, **args)


class Phrase:
    """Words for the log. A save holds the key, so the wording may change but the key never may."""

    def __init__(self, key: str, template: str, plural: str = "", *, tells: tuple[str, ...] = ()) -> None:
        """`tells` lists the conditions that it gives away. Players do not read it of a secret one."""
        if TEMPLATES.setdefault(key, (template, plural)) != (template, plural):
            raise ValueError(f"the phrase key {key!r} is taken")
        PHRASE_KEYS.add(key)
        TELLTALES[key] = tells
        self.key = key

    def __call__(self, **args: object) -> Text:
        return Text(self.key, _arguments(args))


class PluralPhrase(Phrase):
    """A phrase whose `count` argument chooses between two templates. Without one, its first number does."""

    def __init__(self, key: str, singular: str, plural: str, *, tells: tuple[str, ...] = ()) -> None:
        super().__init__(key, singular, plural, tells=tells)


def joined(*parts: object, by: str = " · ") -> Text:
    """The parts one after another, leaving out None, False and the empty."""
    kept = [_argument(part) for part in parts if not _is_empty(part)]
    return Text(JOINED, {"parts": tuple(kept), "by": by})


def _is_empty(part: object) -> bool:
    if isinstance(part, Text):
        return part.key == JOINED and not part.args["parts"]
    return part is False or part in ("", None)


def agreeing(who: object, words: Words) -> Words:
    """Words such as `dead`, which name nobody, in the gender of the combatant that they are said of."""
    gender = gender_of(_argument(who))
    return in_gender(gender, words) if gender and words else words


def in_gender(gender: str, words: Words) -> Text:
    """Whatever the line around them is about. An empty gender gives the unmarked form."""
    return Text(JOINED, {"parts": (words,), "by": "", "gender": gender})


def gender_of(whom: object) -> str:
    """The one that all who are named share, if they do."""
    genders = {name.gender for name in mentioned(whom)}
    return genders.pop() if len(genders) == 1 else ""


def counted(count: int, noun: Words) -> Words:
    """A noun that stands after its number, as a term's label does, in the singular or the plural."""
    is_plural = isinstance(noun, Text) and TEMPLATES.get(noun.key, ("", ""))[1]
    return Text(noun.key, {"count": count, **noun.args}) if isinstance(noun, Text) and is_plural else noun


def keyword(word: str, names: Iterable[str]) -> Words:
    """A word of a command line, shown as whichever of its other names the viewer's language prefers."""
    return Text(KEYWORD, {"word": word, "names": names}) if (names := tuple(names)) else word


def in_languages(words: str, translations: Mapping[str, str]) -> Words:
    """Words that carry their own translations, by language tag, so that they need no catalogue."""
    return Text(IN_LANGUAGES, {"words": words, **translations}) if translations else words


def example_text(text: str) -> Text:
    """Free text in a verb's example, which a catalogue may give under the context `example`."""
    return Text(EXAMPLE, {"word": text})


def signed(value: int) -> str:
    """Such as `+2` or `−5`."""
    return f"{value:+d}".replace("-", "−")


def private(words: object) -> Text:
    """A part of a public line that only the narrator reads."""
    return Text(PRIVATE, {"words": _argument(words)})


def is_private(words: object) -> bool:
    return isinstance(words, Text) and words.key == PRIVATE


def lasting(words: Any) -> Any:
    """A field's label or value, fit for a save. Should its wording change, old logs show it in English."""
    if isinstance(words, tuple):
        return tuple(map(lasting, words))
    if isinstance(words, ScreenText):
        return Text(
            LABEL, {"english": words.key, **{name: lasting(each) for name, each in words.args.items()}}
        )
    if isinstance(words, Text):
        return Text(words.key, {name: lasting(each) for name, each in words.args.items()})
    return words


def without_private(words: Any) -> Any:
    if isinstance(words, tuple):
        return tuple(kept for kept in map(without_private, words) if not says_nothing(kept))
    if not isinstance(words, Text):
        return words
    if words.key == PRIVATE:
        return ""
    return type(words)(words.key, {name: without_private(value) for name, value in words.args.items()})


def says_nothing(words: object) -> bool:
    """Whether no more is left of the words than the brackets around them."""
    if isinstance(words, Text):
        return words.key == JOINED and words.args.get("parts") in ((), ("(", ")"))
    return words in ("", ())


def mentioned(words: object) -> Iterator[Name]:
    """Every combatant that the words name in public, at any depth."""
    if isinstance(words, Name):
        yield words
    elif isinstance(words, Text) and words.key != PRIVATE:
        for value in words.args.values():
            yield from mentioned(value)
    elif isinstance(words, tuple):
        for value in words:
            yield from mentioned(value)


def told_by(words: object) -> Iterator[str]:
    """Every condition that the words give away in public, at any depth."""
    if isinstance(words, Text) and words.key != PRIVATE:
        yield from TELLTALES.get(words.key, ())
        words = tuple(words.args.values())
    for part in words if isinstance(words, tuple) else ():
        yield from told_by(part)


def _arguments(args: dict[str, object]) -> dict[str, Any]:
    return {name: _argument(value) for name, value in args.items()}


def _argument(value: Any) -> Any:
    if isinstance(value, (str, int, float, Text, Name)):
        return "" if value is False else 1 if value is True else value  # A save's words hold no truth values.
    if isinstance(value, (list, tuple)):
        return tuple(_argument(item) for item in value)
    return getattr(value, "mention", None) or str(value)
