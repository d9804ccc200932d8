"""Combatants on the table: their bases, and what distance and sight allow between them."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import product
from math import dist
from typing import NamedTuple, TypeAlias, get_args

from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.state.index import Index
from ultenor_tui.core.state.state import Combatant, Side, State
from ultenor_tui.core.table.bases import MELEE_REACH, Base, in_reach
from ultenor_tui.core.table.paths import nearest_room, rooms_round
from ultenor_tui.core.table.sight import has_cover, sees
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.table.work import charge
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.core.values.fields import BASE_SIZES, SIZE, TABLE

MELEE = 1
WIDEST_BASE = max(BASE_SIZES.values())
_SQUARE = 8
"""The side, in centimetres, of the squares by which a crowd is filed."""

_Standing: TypeAlias = tuple[Combatant, Base]


class Bearing(NamedTuple):
    distance: float
    """Centimetres between the edges of the bases."""
    in_sight: bool
    cover: bool


def is_measured(state: State) -> bool:
    """Whether the table on screen is the truth, so that it may refuse and trigger things."""
    return bool(TABLE.of(state) == "virtual")


def base_of(who: Combatant) -> Base | None:
    return None if who.at is None else Base(who.at, base_size(who))


def base_size(who: Combatant) -> int:
    return BASE_SIZES.get(SIZE.on(who), BASE_SIZES["medium"])


def _by_side_and_square(who: Combatant) -> dict[Hashable, _Standing]:
    if who.at is None or who.out:
        return {}
    square = who.at[0] // _SQUARE, who.at[1] // _SQUARE
    return dict.fromkeys((who.side, square), (who, Base(who.at, base_size(who))))


_STANDING = Index(_by_side_and_square)


def _standing_round(state: State, at: Point, within: float) -> list[_Standing]:
    """All whose centres are that near, and some more."""
    if within > 2 * _SQUARE:
        return _STANDING.under(state, *get_args(Side))
    across, down = (range(int(each - within) // _SQUARE, int(each + within) // _SQUARE + 1) for each in at)
    return _STANDING.under(state, *product(across, down))


def bases(whom: list[Combatant]) -> list[Base]:
    return [base for who in whom if (base := base_of(who))]


def knows_of(mover: Combatant, other: Combatant) -> bool:
    """The unseen are in no hero's way, or a refusal would give them away."""
    return other.visible or not mover.is_hero


def obstacles(state: State, mover: Combatant) -> tuple[list[Base], list[Base]]:
    """The bases that it must go round, and all those that it may not stop on."""
    return enemy_bases(state, mover), _in_the_way(mover, _STANDING.under(state, *get_args(Side)))


def enemy_bases(state: State, mover: Combatant) -> list[Base]:
    if mover.side == "neutral":
        return []
    return _in_the_way(mover, _STANDING.under(state, "foes" if mover.is_hero else "heroes"))


def bases_near(state: State, mover: Combatant, at: Point, within: float) -> list[Base]:
    """Those that it may not stop on, as far as they could be in its way within that distance of the place."""
    farthest = within + (base_size(mover) + WIDEST_BASE) / 2
    near = _in_the_way(mover, _standing_round(state, at, farthest))
    return [base for base in near if dist(base.at, at) < farthest]


def _in_the_way(mover: Combatant, others: list[_Standing]) -> list[Base]:
    charge(10 + len(others) / 4)
    known = [each for each in others if knows_of(mover, each[0])] if mover.is_hero else others
    return [base for who, base in known if who.id != mover.id]


def free_spot(state: State, who: Combatant, near: Point) -> Point:
    """That place, or the nearest to it where the base fits."""
    others = bases([other for other in state.standing() if other.id != who.id])
    return nearest_room(state.table, Base(near, base_size(who)), others) or near


class Gathering:
    """Free spots round a place, for one after another. Those who are `coming` leave the spots they had."""

    def __init__(self, state: State, near: Point, coming: Sequence[Combatant] = ()) -> None:
        leaving = {who.id for who in coming}
        self._table, self._near = state.table, near
        self._taken = bases([who for who in state.standing() if who.id not in leaving])
        self._by_size: dict[int, Iterator[Point]] = {}

    def spot_for(self, who: Combatant) -> Point:
        if (size := base_size(who)) not in self._by_size:
            self._by_size[size] = rooms_round(self._table, Base(self._near, size), self._taken)
        spot = next(self._by_size[size], self._near)
        self._taken.append(Base(spot, size))
        return spot


def distance(a: Combatant, b: Combatant) -> float | None:
    """Between the edges of their bases. It is asked of a whole crowd at a time, so it makes no `Base`."""
    if a.at is None or b.at is None:
        return None
    return max(0.0, dist(a.at, b.at) - (base_size(a) + base_size(b)) / 2)


def bearing(state: State, a: Combatant, b: Combatant) -> Bearing | None:
    """None unless both are on the table."""
    if a.at is None or b.at is None:
        return None
    return Bearing(distance(a, b) or 0, sees(state.table, a.at, b.at), has_cover(state.table, a.at, b.at))


def measured_bearing(state: State, a: Combatant, b: Combatant) -> Bearing | None:
    """As `bearing`, but None too when real miniatures are the truth."""
    return bearing(state, a, b) if is_measured(state) else None


def adjacent(state: State, a: Combatant, b: Combatant) -> bool:
    """Whether the table shows them within melee reach, with no wall between."""
    first, second = base_of(a), base_of(b)
    if not (first and second and is_measured(state) and in_reach(first, second)):
        return False
    return sees(state.table, first.at, second.at)


def enemies_in_reach(state: State, who: Combatant) -> list[Combatant]:
    """Those who are `adjacent`, in the order of their ids."""
    near = _standing_round(state, who.at, (base_size(who) + WIDEST_BASE) / 2 + MELEE_REACH) if who.at else []
    enemies = (other for other, _base in near if other.opposes(who) and adjacent(state, who, other))
    return sorted(enemies, key=lambda other: other.id)


def measured_length(play: Play, cm: float) -> Text:
    """To a tenth, and in the game's own unit first if it has one."""
    if own := play.game.own_unit():
        return _("{length:.1f} {unit} ({cm:.1f} cm)", length=cm * own[1], unit=own[0], cm=float(cm))
    return _("{cm:.1f} cm", cm=float(cm))


def allowed_length(play: Play, cm: float) -> Text:
    """As `measured_length`, but exact, since it is a figure of the rules."""
    if own := play.game.own_unit():
        return _("{length:g} {unit} ({cm:g} cm)", length=round(cm * own[1], 1), unit=own[0], cm=float(cm))
    return _("{cm:g} cm", cm=float(cm))


def require_range(play: Play, attacker: Combatant, target: Combatant, reach: float) -> Rule[Bearing | None]:
    """Forbids an attack beyond `reach` centimetres or out of sight, where the table can tell."""
    found = measured_bearing(play.state, play.now(attacker), play.now(target))
    if found and found.distance > reach + 1e-9:
        gap = {"target": target, "distance": measured_length(play, found.distance), "who": attacker}
        # The gap that counts as contact is no figure of a game's own: it would read as 1.7 ft.
        if reach <= MELEE_REACH and play.game.own_unit():
            reason = _("{target} is {distance} from {who}, who must come into contact.", **gap)
        else:
            most = allowed_length(play, reach)
            reason = _("{target} is {distance} from {who}, who reaches {reach}.", reach=most, **gap)
        yield from play.forbid(reason)
    if found and not found.in_sight:
        yield from play.forbid(_("{who} cannot see {target}.", who=attacker, target=target))
    return found
