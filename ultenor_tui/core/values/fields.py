"""Declared values: the fields of a sheet or a weapon, and the options of an encounter."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypedDict, Unpack, overload

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.state.state import Combatant, Effect, State, Value, Values
from ultenor_tui.core.text.aliases import aliases
from ultenor_tui.core.text.spelling import fold_key, shorten, with_suggestion
from ultenor_tui.core.text.words import Words, _, joined, keyword
from ultenor_tui.core.values.kinds import ON_OFF, Kind, Member, OneOf, Read, Whole, Wording

Change: TypeAlias = tuple[Effect | str, Mapping[str, int]]
"""An effect, or an item by its name, and what it adds to fields. A plain tuple is cheapest to make."""


def is_in_force(who: Combatant, effect: Effect, key: str) -> bool:
    """Whether that part of its data counts, which it does once if it is there in public and in secret."""
    public = effect.secret and who.effect(effect.what, secret=False)
    return not (public and key in public.data)


def changes_on(who: Combatant) -> list[Change]:
    """Its items' and then its effects'. An item that leaves an effect changes nothing until it is used."""
    changes: list[Change] = []
    if "items" in who.sheet:
        for name, item in who.sheet["items"].items():
            if item.get("change") and item.get("count", 1) and not item.get("effect"):
                changes.append((name, item["change"]))
    for effect in who.effects:
        if "change" in effect.data and is_in_force(who, effect, "change"):
            changes.append((effect, effect.data["change"]))
    return changes


def summed_changes(who: Combatant) -> dict[str, int]:
    total: dict[str, int] = {}
    for _source, amounts in changes_on(who):
        for id_, amount in amounts.items():
            total[id_] = total.get(id_, 0) + amount
    return total


class Field(Struct, Generic[Read], frozen=True):
    """One declared value. `field` makes them, with their types, as the attributes of a `Fields` class."""

    id: str
    label: Words
    kind: Kind
    default: Value = None
    names: tuple[str, ...] = ()
    """Other ways to type it, besides the catalogues'. A label that is a game's own term is one already."""
    section: Words = ""
    """The heading under which the sheet shows it."""
    summary: Words = ""
    public: bool = False
    """Players may see it on a foe."""
    house: bool = False
    """No source gives its default."""
    passing: bool = False
    """Play changes it, as wounds do, so a copy kept in the library leaves it out."""
    fixed: bool = False
    """Rules write it back to the sheet, or it is a limit, so no effect or item may change it."""

    def __post_init__(self) -> None:
        if self.id:
            force_setattr(self, "names", aliases("field", self.id, *self.names, stacklevel=2))

    def __set_name__(self, owner: type, attribute: str) -> None:
        if not self.id:
            force_setattr(self, "id", attribute.removesuffix("_"))
            force_setattr(self, "names", aliases("field", self.id, *self.names, stacklevel=2))

    @overload
    def __get__(self, holder: "Fields", owner: object = None) -> Read: ...
    @overload
    def __get__(self, holder: object, owner: object = None) -> Self: ...
    def __get__(self, holder: Any, owner: object = None) -> object:
        try:  # Cheaper than asking its type, and a forecast reads fields by the million.
            if holder is None:
                return self
            value = holder.stored.get(self.id, self.default)
            return self.plus(value, holder.changes) if holder.changes else value
        except AttributeError:
            return self

    def on(self, who: Combatant) -> Read:
        """Its value for that combatant, with what its effects and items add."""
        value = who.sheet.get(self.id, self.default)
        if who.effects or "items" in who.sheet:
            value = self.plus(value, summed_changes(who))
        return value  # type: ignore[return-value]

    @property
    def can_change(self) -> bool:
        """Whether an effect or an item may add to it."""
        return isinstance(self.kind, Whole) and not (self.passing or self.fixed)

    def plus(self, value: Value, changes: Mapping[str, int]) -> Value:
        """The value with its change, kept within the field's range. None stays None."""
        if self.id not in changes or value is None or not isinstance(kind := self.kind, Whole):
            return value
        return max(min(kind.least, value), min(value + changes[self.id], max(kind.most, value)))

    def of(self, state: State) -> Read:
        """Its value as an option."""
        return state.options.get(self.id, self.default)  # type: ignore[return-value]

    def read(self, text: str) -> Value:
        try:
            return self.kind.read(text)
        except Malformed as error:
            raise Malformed(joined(keyword(self.id, self.names), error.reason, by=": ")) from None

    def answers_to(self, name: str) -> bool:
        own_term = (self.label,) if isinstance(self.label, str) else ()
        return fold_key(name) in map(fold_key, (self.id, *self.names, *own_term))


class Fields:
    """Subclass it with a `field` for each value. `Sheet(who).pv` is then the value, and `Sheet.pv` the field.

    It reads a combatant's sheet, a state's options, or plain values such as a weapon's. A combatant's
    fields come with what its effects and items add; `Sheet(who.sheet)` reads them as they are written.
    """

    declared: ClassVar[tuple[Field, ...]] = ()
    """Its bases' fields and then its own."""
    defaults: ClassVar[Values] = {}
    changes: Mapping[str, int] = {}
    """What its effects and items add, by field."""

    def __init_subclass__(cls, section: Words = "") -> None:
        fields = [each for base in cls.__bases__ for each in getattr(base, "declared", ())]
        for attribute, each in vars(cls).items():
            if isinstance(each, Field):
                fields.append(replace(each, section=section) if section else each)
                setattr(cls, attribute, fields[-1])
        cls.declared = tuple({each.id: each for each in fields}.values())
        cls.defaults = defaults_of(cls.declared)

    def __init__(self, of: Combatant | State | Values) -> None:
        if isinstance(of, Combatant):
            self.stored = of.sheet
            if of.effects or "items" in of.sheet:
                self.changes = summed_changes(of)
        else:
            self.stored = of.options if isinstance(of, State) else of

    def with_change(self, field: Field, derived: int) -> int:
        """For a field that is left empty and worked out instead: that value, with the field's own change."""
        return field.plus(derived, self.changes) if self.changes else derived


class _Details(TypedDict, total=False):
    names: tuple[str, ...]
    section: Words
    summary: Words
    public: bool
    house: bool
    passing: bool
    fixed: bool


@overload
def field(label: Words, kind: Kind[Read], **more: Unpack[_Details]) -> Field[Read | None]: ...
@overload
def field(label: Words, kind: Kind[Read], default: Read, **more: Unpack[_Details]) -> Field[Read]: ...
def field(label: Words, kind: Kind, default: Value = None, **more: Unpack[_Details]) -> Field:
    """A field whose id is its attribute's name, less a trailing underscore."""
    return Field("", label, kind, default, **more)


def defaults_of(fields: Iterable[Field]) -> Values:
    return {each.id: each.default for each in fields if each.default is not None}


def find_field(fields: Iterable[Field], name: str) -> Field | None:
    """By id before any other name, so that an alias never shadows a field."""
    fields, key = tuple(fields), fold_key(name)
    by_id = next((field for field in fields if fold_key(field.id) == key), None)
    return by_id or next((field for field in fields if field.answers_to(name)), None)


def unknown_field(name: str, known: Iterable[str]) -> Malformed:
    return Malformed(with_suggestion(_("“{name}=” means nothing here.", name=shorten(name)), name, known))


BASE_SIZES = {"small": 2, "medium": 3, "large": 5, "huge": 8}
# Other games' scales go further both ways, and take the nearest size.
_TINY = ("tiny", "very small", "diminutive", "minuscule")
_GARGANTUAN = ("very large", "enormous", "gigantic", "gargantuan", "colossal", "immense")
SIZE: Field[str] = Field(
    "size",
    _("Size"),
    OneOf(
        Member("small", _("small"), _TINY),
        Member("medium", _("medium")),
        Member("large", _("large"), ("big",)),
        Member("huge", _("huge"), _GARGANTUAN),
        called="size",
    ),
    "medium",
    public=True,
)
NOTES: Field[str | None] = Field("notes", _("Notes"), Wording(4000, may_be_empty=True), names=("note",))
GENDER: Field[str | None] = Field(
    "gender",
    _("Gender"),
    OneOf(
        Member("masculine", _("masculine"), ("m", "male", "man")),
        Member("feminine", _("feminine"), ("f", "female", "woman")),
        Member("neutral", _("neutral"), ("n", "non-binary")),
        called="gender",
    ),
    summary=_("Portuguese and French agree with it: Ferido, Ferida or Feride."),
    public=True,
)
"""Every game's sheet has it, whether or not the game declares it."""
MOST_XP = 999_999_999
XP: Field[int | None] = Field(
    "xp", _("XP"), Whole(0, MOST_XP), summary=_("The experience points that have been awarded."), fixed=True
)
"""Likewise."""
JOTTINGS: Field[str | None] = Field(
    "jottings",
    _("Private notes"),
    NOTES.kind,
    summary=_("Of a hero's sheet, only these are kept from the other players."),
)
"""Likewise."""
WEAPONS: Field[dict[str, Values]] = Field("weapons", "", Kind(), {})
"""Those that it carries, by name. The `weapon` verb keeps them, so no game declares this field."""
USUAL_WEAPON: Field[str | None] = Field("weapon", "", Kind())
"""The name of the one that it attacks with unless told otherwise."""


def with_shared_fields(fields: Iterable[Field]) -> tuple[Field, ...]:
    fields = tuple(fields)
    declared = {each.id for each in fields}
    return (*fields, *(each for each in (GENDER, XP, JOTTINGS) if each.id not in declared))


REAL_DICE: Field[str] = Field(
    "real_dice",
    _("Real dice"),
    OneOf(
        Member("heroes", _("heroes")),
        Member("all", _("everyone")),
        Member("none", _("nobody")),
        Member("foes", _("foes")),
        called="real dice",
    ),
    "heroes",
    summary=_("Whose rolls are typed in from real dice. The app rolls the rest."),
)
TABLE: Field[str] = Field(
    "table",
    _("Table"),
    OneOf(
        Member("virtual", _("on screen"), ("screen",)),
        Member("physical", _("real miniatures")),
        called="table",
    ),
    "virtual",
    summary=_("With real miniatures, distance refuses nothing and a move needs no destination."),
)
FOG: Field[bool] = Field(
    "fog",
    _("Fog"),
    ON_OFF,
    False,
    summary=_("Players see only what some hero sees, and remember the ground."),
)
ODDS: Field[str] = Field(
    "odds",
    _("Odds"),
    OneOf(Member("shown", _("shown")), Member("hidden", _("withheld")), called="odds"),
    "shown",
    summary=_("Whether players are told what their own rolls need, and how likely that is."),
)
SHARED_OPTIONS: tuple[Field, ...] = (REAL_DICE, TABLE, FOG, ODDS)
