"""Straight lines between whole centimetres. A point is the centre of its cell."""

from functools import lru_cache
from math import hypot
from typing import NamedTuple

from ultenor_tui.core.table.terrain import Point


class Crossing(NamedTuple):
    """What a line passes, as offsets from its start in a grid that is laid out row after row."""

    cells: tuple[int, ...]
    """From the first to the last, both included."""
    lengths: tuple[float, ...]
    """How much of the line lies in each of them."""
    grazed: tuple[tuple[int, int], ...]
    """Wherever it goes exactly through a corner, the cell on one side and the cell on the other."""


@lru_cache(maxsize=4096)
def crossing(dx: int, dy: int, stride: int) -> Crossing:
    across, down = abs(dx), abs(dy)
    step_x, step_y = (1 if dx > 0 else -1), (stride if dy > 0 else -stride)
    # Progress is counted in whole numbers, so that corners are met exactly.
    end = 2 * (across or 1) * (down or 1)
    next_x, next_y = (down or 1) if across else end, (across or 1) if down else end
    pace_x, pace_y = 2 * next_x, 2 * next_y
    scale = hypot(dx, dy) / end
    cell = done = 0
    cells, lengths, grazed = [0], [], []
    while (border := next_x if next_x < next_y else next_y) < end:
        if next_x == next_y:
            grazed.append((cell + step_x, cell + step_y))
        if next_x == border:
            cell += step_x
            next_x += pace_x
        if next_y == border:
            cell += step_y
            next_y += pace_y
        cells.append(cell)
        lengths.append((border - done) * scale)
        done = border
    lengths.append((end - done) * scale)
    return Crossing(tuple(cells), tuple(lengths), tuple(grazed))


def cells_along(a: Point, b: Point) -> list[Point]:
    """Every cell that the line passes through, in order."""
    margin = abs(b[0] - a[0])
    stride = 2 * margin + 1
    places = (divmod(cell + margin, stride) for cell in crossing(b[0] - a[0], b[1] - a[1], stride).cells)
    return [(a[0] + x - margin, a[1] + y) for y, x in places]


def distance_to_line(point: tuple[float, float], a: tuple[float, float], b: tuple[float, float]) -> float:
    """From the point to the nearest spot between the line's two ends."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    x, y = point[0] - a[0], point[1] - a[1]
    share = min(1.0, max(0.0, (x * dx + y * dy) / (dx * dx + dy * dy or 1)))
    return hypot(x - share * dx, y - share * dy)
