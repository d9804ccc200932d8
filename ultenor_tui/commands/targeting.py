"""Whom an attacker turns to, for the games' attacks and tactics."""

from collections.abc import Callable, Iterable

from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.placement import MELEE, distance, is_measured
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.table.sight import sees


def can_reach(state: State, who: Combatant, target: Combatant, reach: float) -> bool:
    """Whether `require_range` would let it attack that far, in centimetres."""
    if who.at is None or target.at is None or not is_measured(state):
        return True
    return (distance(who, target) or 0) <= reach + 1e-9 and sees(state.table, who.at, target.at)


def target_for(
    who: Combatant, meant: Combatant, targets: Iterable[Combatant], is_fair: Callable[[Combatant], bool]
) -> Combatant | None:
    """For one of a horde: its own target if it can strike that one, or else the nearest that it can."""
    others = (target for target in targets if target.id != who.id)
    in_order = sorted(others, key=lambda target: (target.id != meant.id, distance(who, target) or 0))
    return next(filter(is_fair, in_order), None)


def closing_in(who: Combatant, enemies: Iterable[Combatant]) -> str:
    """The command line that takes it toward the nearest of them."""
    return Command("move", min(enemies, key=lambda enemy: distance(who, enemy) or 0), toward=True).line


def weakest_in_reach(
    state: State, who: Combatant, strength: Callable[[Combatant], float], reach: float = MELEE
) -> Combatant | None:
    """The enemy with the least strength left among those that it can attack from where it stands."""
    return next(
        (foe for foe in sorted(state.enemies(who), key=strength) if can_reach(state, who, foe, reach)), None
    )
