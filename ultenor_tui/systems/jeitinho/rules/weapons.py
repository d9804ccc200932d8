"""Weapons and strikes. A strike is kept as a weapon that has dice of its own to pass."""

from typing import NamedTuple

from msgspec import to_builtins

from ultenor_tui.api.game import Ruleset
from ultenor_tui.api.kinds import YES_NO, DiceExpression, Member, OneOf, Whole
from ultenor_tui.api.sheets import Field, weapon_of
from ultenor_tui.api.state import Combatant, State, Values
from ultenor_tui.api.table import MELEE
from ultenor_tui.api.words import Words, _
from ultenor_tui.systems.jeitinho.sheet.fields import DM
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE
from ultenor_tui.systems.jeitinho.sheet.kinds import Pool

METRES_PER_CM = 0.5
UNARMED = "desarmado"

_MISSILE, _STRIKE = _("Missile"), _("Strike")
ELEMENTS = OneOf(
    Member("fire", _("fire")),
    Member("acid", _("acid")),
    Member("radiation", _("radiation")),
    Member("water", _("water")),
    Member("cold", _("cold")),
    called="element",
)


def _trait(id_: str, label: Words, summary: Words, section: Words = "") -> Field:
    return Field(id_, label, YES_NO, section=section, summary=summary)


WEAPON_FIELDS = (
    Field("dm", _("Damage"), DiceExpression(), None, DM.names, "", _("Left blank, it is the sheet's.")),
    _trait("two_handed", _("Two-handed"), _("It counters with disadvantage.")),
    _trait("ritual", _("Great ritual"), _("It cannot be non-lethal.")),
    Field("element", _("Element"), ELEMENTS, summary=_("Some shields are weak to it.")),
    Field("dt", "DT", Whole(1, 40), None, (), _MISSILE, _("A weapon that has one is aimed, with JET.")),
    Field("range", _("Range in metres"), Whole(1, 999, "m"), section=_MISSILE, house=True),
    _trait("fast", _("Fast"), _("Only one who is running or evading can dodge it."), _MISSILE),
    _trait("firearm", _("Firearm"), _("It fires bullets."), _MISSILE),
    _trait("versatile", _("Versatile"), _("Disadvantage on the run."), _MISSILE),
    Field("strike", _("Dice"), Pool(), section=_STRIKE, summary=_("Rolled after a hit, such as 4d5.")),
    Field("need", _("How many must pass"), Whole(1, 20), section=_STRIKE),
    Field("face", _("The face to reach"), Whole(1, 100), section=_STRIKE),
    _trait("under", _("At or under"), _("Otherwise a die passes at or over."), _STRIKE),
)


class Arm(NamedTuple):
    """A weapon as an attack needs it, with every blank filled in."""

    name: str
    damage: str
    dt: int
    """0 in melee."""
    reach: float
    """In centimetres."""
    values: Values

    def has(self, trait: str) -> bool:
        return bool(self.values.get(trait))

    @property
    def too_fast_to_see(self) -> bool:
        return self.has("fast") or self.has("firearm")


def known_weapons(state: State) -> dict[str, Values]:
    return {**to_builtins(HOUSE.of(state).weapons), UNARMED: {}}


def bare_damage(state: State, who: Combatant) -> str:
    return str(DM.on(who) or HOUSE.of(state).sheet.dm)


def arm_of(game: Ruleset, state: State, who: Combatant, name: str | None = None) -> Arm:
    name, values = weapon_of(game, state, who, name) or (UNARMED, {})
    house = HOUSE.of(state).attack
    dt = values.get("dt") or (house.missile_dt if values.get("fast") or values.get("firearm") else 0)
    metres = values.get("range") or (house.missile_range if dt else 0)
    return Arm(name, values.get("dm") or bare_damage(state, who), dt, metres / METRES_PER_CM or MELEE, values)
