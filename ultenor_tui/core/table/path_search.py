"""The search behind routes and reach, over the terrain and round the enemies' bases.

It walks in strides, and the way that it finds is then pulled taut. Ties always fall the same way,
so a search aimed at a goal and one that spreads evenly give the very same route.
"""

from collections.abc import Callable, Container, Sequence
from copy import copy
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from itertools import groupby, pairwise, takewhile
from math import ceil, dist, hypot, inf
from typing import NamedTuple

from ultenor_tui.core.table.bases import HAIR, Base, contact_distance
from ultenor_tui.core.table.corners import corners_of
from ultenor_tui.core.table.lines import cells_along, distance_to_line
from ultenor_tui.core.table.move_costs import STRIDES, TICKS, Circle, Footing, footing_among, footing_of
from ultenor_tui.core.table.terrain import Point, Table
from ultenor_tui.core.table.work import charge

_LONGEST_SHORTCUT = 8
"""How many bends one shortcut may skip in a pass, which keeps a maze from costing their square."""
LONG_WAY = 60
"""From this many centimetres, a way is sought by the corners of the walls before it is by the cells."""
_LENGTH_TO_A_BEND = 25
"""A corner's cell may be half a centimetre off the best bend, which over this length is within the 3%."""
_WINDING_WAY = 500
"""From this length, a search of all the cells costs too much to be the first resort."""
_MOST_DETOUR = 0.01
"""The share that mending may add to a way by the corners, which then stays within the 3%."""
_SHORT_WAY = 20
"""In centimetres. On such a way a little is a lot, so it is pulled taut a second time."""


class Route(NamedTuple):
    points: tuple[Point, ...]
    """The start, each bend, and the end."""
    cost: float


class Course:
    def __init__(self, table: Table, mover: Base, enemies: Sequence[Base]) -> None:
        self._rows, self.footing = table.rows, footing_of(table.rows)
        self.start = mover.at
        self._line_costs: dict[tuple[Point, Point], float] = {}
        charge(len(enemies))
        # One who starts on an enemy's base may leave it, but not press further in.
        self._circles = tuple(
            (enemy.at, min(contact_distance(mover, enemy), dist(mover.at, enemy.at)) - HAIR)
            for enemy in enemies
        )

    def admits(self, point: Point) -> bool:
        charge(len(self._circles) / 8)
        return self.footing.bears(point) and all(dist(point, at) >= radius for at, radius in self._circles)

    def line_cost(self, a: Point, b: Point) -> float:
        cost = self._line_costs.get((a, b))
        if cost is None:
            cost = self._line_costs[a, b] = self._measured(a, b)
        return cost

    def _measured(self, a: Point, b: Point) -> float:
        cost = self.footing.line_cost(a, b)
        return inf if cost < inf and self.meets_a_base(a, b) else cost

    def meets_a_base(self, a: Point, b: Point) -> bool:
        if not self._circles:
            return False
        charge(len(self._circles) / 6)
        middle, half = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), dist(a, b) / 2
        for at, radius in self._circles:
            if dist(at, middle) < half + radius and distance_to_line(at, a, b) < radius:
                return True
        return False

    def open_stretch(self, a: Point, b: Point) -> list[Point]:
        """The cells of the line after its first, for as long as they are admitted."""
        charge(len(self._circles) + dist(a, b))
        narrowed = copy(self)
        narrowed._circles = tuple(
            each for each in self._circles if distance_to_line(each[0], a, b) < each[1] + 1
        )
        return [*takewhile(narrowed.admits, cells_along(a, b)[1:])]

    @property
    def among_bases(self) -> Footing:
        """With the bases as walls. It bars no way that is open, but a way over it may still graze one."""
        return footing_among(self._rows, self._circles) if self._circles else self.footing

    def straight(self, goal: Point) -> Route:
        """The straight line, at an infinite cost if it is not clear."""
        if goal == self.start:
            return Route((goal,), 0.0)
        cost, length = self.line_cost(self.start, goal), dist(self.start, goal)
        # The usual cases are given without the dust of a long sum: 9 by 12 is 15, not 15.000000000000002.
        exact = next((whole for whole in (length, 2 * length) if abs(cost - whole) < HAIR), cost)
        return Route((self.start, goal), exact)

    def unbeatable(self, straight: Route) -> bool:
        return straight.cost <= dist(self.start, straight.points[-1])

    def by_corners(self, goal: Point) -> Route | None:
        """A long way that little but walls bends. None where it takes a search of the cells to tell."""
        corners = corners_of(self.footing) if self.footing.bears(self.start) else None
        points = corners and corners.way(self.start, goal)
        if not points:
            return None
        length = sum(dist(a, b) for a, b in pairwise(points))
        if length < max(LONG_WAY, _LENGTH_TO_A_BEND * (len(points) - 2)):
            return None
        cost = sum(self.line_cost(a, b) for a, b in pairwise(points))
        if cost < length + HAIR:
            return Route(tuple(points), cost)
        route = self.mended(points, length * _MOST_DETOUR) if length >= _WINDING_WAY else None
        return route if route and route.cost <= length * (1 + _MOST_DETOUR) else None

    def mended(self, points: Sequence[Point], spare: float) -> Route | None:
        """The same way, with a search of the cells on the legs that meet a base. They may add `spare`."""
        way, cost = [points[0]], 0.0
        for b in filter(self.admits, points[1:]):
            leg = Route((a := way[-1], b), self.line_cost(a, b))
            if leg.cost == inf:
                onward, over_terrain = copy(self), min(self.footing.line_cost(a, b), 2 * dist(a, b))
                onward.start = a
                search = Search(onward, b)
                search.run(with_slack(over_terrain + spare), {self.footing.cell(b)})
                leg = search.route(b)
                if (spare := spare - max(0, leg.cost - over_terrain)) < 0:
                    return None
            way += leg.points[1:]
            cost += leg.cost
        return Route(tuple(way), cost)

    def pulled_taut(self, points: Sequence[Point]) -> Route:
        """The cheapest way that keeps to some of these points, in their order."""
        best = [Route((points[0],), 0.0)]
        for index, point in enumerate(points[1:], 1):
            way = Route((point,), inf)
            for before in best[max(0, index - _LONGEST_SHORTCUT) :]:
                last = before.points[-1]
                if before.cost + dist(last, point) < way.cost - HAIR:
                    cost = before.cost + self.line_cost(last, point)
                    if cost < way.cost - HAIR:
                        way = Route((*before.points, point), cost)
            best.append(way)
        return best[-1]

    def eased(self, route: Route) -> Route:
        """Slides each bend while that saves anything: strides rarely turn at the very best spot."""
        points, cost = list(route.points), route.cost
        for index in range(1, len(points) - 1):
            before, bend, after = points[index - 1 : index + 2]
            at_first = least = self.line_cost(before, bend) + self.line_cost(bend, after)
            while True:
                x, y = bend
                for spot in [(x + dx, y + dy) for dx, dy in STRIDES]:
                    if dist(before, spot) + dist(spot, after) < least - HAIR and self.footing.bears(spot):
                        tried = self.line_cost(before, spot) + self.line_cost(spot, after)
                        if tried < least - HAIR:
                            bend, least = spot, tried
                if bend == (x, y):
                    break
            points[index], cost = bend, cost - (at_first - least)
        return Route(tuple(point for point, _ in groupby(points)), cost)

    @cached_property
    def barred_steps(self) -> dict[int, frozenset[int]]:
        """For each cell near an enemy, the offsets of the strides that would cut into a base."""
        return _barred_steps(self.footing, self._circles)


@lru_cache(maxsize=4)
def _barred_steps(footing: Footing, circles: tuple[Circle, ...]) -> dict[int, frozenset[int]]:
    """Kept, since a horde has the same enemies."""
    barred: dict[int, frozenset[int]] = {}
    for at, radius in circles:
        charge(20 * radius)
        centre = footing.cell(at)
        for dx, offset, steps in _steps_into_circle(radius, footing.stride):
            if 0 <= at[0] + dx < footing.width:
                cell = centre + offset
                barred[cell] = barred[cell] | steps if cell in barred else steps
    return barred


def along(
    table: Table, route: Route, budget: float, can_stop: Callable[[Point], bool] = lambda point: True
) -> Route:
    """The route as far as the budget goes, ending on a whole centimetre that `can_stop` accepts."""
    footing = footing_of(table.rows)
    spent = [0.0]
    for a, b in pairwise(route.points):
        if spent[-1] < budget + HAIR:
            spent.append(spent[-1] + footing.line_cost(a, b))
    for index in reversed(range(len(spent) - 1)):
        bend, left = route.points[index], budget - spent[index] + HAIR
        for stop in reversed(cells_along(bend, route.points[index + 1])[1:]):
            if (
                dist(bend, stop) <= left
                and can_stop(stop)
                and (cost := footing.line_cost(bend, stop)) <= left
            ):
                return Route((*route.points[: index + 1], stop), spent[index] + cost)
    return Route(route.points[:1], 0.0)


@lru_cache(maxsize=64)
def _steps_into_circle(radius: float, stride: int) -> list[tuple[int, int, frozenset[int]]]:
    """The column, the offset and the barred strides of each cell around a circle."""
    farthest = radius + hypot(2, 1)
    around = range(-ceil(farthest), ceil(farthest) + 1)

    def barred(x: int, y: int) -> frozenset[int]:
        cutting = (step for step in STRIDES if distance_to_line((-x, -y), (0, 0), step) < radius)
        return frozenset(dy * stride + dx for dx, dy in cutting)

    return [
        (x, y * stride + x, barred(x, y)) for y in around for x in around if radius <= hypot(x, y) < farthest
    ]


_UNREACHED = 2**62
"""A whole number, since those compare faster with each other than with infinity."""
_FEW_STRIDES = 8
_CELLS_TO_A_CHARGE = 64
_WORK_TO_A_CELL, _WORK_TO_AN_AIMED_CELL = 4, 7
"""An aimed search keeps a larger frontier, and measures what is left from each cell."""


def with_slack(cost: float) -> float:
    """How dear a way may be in strides, if it is to cost this much once taut."""
    return cost * 1.04 + 0.5


class Search:
    def __init__(self, course: Course, toward: Point | None = None, stop_short: float = 0.0) -> None:
        self.course = course
        self.settled: dict[int, float] = {}
        """The cost in strides of each cell whose best way is known, in the order found."""
        footing = course.footing
        start = footing.cell(course.start)
        self._aim = None if toward is None else divmod(footing.cell(toward), footing.stride)
        self._stop_short = stop_short
        charge(footing.size / 500)
        self._ticks = [_UNREACHED] * footing.size
        self._ticks[start] = 0
        self._came_from: dict[int, int] = {}
        self._frontier: list[tuple[float, int]] = [(0, start)]

    @property
    def horizon(self) -> float:
        """Every way that is cheaper than this has been found."""
        return self._frontier[0][0] / TICKS if self._frontier else inf

    def run(self, up_to: float, goals: Container[int] = ()) -> int | None:
        """Goes on as far as that cost, or until it comes to one more of the goals, which it returns."""
        frontier, ticks, came_from, settled = self._frontier, self._ticks, self._came_from, self.settled
        steps_from, barred_steps = self.course.footing.steps, self.course.barred_steps
        aim, stride, stop_short = self._aim, self.course.footing.stride, self._stop_short
        bound, known_steps = up_to * TICKS, self.course.footing.known_steps
        while frontier and frontier[0][0] <= bound:
            cell = frontier[0][1]
            if cell in settled:
                heappop(frontier)
                continue
            # A refusal comes before anything changes, so that a search that is kept can go on later.
            if not len(settled) % _CELLS_TO_A_CHARGE:
                charge(_CELLS_TO_A_CHARGE * (_WORK_TO_AN_AIMED_CELL if aim else _WORK_TO_A_CELL))
            steps = known_steps[cell] or steps_from(cell)
            heappop(frontier)
            so_far = ticks[cell]
            settled[cell] = so_far / TICKS
            if barred := barred_steps.get(cell):
                steps = tuple(step for step in steps if step[0] not in barred)
            for offset, price in steps:
                if so_far + price > ticks[cell + offset]:
                    continue
                onto, total = cell + offset, so_far + price
                if total == ticks[onto]:
                    if cell < came_from[onto]:
                        came_from[onto] = cell
                    continue
                ticks[onto], came_from[onto] = total, cell
                left = hypot(onto // stride - aim[0], onto % stride - aim[1]) - stop_short if aim else 0
                heappush(frontier, (total + left * TICKS if left > 0 else total, onto))
            if cell in goals:
                return cell
        return None

    def route(self, goal: Point) -> Route:
        """The best way known, at an infinite cost if there is none."""
        straight = self.course.straight(goal)
        cell = self.course.footing.cell(goal)
        if self.course.unbeatable(straight) or cell not in self.settled:
            return straight
        taut = self._taut(self._turning_points(cell))
        if taut.cost < _SHORT_WAY and len(taut.points) > 2:
            passed = (spot for leg in pairwise(taut.points) for spot in cells_along(*leg)[1:])
            taut = min(taut, self._taut([taut.points[0], *passed]), key=lambda way: way.cost)
        return taut if taut.cost < straight.cost - HAIR else straight

    def _taut(self, points: Sequence[Point]) -> Route:
        return self.course.eased(self.course.pulled_taut(points))

    def _turning_points(self, cell: int) -> list[Point]:
        """Where the way to the cell might bend. On a short way, where a little is a lot, that is anywhere."""
        cells = [cell]
        while (before := self._came_from.get(cells[-1])) is not None:
            cells.append(before)
        if len(cells) > _FEW_STRIDES:
            triples = zip(cells, cells[1:], cells[2:], strict=False)
            cells = [cells[0], *(b for a, b, c in triples if b - a != c - b), cells[-1]]
        return [self.course.footing.point(cell) for cell in reversed(cells)]
