"""The search behind both a single route and the shading of all that a mover can reach.

It walks in strides, and the way that it finds is then pulled taut. Ties always fall the same way,
so a search aimed at a goal and one that spreads evenly give the very same route.
"""

from collections.abc import Container
from heapq import heappop, heappush
from math import hypot, inf

from ultenor_tui.core.table.bases import HAIR
from ultenor_tui.core.table.course import Course, Route
from ultenor_tui.core.table.footing import TICKS
from ultenor_tui.core.table.terrain import Point

_UNREACHED = 2**62
"""A whole number, since those compare faster with each other than with infinity."""
_SHORT_WAY = 8
"""In strides."""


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
        bound = up_to * TICKS
        while frontier and frontier[0][0] <= bound:
            cell = heappop(frontier)[1]
            if cell in settled:
                continue
            so_far = ticks[cell]
            settled[cell] = so_far / TICKS
            steps = steps_from(cell)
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
        taut = self.course.pulled_taut(self._turning_points(cell))
        return taut if taut.cost < straight.cost - HAIR else straight

    def _turning_points(self, cell: int) -> list[Point]:
        """Where the way to the cell might bend. On a short way, where a little is a lot, that is anywhere."""
        cells = [cell]
        while (before := self._came_from.get(cells[-1])) is not None:
            cells.append(before)
        if len(cells) > _SHORT_WAY:
            triples = zip(cells, cells[1:], cells[2:], strict=False)
            cells = [cells[0], *(b for a, b, c in triples if b - a != c - b), cells[-1]]
        return [self.course.footing.point(cell) for cell in reversed(cells)]
