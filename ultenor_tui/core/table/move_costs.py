"""Where the centre of a base may go, and what each centimetre costs.

A base squeezes, so only its centre is kept out of walls. Openings under 2 cm are plugged here,
once for each terrain, and searches then treat the mover as a point.
"""

from functools import lru_cache
from itertools import product
from math import hypot, inf
from typing import TypeAlias

from ultenor_tui.core.table.grid import Grid
from ultenor_tui.core.table.lines import crossing
from ultenor_tui.core.table.terrain import COVER, FLOOR, OPEN_DOOR, ROUGH, WATER, Point
from ultenor_tui.core.table.work import charge

EASY = (FLOOR, COVER, OPEN_DOOR)
SLOW = (ROUGH, WATER)

STRIDES = tuple((dx, dy) for dy in range(-2, 3) for dx in range(-2, 3) if dx * dx + dy * dy in (1, 2, 5))
"""A king's moves and a knight's: on open ground, some mix of them is within 2.8% of any line."""

TICKS = 10_000
"""Searches count whole ticks to the centimetre, so that equal ways tie exactly."""

_SHORT_LINE = 20
"""The cells that such a line crosses are soon all in the cache."""

Step: TypeAlias = tuple[int, int]
"""The offset of the cell that it leads to, and its cost in ticks."""
Circle: TypeAlias = tuple[Point, float]
"""Its centre and its radius."""


class Footing(Grid):
    def __init__(self, rows: tuple[str, ...], circles: tuple[Circle, ...] = ()) -> None:
        """The cells that lie wholly within a circle are barred too."""
        super().__init__(rows)
        self.open_cells = _roomy(self.mask(EASY + SLOW), 8, 8 * self.stride) & ~self._within(circles)
        self.easy_cells = self.open_cells & ~self.mask(SLOW)
        self._roomy = self.unpacked(self.open_cells)
        self.weights = self.unpacked(2 * self.open_cells - self.easy_cells)
        """For each cell 0 if it is barred, else the cost of a centimetre."""
        self._steps: dict[bytes, tuple[Step, ...]] = {}
        self._region = bytearray(self.size)
        self.known_steps: list[tuple[Step, ...] | None] = [None] * self.size
        """What `steps` has answered for each cell, kept for the next search of the same terrain."""
        self._known_line_cost = lru_cache(maxsize=4096)(self.measure)
        """Kept, since a horde takes the same legs."""

    def bears(self, point: Point) -> bool:
        return (
            0 <= point[0] < self.width and 0 <= point[1] < self.height and self.weights[self.cell(point)] > 0
        )

    def line_cost(self, a: Point, b: Point) -> float:
        """Infinite if it is barred. Each cell charges for the length within it, so parts add up exactly."""
        return self._known_line_cost(a, b)

    def measure(self, a: Point, b: Point) -> float:
        """As `line_cost`, for a line that is not worth keeping."""
        dx, dy = b[0] - a[0], b[1] - a[1]
        charge(3 + (abs(dx) + abs(dy)) / (2 if max(abs(dx), abs(dy)) > _SHORT_LINE else 8))
        return self._cost_from(self.cell(a), dx, dy)

    def steps(self, cell: int) -> tuple[Step, ...]:
        """The strides that lead away from the cell. Most cells look alike, so they share the answer."""
        charge(3)
        weights, row = self.weights, self.stride
        first, end = cell - 2, cell + 3
        surroundings = (
            weights[first - 2 * row : end - 2 * row]
            + weights[first - row : end - row]
            + weights[first:end]
            + weights[first + row : end + row]
            + weights[first + 2 * row : end + 2 * row]
        )
        steps = self._steps.get(surroundings)
        if steps is None:
            charge(100)
            costs = ((dy * row + dx, self._cost_from(cell, dx, dy)) for dx, dy in STRIDES)
            steps = tuple((offset, int(cost * TICKS) + 1) for offset, cost in costs if cost < inf)
            self._steps[surroundings] = steps
        self.known_steps[cell] = steps
        return steps

    def walled_off(self, a: Point, b: Point) -> bool:
        """Whether the terrain alone parts the two: far quicker to learn than by a search that fails."""
        if not self.bears(a):
            return False
        if not (region := self._region)[self.cell(a)]:
            self._region = region = self.region(self._roomy, self.cell(a))
        return not region[self.cell(b)]

    def _within(self, circles: tuple[Circle, ...]) -> int:
        covered = bytearray(self.size)
        for (x, y), radius in circles:
            around = range(-int(radius), int(radius) + 1)
            for dx, dy in product(around, around):
                if (
                    hypot(abs(dx) + 0.5, abs(dy) + 0.5) < radius
                    and 0 <= x + dx < self.width
                    and 0 <= y + dy < self.height
                ):
                    covered[self.cell((x + dx, y + dy))] = 1
        return int.from_bytes(covered, "little")

    def _cost_from(self, start: int, dx: int, dy: int) -> float:
        weights = self.weights
        cells, lengths, grazed = crossing(dx, dy, self.stride)
        cost = 0.0
        for cell, length in zip(cells, lengths, strict=True):
            weight = weights[start + cell]
            # One who was put down in a wall, or had a door shut on them, may step out of it.
            if not weight and cell:
                return inf
            cost += length * (weight or 1)
        for one, other in grazed:
            if not (weights[start + one] and weights[start + other]):
                return inf
        return cost


@lru_cache(maxsize=4)
def footing_of(rows: tuple[str, ...]) -> Footing:
    return Footing(rows)


@lru_cache(maxsize=4)
def footing_among(rows: tuple[str, ...], circles: tuple[Circle, ...]) -> Footing:
    """Kept apart, so that bases on the move do not push the bare terrain out of its cache."""
    charge(len(rows) * len(rows[0]) / 30 + 15 * len(circles))
    return Footing(rows, circles)


def _roomy(open_cells: int, right: int, down: int) -> int:
    """The open cells that are not in an opening under 2 cm. `right` and `down` shift by one cell."""
    pairs = open_cells & open_cells >> right
    # Each of these marks the cells from which an open 2 × 2 square extends that way.
    south_east = pairs & pairs >> down
    south_west, north_east = south_east << right, south_east << down
    north_west = north_east << right
    falling, rising = south_east | north_west, south_west | north_east
    roomy = falling | rising
    # A neck: two squares that meet in one cell, or side by side with no square across the seam.
    necks = (south_east & north_west & ~rising) | (south_west & north_east & ~falling)
    seams_east = roomy & roomy >> right & ~(south_east | north_east)
    seams_south = roomy & roomy >> down & ~(south_east | south_west)
    return roomy & ~(necks | seams_east | seams_east << right | seams_south | seams_south << down)
