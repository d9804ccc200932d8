"""The weapon with which someone attacks."""

from typing import NamedTuple

from msgspec import to_builtins

from ultenor_tui.api.game import Ruleset
from ultenor_tui.api.sheets import weapon_of
from ultenor_tui.api.state import Combatant, State, Values
from ultenor_tui.api.table import MELEE
from ultenor_tui.systems.jeitinho.sheet.fields import Sheet
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE
from ultenor_tui.systems.jeitinho.sheet.weapon import WeaponSheet

METRES_PER_CM = 0.5
UNARMED = "desarmado"


class Arm(NamedTuple):
    """A weapon as an attack needs it, with every blank filled in."""

    name: str
    damage: str
    dt: int
    """0 in melee."""
    reach: float
    """In centimetres."""
    traits: WeaponSheet


def known_weapons(state: State) -> dict[str, Values]:
    return {**to_builtins(HOUSE.of(state).weapons), UNARMED: {}}


def bare_damage(state: State, who: Combatant) -> str:
    return Sheet(who).dm or HOUSE.of(state).sheet.dm


def arm_of(game: Ruleset, state: State, who: Combatant, name: str | None = None) -> Arm:
    name, values = weapon_of(game, state, who, name) or (UNARMED, {})
    traits, house = WeaponSheet(values), HOUSE.of(state).attack
    dt = traits.dt or (house.missile_dt if traits.too_fast_to_see else 0)
    metres = traits.range or (house.missile_range if dt else 0)
    return Arm(name, traits.dm or bare_damage(state, who), dt, metres / METRES_PER_CM or MELEE, traits)
