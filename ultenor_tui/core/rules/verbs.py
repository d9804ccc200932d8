"""The one record of a verb, which the parser, the completer, the help and the keys all read."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from ultenor_tui.core.rules.ruleset import Play, Rule, Ruleset
from ultenor_tui.core.state.events import Step
from ultenor_tui.core.state.state import State, Values
from ultenor_tui.core.text.spelling import fold_key
from ultenor_tui.core.text.words import Text, Words
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.kinds import Kind, Suggestion

_NEEDS_QUOTES = re.compile(r'[\s"=#,“”„«»‹›‘]|^[0-9]+[^0-9]|^$')
_KEYWORDS: set[str] = set()
"""Every flag and keyword that a verb has declared."""


class PastStep(Struct, frozen=True):
    number: int
    step: Step
    before: State
    after: State


class Sources(Protocol):
    """What lies outside the encounter. It is read while a line is parsed, so that rules stay pure."""

    def creature(self, name: str, shipped: bool = False) -> Values | None:
        """The sheet of that name in the user's library, or failing that among the shipped ones."""

    def creature_names(self, shipped: bool = False) -> Iterable[str]: ...

    def past(self, number: int) -> PastStep: ...

    def load(self, what: Literal["map", "house"], path: str, **how: Any) -> Any:
        """An `ImportedMap`, or house values, read from a file."""


class Context(Struct):
    """What a line is read against. `state` is only what the one who typed it may know."""

    game: Ruleset
    state: State
    sources: Sources
    args: dict[str, Any] = {}
    """The arguments read so far."""
    verbs: Sequence[Verb] = ()
    """All those among which the line's own was found."""
    remarks: list[Text] = []
    """For the narrator's log: what was taken, wherever the line could mean two things."""


class Lookup(Kind):
    """A kind of value that depends on the encounter, such as a combatant."""

    def look_up(self, text: str, context: Context) -> Any:
        raise NotImplementedError

    def look_up_list(self, items: list[str], context: Context) -> Any:
        """Given the text split at its commas, apart from those in quotation marks."""
        return self.look_up(",".join(items), context)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return ()

    def is_whole(self, text: str, context: Context) -> bool:
        """Whether several words together are one value, so that `Orc 1` needs no quotes."""
        return False


class Param(Struct, frozen=True):
    name: str
    kind: Kind = Kind()
    form: Literal["word", "pair", "flag", "rest"] = "word"
    """By its place; as `name=value`; as its bare name; or the rest of the line as it was typed."""
    shown: Words = ""
    """Its placeholder in the hint line."""
    optional: bool = False
    """Only a word or the rest is ever required."""
    default: Any = None
    many: bool = False
    """A word that repeats, giving a list."""
    spills: bool = False
    """A word that takes in any spare ones after it, so that text needs no quotes."""
    after: tuple[str, ...] = ()
    """The keyword that comes before it, then that keyword's aliases."""
    names: tuple[str, ...] = ()
    narrator_only: bool = False
    standing: Words = ""
    """For one that answers a `Choose` of the same key: the heading of its standing answer."""

    def __post_init__(self) -> None:
        _KEYWORDS.update(map(fold_key, (self.name, *self.names) if self.form == "flag" else self.after))


class Verb(Struct, frozen=True):
    name: str
    summary: Text
    rule: Callable[[Play], Rule[None]] | None = None
    """None for those that the runner or the screen carries out."""
    params: tuple[Param, ...] = ()
    names: tuple[str, ...] = ()
    """Its Portuguese alias, its French alias, then any others."""
    key: str = ""
    label: Words = ""
    """A word or two, for the bar of keys and for menus."""
    example: str = ""
    fields: Callable[[Context], Iterable[Field]] | None = None
    """The FIELD=VALUE pairs that it takes, which arrive as `args["fields"]`."""
    acts: bool = False
    """It is done by the active combatant, and takes `by=` and `free`."""
    tests: bool = False
    """It takes `total=`, `result=` and `mod=`."""
    for_players: bool = False
    """A player may give it: with their own combatants as its actors, or else as its first names."""
    rolls_for_each: bool = False
    """Its rule rolls any dice typed in place of a number. Otherwise they are rolled once, before it runs."""

    def played_by(self, rule: Callable[[Play], Rule[None]], *params: Param, **changes: Any) -> Verb:
        """A game's version of a shared verb."""
        return replace(self.taking(*params), rule=rule, **{"rolls_for_each": False, **changes})

    def taking(self, *params: Param) -> Verb:
        """With these parameters added, or in place of those of the same name."""
        by_name = {param.name: param for param in (*self.params, *params)}
        return replace(self, params=tuple(by_name.values()))


class Call(Struct, frozen=True):
    """A line, understood. Every parameter has a value in `args`, if only its default."""

    verb: Verb
    args: dict[str, Any]
    line: str


def quote(word: str, always: bool = False) -> str:
    """The word as it must be typed to be read as one word, and as nothing else.

    `always` is for a word that follows a name, with which it might otherwise make a longer one.
    """
    if always or _NEEDS_QUOTES.search(word) or fold_key(word) in _KEYWORDS:
        return '"' + word.replace('"', '""') + '"'
    return word
