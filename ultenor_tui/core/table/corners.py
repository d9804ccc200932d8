"""Long ways over open ground, which bend only at the corners of walls and so need no search of the cells."""

import re
from functools import lru_cache
from heapq import heappop, heappush
from math import dist

from ultenor_tui.core.table.move_costs import Footing
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.table.work import charge

_MOST_CORNERS = 200
"""The pairs of any more cost as much to try as the cells would."""
_BARRED_RUN = re.compile(rb"\x00+")


class Corners:
    """It knows of walls alone: slow ground and bases are for the caller to check."""

    def __init__(self, footing: Footing, slants: dict[Point, set[int]]) -> None:
        self._slants = slants
        self._blocks = _blocks(footing)
        self._clear: dict[tuple[Point, Point], bool] = {}

    def way(self, start: Point, goal: Point) -> list[Point] | None:
        """The start, each bend and the goal. A line is tried only once it is the most promising."""
        came_from: dict[Point, Point] = {}
        frontier = [(0.0, 0.0, start, start)]
        while frontier:
            _estimate, so_far, here, before = heappop(frontier)
            charge(2)
            if here in came_from or (here != start and not self._is_clear(before, here)):
                continue
            came_from[here] = before
            if here == goal:
                points = [goal]
                while points[-1] != start:
                    points.append(came_from[points[-1]])
                return points[::-1]
            charge(2.5 * len(self._slants))
            onward = (each for each in self._slants if each not in came_from)
            for onto in (goal, *(each for each in onward if self._skirts(here, each))):
                total = so_far + dist(here, onto)
                heappush(frontier, (total + dist(onto, goal), total, onto, here))
        return None

    def _skirts(self, a: Point, corner: Point) -> bool:
        """Whether the line goes by the corner's wall rather than at it, as a taut string does."""
        slope, slants = (corner[0] - a[0]) * (corner[1] - a[1]), self._slants[corner]
        return not slope or (-1 if slope > 0 else 1) in slants or dist(a, corner) < 3

    def _is_clear(self, a: Point, b: Point) -> bool:
        if a not in self._slants or b not in self._slants:
            return self._misses_blocks(a, b)
        if (a, b) not in self._clear:
            self._clear[a, b] = self._clear[b, a] = self._misses_blocks(a, b)
        return self._clear[a, b]

    def _misses_blocks(self, a: Point, b: Point) -> bool:
        charge(2 + len(self._blocks) / 6)
        (x, y), dx, dy = a, b[0] - a[0], b[1] - a[1]
        (west, east), (north, south) = sorted((x, b[0])), sorted((y, b[1]))
        for left, top, right, bottom in self._blocks:
            if left <= east and right >= west and top <= south and bottom >= north:
                off_line = dx * (top + bottom - 2 * y) - dy * (left + right - 2 * x)
                if abs(off_line) <= abs(dx) * (bottom - top + 1) + abs(dy) * (right - left + 1):
                    return False
        return True


@lru_cache(maxsize=4)
def corners_of(footing: Footing) -> Corners | None:
    """None for a maze or a cave, which has too many."""
    slants: dict[Point, set[int]] = {}
    for slant, found in footing.corners(footing.open_cells):
        if len(slants) + found.bit_count() > _MOST_CORNERS:
            return None
        for y, first, last in footing.spans(footing.unpacked(found)):
            for x in range(first, last + 1):
                slants.setdefault((x, y), set()).add(slant)
    return Corners(footing, slants)


def _blocks(footing: Footing) -> list[tuple[int, int, int, int]]:
    """The barred cells as rectangles: left, top, right and bottom, all included."""
    blocks: list[tuple[int, int, int, int]] = []
    tops: dict[tuple[int, int], int] = {}
    for y in range(footing.height + 1):
        first = footing.cell((0, y))
        row = footing.weights[first : first + footing.width] if y < footing.height else b""
        runs = {run.span(): tops.pop(run.span(), y) for run in _BARRED_RUN.finditer(row)}
        blocks += [(left, top, end - 1, y - 1) for (left, end), top in tops.items()]
        tops = runs
    return blocks
