"""The one record of a verb, which the parser, the completer, the help and the keys all read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, Protocol, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from ultenor_tui.core.rules.ruleset import Play, Rule, Ruleset
from ultenor_tui.core.state.events import Step
from ultenor_tui.core.state.state import State, Values
from ultenor_tui.core.text.aliases import aliases
from ultenor_tui.core.text.words import Text, Words
from ultenor_tui.core.values.arguments import Arguments, Param
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.kinds import Kind, Read, Suggestion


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
    from_player: bool = False
    """A player typed it, so nothing should be offered that only the narrator may use."""
    guests: Callable[[], Sequence[str]] = tuple
    """Gives the names of the other guests that the one who typed it may know of."""


class Lookup(Kind[Read]):
    """A kind of value that depends on the encounter, such as a combatant."""

    def look_up(self, text: str, context: Context) -> Read:
        raise NotImplementedError

    def look_up_list(self, items: list[str], context: Context) -> Read:
        """Given the text split at its commas, apart from those in quotation marks."""
        return self.look_up(",".join(items), context)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return ()

    def is_whole(self, text: str, context: Context) -> bool:
        """Whether several words together are one value, so that `Orc 1` needs no quotes."""
        return False


class Verb(Struct, frozen=True):
    name: str
    summary: Text
    rule: Callable[[Play[Any]], Rule[None]] | None = None
    """None for those that the runner or the screen carries out."""
    params: tuple[Param, ...] = ()
    """Left empty, those of its `arguments`."""
    names: tuple[str, ...] = ()
    """Its Portuguese alias and its French alias, from the catalogues, then any others."""
    key: str = ""
    label: Words = ""
    """A word or two, for the bar of keys and for menus."""
    example: str = ""
    fields: Callable[[Context], Iterable[Field]] | None = None
    """The FIELD=VALUE pairs that it takes, which arrive as `args.fields`."""
    acts: bool = False
    """It is done by the active combatant, and takes `by=` and `free`."""
    tests: bool = False
    """It takes `total=`, `result=` and `mod=`."""
    for_players: bool = False
    """A player may give it: with their own combatants as its actors, or else as its first names."""
    rolls_for_each: bool = False
    """Its rule rolls any dice typed in place of a number. Otherwise they are rolled once, before it runs."""
    asks_once: bool = False
    """It rolls many times, so whoever leaves one roll to the app is asked for no more of them."""
    arguments: type[Arguments] = Arguments
    """Left out, the struct that its rule is annotated with."""
    has_form: bool = False
    """Its key opens its form even when all that is left to give has a default."""

    def __post_init__(self) -> None:
        force_setattr(self, "names", aliases("verb", self.name, *self.names, stacklevel=2))
        if self.arguments is Arguments:
            force_setattr(self, "arguments", _arguments_of(self.rule))
        force_setattr(self, "params", self.params or self.arguments.declared)

    def played_by(self, rule: Callable[[Play[Any]], Rule[None]], *params: Param, **changes: Any) -> Verb:
        """A game's version of a shared verb, which also takes the rule's parameters."""
        if not issubclass(self.arguments, arguments := _arguments_of(rule)):
            params, changes["arguments"] = (*arguments.declared, *params), arguments
        if "name" in changes:
            changes["names"] = aliases("verb", changes["name"], *changes.get("names", ()), stacklevel=2)
        return replace(self.taking(*params), rule=rule, **{"rolls_for_each": False, **changes})

    def taking(self, *params: Param) -> Verb:
        """With these parameters added, or in place of those of the same name."""
        by_name = {param.name: param for param in (*self.params, *params)}
        return replace(self, params=tuple(by_name.values()))


def _arguments_of(rule: object) -> type[Arguments]:
    hint = next(iter(getattr(rule, "__annotations__", {}).values()), None)
    if isinstance(hint, str) and "Play[" in hint:
        hint = next(iter(get_type_hints(rule).values()))
    named = (each for each in get_args(hint) if isinstance(each, type) and issubclass(each, Arguments))
    return next(named, Arguments)


class Call(Struct, frozen=True):
    """A line, understood. Every parameter has a value in `args`, if only its default."""

    verb: Verb
    args: dict[str, Any]
    line: str

    @property
    def arguments(self) -> Arguments:
        return self.verb.arguments(self.args)
