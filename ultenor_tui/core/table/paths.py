"""The shortest way across the table, at any angle, and the nearest room for a base in a crowd."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise, product
from math import ceil, dist, hypot, inf

from ultenor_tui.core.table.bases import HAIR, MELEE_REACH, Base, contact_distance, in_reach, overlaps
from ultenor_tui.core.table.corners import corners_of
from ultenor_tui.core.table.lines import distance_to_line
from ultenor_tui.core.table.long_ways import whole_way
from ultenor_tui.core.table.move_costs import footing_of
from ultenor_tui.core.table.path_search import LONG_WAY, Course, Search, with_slack
from ultenor_tui.core.table.path_search import Route as Route
from ultenor_tui.core.table.path_search import along as along
from ultenor_tui.core.table.sight import sees
from ultenor_tui.core.table.terrain import Point, Table
from ultenor_tui.core.table.work import charge

_WORTH_REMEMBERING = 20
FAR = 200
"""From this many centimetres, a way is sought by the waymarks. No reach is shaded farther."""
_SHORT_DETOUR = 20


def can_stand(table: Table, base: Base, others: Iterable[Base]) -> bool:
    """A base may overhang a wall, as it does when it squeezes, but never another base."""
    return footing_of(table.rows).bears(base.at) and not any(overlaps(base, other) for other in others)


def find_route(
    table: Table, mover: Base, goal: Point, enemies: Sequence[Base], limit: float = inf
) -> Route | None:
    """None if no way costs `limit` or less. Whether a friend stands at the goal is for `can_stand`."""
    return _route(table, mover, goal, tuple(enemies), limit)


@lru_cache(maxsize=1024)
def _route(table: Table, mover: Base, goal: Point, enemies: tuple[Base, ...], limit: float) -> Route | None:
    """Kept, since a command is previewed, and decided again at every step for as long as it waits."""
    if goal == mover.at:
        return Route((goal,), 0.0)
    if dist(mover.at, goal) > limit + HAIR or not table.holds(mover.at):
        return None
    course = Course(table, mover, enemies)
    if not course.admits(goal):
        return None
    route = course.straight(goal)
    if not course.unbeatable(route) and not course.footing.walled_off(mover.at, goal):
        if min(limit, route.cost) >= LONG_WAY and (long_way := course.by_corners(goal)):
            return _affordable(long_way, limit)
        route = _to_any(Search(course, goal), [goal], route, limit)
    return _affordable(route, limit)


def route_through(
    table: Table, mover: Base, waypoints: Sequence[Point], enemies: Sequence[Base], limit: float = inf
) -> Route | None:
    """One move by way of each point in turn. A waypoint that is on the way already changes nothing."""
    whole = Route((mover.at,), 0.0)
    ahead = list(waypoints)
    while ahead:
        here, left = mover._replace(at=whole.points[-1]), limit - whole.cost
        leg, passed = find_route(table, here, ahead[0], enemies, with_slack(left)), 1
        while leg and passed < len(ahead):
            longer = find_route(table, here, ahead[passed], enemies, with_slack(left))
            if not (longer and _passes(longer, ahead[:passed])):
                break
            leg, passed = longer, passed + 1
        if leg is None:
            return None
        whole = Route(whole.points + leg.points[1:], whole.cost + leg.cost)
        del ahead[:passed]
    return _affordable(whole, limit)


def route_to_contact(
    table: Table,
    mover: Base,
    target: Base,
    enemies: Sequence[Base],
    others: Sequence[Base],
    limit: float = inf,
) -> Route | None:
    """The shortest way to a free spot from which the target is in reach and in sight."""
    if in_reach(mover, target) and sees(table, mover.at, target.at):
        return Route((mover.at,), 0.0)
    if dist(mover.at, target.at) > _WORTH_REMEMBERING:
        # Other bases can only lengthen a way, so one that they leave clear is still the shortest.
        route = _to_contact_alone(table, mover, target, limit)
        if route is None or _is_clear(table, mover, route, enemies, others):
            return route
    return _to_contact(table, mover, target, tuple(enemies), tuple(others), limit)


@lru_cache(maxsize=4096)
def _to_contact_alone(table: Table, mover: Base, target: Base, limit: float) -> Route | None:
    """A forecast makes the same long approaches in fight after fight."""
    return _to_contact(table, mover, target, (), (), limit)


def _is_clear(
    table: Table, mover: Base, route: Route, enemies: Sequence[Base], others: Sequence[Base]
) -> bool:
    course, end = Course(table, mover, enemies), Base(route.points[-1], mover.across)
    is_passable = all(course.line_cost(a, b) < inf for a, b in pairwise(route.points))
    return is_passable and can_stand(table, end, (*enemies, *others))


@lru_cache(maxsize=256)
def _to_contact(
    table: Table, mover: Base, target: Base, enemies: tuple[Base, ...], others: tuple[Base, ...], limit: float
) -> Route | None:
    contact = contact_distance(mover, target)
    if dist(mover.at, target.at) - contact - MELEE_REACH > limit + HAIR or not table.holds(mover.at):
        return None
    crowd = [
        base
        for base in (*others, *enemies)
        if dist(base.at, target.at) < contact + MELEE_REACH + contact_distance(mover, base)
    ]

    def serves(spot: Point) -> bool:
        return can_stand(table, Base(spot, mover.across), crowd) and sees(table, spot, target.at)

    ring = [(target.at[0] + dx, target.at[1] + dy) for dx, dy in _ring(contact)]
    spots = filter(serves, sorted(ring, key=lambda spot: dist(mover.at, spot)))
    if (nearest := next(spots, None)) is None:
        return None
    course = Course(table, mover, enemies)
    route = course.straight(nearest)
    if not course.unbeatable(route):
        free, reach = [nearest, *spots], contact + MELEE_REACH
        long_way = _long_way_to_any(course, target.at, reach, free) if limit >= LONG_WAY else None
        route = long_way or _to_any(Search(course, target.at, reach), free, route, limit)
    return _affordable(route, limit)


def _long_way_to_any(course: Course, centre: Point, reach: float, spots: Sequence[Point]) -> Route | None:
    """By the corners, if some spot is hardly farther than the rim of the circle in which they all lie."""
    corners = corners_of(course.footing) if course.footing.bears(course.start) else None
    points = corners.way(course.start, centre) if corners else None
    if not points or (least := sum(dist(a, b) for a, b in pairwise(points)) - reach) < LONG_WAY:
        return None
    route = course.by_corners(min(spots, key=lambda spot: dist(points[-2], spot)))
    return route if route and route.cost <= least * 1.01 else None


def touching(
    table: Table,
    mover: Base,
    target: Base,
    route: Route,
    enemies: Sequence[Base],
    others: Sequence[Base],
    limit: float,
) -> Route:
    """A route that ends in reach of the target, with its end moved as close as a whole centimetre gets."""
    course, (bend, end) = Course(table, mover, enemies), route.points[-2:]
    before_bend = route.cost - course.line_cost(bend, end)
    ring = ((target.at[0] + dx, target.at[1] + dy) for dx, dy in _ring(contact_distance(mover, target)))
    closer = [spot for spot in ring if dist(spot, end) < 2 and dist(spot, target.at) < dist(end, target.at)]
    for spot in sorted(closer, key=lambda spot: (dist(spot, target.at), dist(spot, bend))):
        if can_stand(table, Base(spot, mover.across), others) and sees(table, spot, target.at):
            cost = before_bend + course.line_cost(bend, spot)
            if cost < limit + HAIR:
                return Route((*route.points[:-1], spot), cost)
    return route


def _to_any(search: Search, spots: Sequence[Point], best: Route, limit: float) -> Route:
    """By the cells if a short detour will do, then by the waymarks, and by the cells again if it must."""
    course, footing = search.course, search.course.footing
    spots = [spot for spot in spots if not footing.walled_off(course.start, spot)]
    goals = set(map(footing.cell, spots))

    def by_cells(best: Route, limit: float) -> Route:
        while goals and (goal := search.run(with_slack(min(limit, best.cost)), goals)) is not None:
            goals.remove(goal)
            best = min(best, search.route(footing.point(goal)), key=lambda route: route.cost)
        return best

    if spots and min(limit, best.cost) > FAR:
        if (nearby := dist(course.start, spots[0])) < LONG_WAY:
            best = by_cells(best, nearby + _SHORT_DETOUR)
        if best.cost > FAR:
            if all(course.among_bases.walled_off(course.start, spot) for spot in spots):
                return best
            if (far := whole_way(course, tuple(sorted(spots)))) and far.cost > FAR:
                return min(best, far, key=lambda route: route.cost)
    return by_cells(best, limit)


def _affordable(route: Route, limit: float) -> Route | None:
    return route if route.cost < limit + HAIR else None


def _passes(route: Route, points: Sequence[Point]) -> bool:
    """Whether the route goes through all these points, in their order."""
    ahead = list(points)
    for a, b in pairwise(route.points):
        while ahead and distance_to_line(ahead[0], a, b) < HAIR:
            a = ahead.pop(0)
    return not ahead


@lru_cache(maxsize=32)
def _ring(contact: float) -> list[Point]:
    """The offsets at which two bases are in reach without overlapping."""
    farthest = contact + MELEE_REACH
    around = range(-int(farthest), int(farthest) + 1)
    return [(x, y) for y in around for x in around if contact - HAIR <= hypot(x, y) <= farthest + HAIR]


_FARTHEST = 60
_MIDDLE, _SIDE = 96, 192
"""Of a square of cells that holds the farthest spot, and all of the widest base that could cover it."""


def nearest_room(table: Table, wanted: Base, others: Iterable[Base]) -> Point | None:
    """The nearest spot where the base fits, on the same side of any wall as the one wanted."""
    return next(rooms_round(table, wanted, list(others)), None)


def rooms_round(table: Table, wanted: Base, others: list[Base]) -> Iterator[Point]:
    """All such spots, from near to far. Bases that are added to `others` meanwhile are kept clear of too."""
    footing = footing_of(table.rows)
    (x, y), known, covered, taken = wanted.at, 0, 0, bytes(_SIDE * _SIDE // 8)
    for dx, dy in _outwards():
        if known < len(others):
            covered |= _covered(wanted, others[known:])
            known, taken = len(others), covered.to_bytes(len(taken), "little")
        bit, spot = (_MIDDLE + dy) * _SIDE + _MIDDLE + dx, (x + dx, y + dy)
        if (
            not taken[bit >> 3] >> (bit & 7) & 1
            and footing.bears(spot)
            and not footing.walled_off(wanted.at, spot)
        ):
            yield spot


def _covered(wanted: Base, others: Sequence[Base]) -> int:
    """A bit for each cell of the square round it on which it would overlap one of them."""
    charge(10 + 2 * len(others))
    covered, (x, y) = 0, wanted.at
    for other in others:
        dx, dy, radius = other.at[0] - x, other.at[1] - y, contact_distance(wanted, other)
        if max(abs(dx), abs(dy)) < _FARTHEST + radius:
            corner = _MIDDLE - ceil(radius)
            covered |= _disc(radius) << (corner + dy) * _SIDE + corner + dx
    return covered


@cache
def _disc(radius: float) -> int:
    """The cells nearer than the radius to a centre, counted from the corner of the square that holds them."""
    middle = ceil(radius)
    cells = product(range(2 * middle + 1), repeat=2)
    return sum(1 << y * _SIDE + x for x, y in cells if hypot(x - middle, y - middle) < radius - HAIR)


@cache
def _outwards() -> list[Point]:
    around = range(-_FARTHEST, _FARTHEST + 1)
    return [(-dx, dy) for _square, dx, dy in sorted((x * x + y * y, x, y) for x in around for y in around)]
