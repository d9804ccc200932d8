"""Whom an attacker turns to, for the games' attacks and tactics."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from math import asin, ceil, cos, dist, pi, sin, tau

from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.placement import MELEE, base_of, base_size, bases, distance, is_measured
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.table.bases import HAIR, Base, contact_distance, gap, in_reach
from ultenor_tui.core.table.lines import distance_to_line
from ultenor_tui.core.table.paths import can_stand
from ultenor_tui.core.table.sight import sees
from ultenor_tui.core.table.terrain import Point, Table

_MOST_LOOKED_AT = 6
_SIDES = [(cos(tau * turn / 12), sin(tau * turn / 12)) for turn in range(12)]
_SECOND_RANK = 30
"""Centimetres from the enemy within which one who finds no gap waits for one."""
_LEAST_LINE = 3
"""With fewer allies fighting in its sight, it looks for a way round, however long the search."""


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


def enemy_to_approach(state: State, who: Combatant) -> Combatant | None:
    """The nearest enemy with room beside it, or else the nearest. None if it has no way to go nearer."""
    if not ((mover := base_of(who)) and is_measured(state)):
        return None
    enemies = sorted(state.enemies(who), key=lambda enemy: distance(who, enemy) or 0)
    near = enemies[:_MOST_LOOKED_AT]
    if not near or (distance(who, near[0]) or 0) > _SECOND_RANK:
        return next(iter(near), None)
    allies = bases([each for each in state.standing() if each.side == who.side and each.id != who.id])
    hostile = bases(enemies)
    for enemy in near:
        if (target := base_of(enemy)) is None or _has_room(state.table, mover, target, hostile, allies):
            return enemy
    line = [ally for ally in allies if any(in_reach(ally, each) for each in hostile[:_MOST_LOOKED_AT])]
    is_behind = sum(sees(state.table, mover.at, ally.at) for ally in line) >= _LEAST_LINE
    return None if is_behind else near[0]


def _has_room(table: Table, mover: Base, target: Base, hostile: list[Base], allies: list[Base]) -> bool:
    """Whether it can go straight to a free spot beside the target, or round one who stands alone."""
    (x, y), ring = target.at, contact_distance(mover, target) + MELEE / 2
    crowd = [base for base in hostile + allies if gap(base, target) < mover.across + 2 * MELEE]
    is_alone = all(base == target or base in allies for base in crowd)
    in_the_way = [base for base in hostile if not (is_alone and base == target)]
    spots = sorted(
        ((round(x + ring * dx), round(y + ring * dy)) for dx, dy in _SIDES), key=partial(dist, mover.at)
    )

    def is_open(spot: Point) -> bool:
        is_free = can_stand(table, Base(spot, mover.across), crowd) and sees(table, mover.at, spot)
        return is_free and all(
            distance_to_line(base.at, mover.at, spot) >= contact_distance(mover, base) for base in in_the_way
        )

    return any(map(is_open, spots))


def weakest_in_reach(
    state: State, who: Combatant, strength: Callable[[Combatant], float], reach: float = MELEE
) -> Combatant | None:
    """The enemy with the least strength left among those that it can attack from where it stands."""
    enemies = sorted(open_enemies(state, who, reach), key=strength)
    return next((foe for foe in enemies if can_reach(state, who, foe, reach)), None)


def open_enemies(state: State, who: Combatant, reach: float) -> list[Combatant]:
    """Those that it has room to attack. With no map, each ring of a horde keeps to enemies of its own."""
    enemies = state.enemies(who)
    if (room := room_in_a_ring(state, who, reach)) is None:
        return enemies
    horde = [
        each.id
        for each in state.combatants.values()
        if each.kind == who.kind and each.side == who.side and (not each.out or each.id == who.id)
    ]
    return enemies[horde.index(who.id) // room :: ceil(len(horde) / room)]


def room_in_a_ring(state: State, who: Combatant, reach: float) -> int | None:
    """How many like it can fight one enemy at once. None if the table decides, or it strikes from behind."""
    if (who.at and is_measured(state)) or reach > (own := base_size(who)):
        return None
    widest = max(map(base_size, islice(filter(who.opposes, state.standing()), _MOST_LOOKED_AT)), default=own)
    return int(pi / asin(own / (own + widest)) + HAIR)
