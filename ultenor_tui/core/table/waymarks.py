"""Rough ways over any ground, by a search of a few cells that stand for all the rest.

The table is ruled into squares. The marks lie along the rulings, wherever the ground changes on one,
and at the corners of walls and of slow ground. So whatever is joined within a square is joined by its marks.
"""

from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import dist, inf
from typing import NamedTuple

from ultenor_tui.core.table.move_costs import TICKS, Footing
from ultenor_tui.core.table.path_search import Route
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.table.work import charge

_SIDE, _SPACING = 20, 5
"""Of a square, and of the marks along its sides. On open ground they stray about 1% from a straight line."""
_FEWEST_CELLS_TO_A_MARK = 8
"""Where marks are denser, their pairs cost more to try than the cells would."""


class _Square(NamedTuple):
    marks: list[Point]
    lightest: int
    """The least that a centimetre costs in it."""
    is_even: bool


class Waymarks:
    def __init__(self, footing: Footing, marks: bytes) -> None:
        self.footing, self._marks = footing, marks
        self._squares: dict[Point, _Square] = {}

    def squares_at(self, point: Point) -> list[_Square]:
        """A point on a ruling belongs to the squares on both sides."""
        columns, rows = ({at // _SIDE, max(0, at - 1) // _SIDE} for at in point)
        return [self._squares.get((x, y)) or self._survey(x, y) for x in columns for y in rows]

    def _survey(self, column: int, row: int) -> _Square:
        charge(40)
        footing, left, top = self.footing, column * _SIDE, row * _SIDE
        width, marks, weights = min(_SIDE + 1, footing.width - left), [], set[int]()
        for y in range(top, min(top + _SIDE + 1, footing.height)):
            cell = first = footing.cell((left, y))
            weights.update(footing.weights[first : first + width])
            while cell := self._marks.find(1, cell, first + width) + 1:
                marks.append((left + cell - 1 - first, y))
        square = self._squares[column, row] = _Square(marks, min(weights - {0}, default=1), len(weights) == 1)
        return square


@lru_cache(maxsize=8)
def _waymarks_of(footing: Footing) -> Waymarks | None:
    """None for ground that is too finely broken."""
    charge(footing.size / 30)
    columns, rows = footing.ruled(_SIDE, 1), footing.ruled(1, _SIDE)
    marks = footing.open_cells & (footing.ruled(_SIDE, _SPACING) | footing.ruled(_SPACING, _SIDE))
    for ground in {footing.easy_cells, footing.open_cells}:
        east, west, south, north = (
            footing.beside(ground, *way) for way in ((1, 0), (-1, 0), (0, 1), (0, -1))
        )
        marks |= ground & ((rows & ~(east & west)) | (columns & ~(north & south)))
        for _slant, corners in footing.corners(ground):
            marks |= corners
    if marks.bit_count() * _FEWEST_CELLS_TO_A_MARK > footing.size:
        return None
    return Waymarks(footing, footing.unpacked(marks))


class _Spread:
    """A search that spreads from its goals, so that a horde shares it, and each takes it a little further.

    It counts in ticks and ties always fall the same way, so a way never depends on who asked before.
    """

    def __init__(self, waymarks: Waymarks, goals: tuple[Point, ...]) -> None:
        self._waymarks, self._goals = waymarks, goals
        self._ticks: dict[Point, float] = dict.fromkeys(goals, 0)
        self._onward: dict[Point, Point] = {}
        self._open = set(goals)

    def route_from(self, start: Point) -> Route | None:
        ticks, opened = self._ticks, self._open
        charge(10 + len(opened) / 2)
        near = {mark for square in self._waymarks.squares_at(start) for mark in square.marks}
        near.update(goal for goal in self._goals if dist(goal, start) < 2 * _SIDE)

        def estimated(mark: Point) -> tuple[float, Point]:
            return ticks[mark] + dist(mark, start) * TICKS, mark

        best, frontier = (inf, start), list(map(estimated, opened | (near & ticks.keys())))
        heapify(frontier)
        while frontier and frontier[0][0] <= best[0]:
            mark = heappop(frontier)[1]
            if mark in near:
                near.remove(mark)
                best = min(best, (ticks[mark] + self._measured(start, mark), mark))
            for onto in self._reached_from(mark) if mark in opened else ():
                heappush(frontier, estimated(onto))
        if best[0] == inf:
            return None
        points = list(dict.fromkeys((start, best[1])))
        while points[-1] in self._onward:
            points.append(self._onward[points[-1]])
        return Route(tuple(points), best[0] / TICKS)

    def _reached_from(self, mark: Point) -> list[Point]:
        """A refusal leaves the mark open, so that the search can go on later."""
        ticks, onward, so_far = self._ticks, self._onward, self._ticks[mark]
        reached = []
        for marks, lightest, is_even in self._waymarks.squares_at(mark):
            charge(5 + len(marks) / 3)
            for onto in marks:
                if (known := ticks.get(onto, inf)) <= so_far:
                    continue
                total = so_far + round(dist(mark, onto) * lightest * TICKS) + 1
                if total <= known and not is_even:
                    total = so_far + self._measured(mark, onto)
                if total < known:
                    ticks[onto], onward[onto] = total, mark
                    self._open.add(onto)
                    reached.append(onto)
                elif total == known < inf:
                    onward[onto] = min(onward[onto], mark)
        self._open.remove(mark)
        return reached

    def _measured(self, a: Point, b: Point) -> float:
        cost = self._waymarks.footing.measure(a, b)
        return round(cost * TICKS) + 1 if cost < inf else inf


_MOST_SPREADS = 8
_spreads: dict[tuple[Waymarks, tuple[Point, ...]], _Spread] = {}


def trail(footing: Footing, start: Point, goals: tuple[Point, ...]) -> Route | None:
    """To the nearest of the goals, within a few percent. None if there is no way, or there are no marks."""
    if all(footing.walled_off(start, goal) for goal in goals) or not (waymarks := _waymarks_of(footing)):
        return None
    spread = _spreads.pop((waymarks, goals), None) or _Spread(waymarks, goals)
    try:  # While it runs it is out of the cache, where another thread might find it.
        return spread.route_from(start)
    finally:
        _spreads[waymarks, goals] = spread
        for oldest in list(_spreads)[:-_MOST_SPREADS]:
            _spreads.pop(oldest, None)
