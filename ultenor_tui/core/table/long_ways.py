"""From a rough way by the waymarks to one that a base can take: all of it, or only the next move's worth."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, islice, pairwise
from math import dist, inf

from ultenor_tui.core.table.bases import HAIR, Base, contact_distance
from ultenor_tui.core.table.move_costs import Footing, footing_of
from ultenor_tui.core.table.path_search import Course, Route, along
from ultenor_tui.core.table.sight import sees
from ultenor_tui.core.table.terrain import Point, Table
from ultenor_tui.core.table.waymarks import trail

_MOST_MENDING = 0.01
"""The share that going round bases may add to a rough way, which then stays within the 3%."""
_ROUND_A_BASE = 12
"""Centimetres by which the legs of a rough way may grow for that, before they are pulled taut."""
_LAST_STRETCH = 10
"""Centimetres before a target within which it matters who stands round it."""
_FORESIGHT = 40
"""Centimetres past the end of a move that bear on its direction."""
_MOST_MARKS_AHEAD = 40
"""About the length of the largest table, in a straight line."""


def whole_way(course: Course, goals: tuple[Point, ...]) -> Route | None:
    """To the nearest of the goals. None where it takes a search of the cells to tell."""
    rough = trail(course.among_bases, course.start, goals)
    mended = rough and course.mended(rough.points, _ROUND_A_BASE)
    if not (rough and mended):
        return None
    route = course.eased(course.pulled_taut(mended.points))
    return route if route.cost <= rough.cost * (1 + _MOST_MENDING) else None


def approach(table: Table, mover: Base, target: Base, enemies: Sequence[Base], going: float) -> Route | None:
    """The start of the way toward a target that is well beyond one move, at least as long as `going`.

    None if the target is near, or the way is in doubt: a search of the cells then has the answer.
    """
    footing, short = footing_of(table.rows), contact_distance(mover, target) + _LAST_STRETCH
    if not (footing.bears(mover.at) and footing.bears(target.at)) or going == inf:
        return None
    if dist(mover.at, target.at) < going + short and sees(table, mover.at, target.at):
        return None
    rough = _over_terrain(footing, mover.at, target.at)
    if rough is None or rough.cost < going + short:
        return None
    on_the_way = Course(table, mover, [each for each in enemies if dist(each.at, target.at) > short])
    if any(on_the_way.meets_a_base(a, b) for a, b in pairwise(rough.points)):
        rough = trail(on_the_way.among_bases, mover.at, (target.at,)) or _up_to_a_base(on_the_way, rough)
        if rough.cost < going + short:
            return None
    rough = _with_a_straight_start(on_the_way, rough)
    length = min(going + _FORESIGHT, rough.cost - short)
    near = [each for each in enemies if dist(each.at, mover.at) < length + contact_distance(mover, each)]
    course = Course(table, mover, near)
    mended = course.mended(along(table, rough, length).points, _ROUND_A_BASE)
    route = mended and course.pulled_taut(mended.points)
    return route if route and route.cost >= going else None


def _with_a_straight_start(course: Course, rough: Route) -> Route:
    """Those who all made for the same near mark would stand in each other's way."""
    points = rough.points[:_MOST_MARKS_AHEAD]
    costs = [0.0, *accumulate(course.footing.line_cost(a, b) for a, b in pairwise(points))]

    def saving(index: int) -> float:
        return costs[index] - course.line_cost(points[0], points[index])

    last = bisect(range(len(points)), False, lo=2, key=lambda index: saving(index) < -HAIR) - 1
    return rough if last < 2 else Route((points[0], *rough.points[last:]), rough.cost - saving(last))


def pressing_on(table: Table, mover: Base, goal: Point, enemies: Sequence[Base]) -> Route | None:
    """Where enemies hold every way to the goal: the shortest of them, as far as it is open."""
    course = Course(table, mover, enemies)
    rough = _over_terrain(course.footing, mover.at, goal) if course.footing.bears(goal) else None
    return rough and course.pulled_taut(_up_to_a_base(course, rough).points)


def _up_to_a_base(course: Course, route: Route) -> Route:
    points = [route.points[0]]
    for a, b in pairwise(route.points):
        if course.meets_a_base(a, b):
            spots = course.open_stretch(a, b)
            points += islice((spot for spot in reversed(spots) if course.line_cost(a, spot) < inf), 1)
            break
        points.append(b)
    return Route(tuple(points), sum(course.footing.line_cost(a, b) for a, b in pairwise(points)))


@lru_cache(maxsize=4096)
def _over_terrain(footing: Footing, start: Point, goal: Point) -> Route | None:
    """A forecast makes the same approaches in fight after fight."""
    if footing.line_cost(start, goal) < dist(start, goal) + HAIR:
        return Route((start, goal), dist(start, goal))
    return trail(footing, start, (goal,))
