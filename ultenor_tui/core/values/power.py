"""A power or an item as a sheet holds it: plain values, by name, under `powers` and `items`."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from ultenor_tui.core.dice import Expression, parse_dice
from ultenor_tui.core.errors import Ambiguous, Malformed
from ultenor_tui.core.state.state import Combatant, Value, Values
from ultenor_tui.core.text.spelling import fold_key, shorten
from ultenor_tui.core.text.words import Words, _
from ultenor_tui.core.values.field_changes import Changes, Harm
from ultenor_tui.core.values.fields import Field, Fields, field
from ultenor_tui.core.values.kinds import NAME, Kind, Member, OneOf, Suggestion, Whole, Wording

Period: TypeAlias = Literal["round", "fight", "day"]
MOST_ITEMS = 9999
RECHARGE_DIE = 6

POWERS: Field[dict[str, Values]] = Field("powers", "", Kind(), {})
"""A sheet's powers, by name. The `power` verb keeps them, so no game declares this field."""
ITEMS: Field[dict[str, Values]] = Field("items", "", Kind(), {})
"""What it carries, by name. The `item` verb keeps them."""
AMMO: Field[str | None] = Field(
    "ammo", _("Ammunition"), NAME, summary=_("An item of which each attack spends one.")
)
"""For a game's `weapon_fields`. Its attack then calls `spend_ammo`."""


class Amount(Kind[int | str]):
    """A number, or dice that are rolled each time that the power is used."""

    def __init__(self, least: int = 0, most: int = 9999) -> None:
        self.number = Whole(least, most)

    def read(self, text: str) -> int | str:
        if self.number.fits(text):
            return self.number.read(text)
        dice = parse_dice(text)
        return str(dice) if dice.dice else self.number.read(str(dice.bonus))


def dice_of(amount: int | str) -> Expression:
    """An amount, ready to roll."""
    return parse_dice(str(amount))


def one_of_fields(fields: Iterable[Field]) -> OneOf[str]:
    return OneOf(*(Member(each.id, each.label, each.names) for each in fields))


class Difficulty(Kind[int | str]):
    """A number, or the id of one of these fields of the target."""

    def __init__(self, fields: Iterable[Field] = ()) -> None:
        self.number, self.fields = Whole(0, 99), one_of_fields(fields)

    def read(self, text: str) -> int | str:
        is_number = self.number.fits(text) or not self.fields.members
        return self.number.read(text) if is_number else self.fields.read(text)

    def suggestions(self) -> Iterable[Suggestion]:
        return self.fields.suggestions()

    def show(self, value: Value) -> Words:
        return self.fields.show(value)


_AREA = OneOf(
    Member("circle", _("circle"), ("sphere", "radius")),
    Member("cone", _("cone")),
    Member("line", _("line")),
    called="area",
)
_SPARES = OneOf(Member("allies", _("allies")), Member("enemies", _("enemies")), called="spares")
_SAVED = OneOf(Member("none", _("no damage")), Member("half", _("half the damage")), called="saved")
_PER: OneOf[Period] = OneOf(
    Member("round", _("round")), Member("fight", _("fight")), Member("day", _("day")), called="per"
)


class _Price(Fields, section=_("Price")):
    cost = field(_("Cost"), Whole(0, 999), summary=_("The game's points that it spends."))
    actions: Field[int | str | None] = field(
        _("Actions"), Kind[int | str](), summary=_("What it takes of the turn. One action by default.")
    )
    uses = field(_("Uses"), Whole(1, 999), summary=_("How often it can be used before it must refill."))
    per = field(_("Refills each"), _PER, summary=_("When its uses come back. A day by default."))
    recharge = field(
        _("Recharge"),
        Whole(1, RECHARGE_DIE),
        summary=_("With no use left, this or more on a d6 refills it as the turn starts."),
    )
    left = field(_("Uses left"), Whole(0, 999), passing=True)


class _Aim(Fields, section=_("Aim")):
    range = field(_("Range"), Whole(0, 9999), summary=_("0 is touch. Left empty, it is as far as one sees."))
    area = field(_("Area"), _AREA)
    size = field(_("Size"), Whole(1, 999), summary=_("The radius of a circle, or else the length."))
    spares = field(_("Spares"), _SPARES, summary=_("Whom the area leaves alone."))


class _Tests(Fields, section=_("Tests")):
    vs = field(
        _("Test against"),
        Difficulty(),
        summary=_("The user first tests against this difficulty, or this field of the target."),
    )
    save = field(_("Saving test"), NAME, summary=_("What each target tests to resist it."))
    dc = field(_("Difficulty"), Whole(0, 99), summary=_("That of the save. Left empty, the game sets it."))
    saved = field(_("One who saves takes"), _SAVED)


class _Outcome(Fields, section=_("Outcome")):
    damage = field(_("Damage"), Amount(), summary=_("A number or dice, rolled once for all."))
    heal = field(_("Healing"), Amount(), summary=_("A number or dice, rolled once for all."))
    effect = field(_("Effect"), Wording(80), summary=_("A condition, or any text."))
    rounds = field(_("Rounds"), Amount(1, 1000), summary=_("How long the effect lasts."))
    change = field(_("Changes"), Changes(()), summary=_("What the effect, or the item carried, adds."))
    harm = field(_("Damage each turn"), Harm(), summary=_("Dealt as each turn of its bearer starts."))
    summon = field(_("Summons"), NAME, summary=_("A creature that joins the user's side."))


class Power(_Price, _Aim, _Tests, _Outcome):
    """A spell, a talent, a monster's ability or an item. A game reads its own fields from `stored`."""

    notes = field(_("Notes"), Wording(1000), names=("note",), summary=_("Shown when it is picked."))

    def __init__(self, values: Values, name: str = "", is_item: bool = False) -> None:
        super().__init__(values)
        self.name, self.is_item = name, is_item

    @property
    def count(self) -> int:
        """Of an item, how many are carried."""
        return max(0, int(self.stored.get("count", 1)))

    @property
    def uses_left(self) -> int | None:
        """None when it has no limit."""
        if self.uses is None:
            return None
        return self.uses if self.left is None else max(0, min(self.left, self.uses))

    @property
    def remaining(self) -> int | None:
        """How many more times it can be used, points aside. An item that has `uses` spends those."""
        if self.is_item and (self.uses is None or not self.count):
            return self.count
        return self.uses_left

    @property
    def period(self) -> Period:
        return self.per or ("fight" if self.recharge else "day")

    @property
    def is_directed(self) -> bool:
        """Whether it is a cone or a line, which starts at its user and so has no range."""
        return self.area in ("cone", "line")

    @property
    def is_usable(self) -> bool:
        """False for an item that is only carried, such as an arrow or a shield."""
        return not self.is_item or not set(self.stored) <= {"count", "change", "notes"}

    @property
    def as_json(self) -> Values:
        counters = {"count": self.count} if self.is_item else {}
        return self.stored | {"left": self.uses_left} | counters

    def but(self, **changes: Value) -> "Power":
        """With these values changed. None takes one away."""
        values = {key: value for key, value in (self.stored | changes).items() if value is not None}
        return Power(values, self.name, self.is_item)


def powers_of(who: Combatant) -> list[Power]:
    """In the order in which they were written."""
    return [Power(values, name) for name, values in who.sheet.get(POWERS.id, {}).items()]


def items_of(who: Combatant) -> list[Power]:
    """Those of which it has none left too."""
    return [Power(values, name, True) for name, values in who.sheet.get(ITEMS.id, {}).items()]


def usable_by(who: Combatant) -> list[Power]:
    """Its powers, and then the items that do something when used."""
    return [each for each in (*powers_of(who), *items_of(who)) if each.is_usable]


def held_by(who: Combatant) -> list[Power]:
    """All that it can use, and then what it only carries."""
    return [*usable_by(who), *(each for each in items_of(who) if not each.is_usable)]


def named_exactly(among: Iterable[Power], name: str) -> Power | None:
    return next((each for each in among if fold_key(each.name) == fold_key(name)), None)


def named(among: list[Power], name: str) -> Power | None:
    """By its name or the start of it."""
    if not fold_key(name):
        raise Malformed(_("The text is empty."))
    if exact := named_exactly(among, name):
        return exact
    starting = [each for each in among if fold_key(each.name).startswith(fold_key(name))]
    if len(starting) > 1:
        names = [each.name for each in starting]
        raise Ambiguous(_("“{text}” could be: {names}.", text=shorten(name), names=names))
    return next(iter(starting), None)
