"""A verb's parameters, declared once as the typed struct that its rule reads."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Self, TypedDict, Unpack, overload

from msgspec import UNSET, Struct
from msgspec.structs import force_setattr

from ultenor_tui.core.state.state import Values
from ultenor_tui.core.text.aliases import aliases
from ultenor_tui.core.text.spelling import fold_key
from ultenor_tui.core.text.words import Words
from ultenor_tui.core.values.kinds import Kind, Read, Whole

FROM_PLAYER = "from_player"
GIVEN_BY = "given_by"
KEYWORDS: set[str] = set()
"""Every flag and keyword that a verb has declared, which `quote` must not let a name be taken for."""


class Param(Struct, Generic[Read], frozen=True):
    """One parameter. `word`, `many`, `pair`, `flag` and `rest_of_line` make them, with their types."""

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
    label: Words = ""
    """What a form calls it. Left out, that is its placeholder or its name."""
    unless: str = ""
    """For a word: the pair that takes its place, so that the words which follow are not read as it."""

    def __post_init__(self) -> None:
        if self.name:
            self._take_aliases()

    def __set_name__(self, owner: type, attribute: str) -> None:
        if not self.name:
            force_setattr(self, "name", attribute.removesuffix("_"))
            self._take_aliases()

    @overload
    def __get__(self, holder: Arguments, owner: object = None) -> Read: ...
    @overload
    def __get__(self, holder: object, owner: object = None) -> Self: ...
    def __get__(self, holder: object, owner: object = None) -> object:
        if not isinstance(holder, Arguments):
            return self
        return dict.get(holder, self.name, False if self.form == "flag" else self.default)

    def _take_aliases(self) -> None:
        if self.form in ("pair", "flag"):
            force_setattr(self, "names", aliases("parameter", self.name, *self.names, stacklevel=3))
        elif self.after:
            others = aliases("keyword", *self.after, stacklevel=3)
            force_setattr(self, "after", (self.after[0], *others))
        KEYWORDS.update(map(fold_key, (self.name, *self.names) if self.form == "flag" else self.after))


class _Details(TypedDict, total=False):
    spills: bool
    after: tuple[str, ...]
    names: tuple[str, ...]
    narrator_only: bool
    standing: Words
    label: Words
    unless: str


@overload
def word(
    kind: Kind[Read], shown: Words = "", *, default: None, **more: Unpack[_Details]
) -> Param[Read | None]: ...
@overload
def word(
    kind: Kind[Read], shown: Words = "", *, default: Read = ..., **more: Unpack[_Details]
) -> Param[Read]: ...
def word(kind: Kind, shown: Words = "", *, default: Any = UNSET, **more: Unpack[_Details]) -> Param:
    """A value known by its place. With a default, if only None, it may be left out."""
    optional = default is not UNSET
    return Param("", kind, "word", shown, optional, default if optional else None, **more)


@overload
def many(kind: Kind[Read], shown: Words = "", *, label: Words = "") -> Param[list[Read]]: ...
@overload
def many(
    kind: Kind[Read], shown: Words = "", *, default: None, label: Words = ""
) -> Param[list[Read] | None]: ...
def many(kind: Kind, shown: Words = "", *, default: Any = UNSET, label: Words = "") -> Param:
    """A word that repeats."""
    return Param("", kind, "word", shown, default is not UNSET, many=True, label=label)


@overload
def pair(kind: Kind[Read], shown: Words = "", **more: Unpack[_Details]) -> Param[Read | None]: ...
@overload
def pair(kind: Kind[Read], shown: Words = "", *, default: Read, **more: Unpack[_Details]) -> Param[Read]: ...
def pair(kind: Kind, shown: Words = "", *, default: Any = None, **more: Unpack[_Details]) -> Param:
    """A value typed as `name=value`."""
    return Param("", kind, "pair", shown, default=default, **more)


def flag(**more: Unpack[_Details]) -> Param[bool]:
    """True when its bare name is typed."""
    return Param("", form="flag", **more)


def rest_of_line(kind: Kind[Read], shown: Words, label: Words = "") -> Param[Read]:
    """All that follows the verb, as it was typed."""
    return Param("", kind, "rest", shown, label=label)


class Arguments(dict[str, Any]):
    """Subclass it with one attribute for each parameter, and annotate the rule with `Play[TheSubclass]`.

    A trailing underscore is dropped, so `with_` is typed as `with=`. Any subclass reads any command's
    arguments, with defaults for those that its verb lacks: `LuckArgs(play.args).lucky`.
    """

    declared: ClassVar[tuple[Param, ...]] = ()
    """Its bases' parameters and then its own. Those below are left to each verb's `acts` and `tests`."""
    force = flag(narrator_only=True)
    free = flag(narrator_only=True)
    mod = pair(Whole(-99, 99), "N", narrator_only=True)

    def __init_subclass__(cls) -> None:
        inherited = [param for base in cls.__bases__ for param in getattr(base, "declared", ())]
        own = [each for each in vars(cls).values() if isinstance(each, Param)]
        cls.declared = tuple({param.name: param for param in (*inherited, *own)}.values())

    @property
    def fields(self) -> Values:
        """The FIELD=VALUE pairs, for a verb that takes them."""
        return self.get("fields") or {}

    @property
    def from_player(self) -> bool:
        """A player gave the command, so a refusal must not tell what lies unseen."""
        return bool(self.get(FROM_PLAYER))

    @property
    def given_by(self) -> str:
        """That player's name as a guest. Empty for a narrator."""
        return str(self.get(GIVEN_BY, ""))

    if not TYPE_CHECKING:  # A verb with a bare tuple of `Param`s may still be played by a typed rule.

        def __getattr__(self, attribute):
            try:
                return self[attribute.removesuffix("_")]
            except KeyError:
                raise AttributeError(attribute) from None
