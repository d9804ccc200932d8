"""What the narrator draws, as spans for `Table.painted`. Whatever falls off the table is left out."""

from collections.abc import Container, Iterable
from itertools import groupby, pairwise
from math import dist

from msgspec.structs import replace

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.table.grid import Grid
from ultenor_tui.core.table.terrain import FLOOR, LARGEST_SIDE, Point, Span, Table
from ultenor_tui.core.text.words import _


def rectangle(table: Table, a: Point, b: Point) -> list[Span]:
    """Both corners are included."""
    left, right = max(0, min(a[0], b[0])), min(table.width - 1, max(a[0], b[0]))
    top, bottom = max(0, min(a[1], b[1])), min(table.height - 1, max(a[1], b[1]))
    return [(y, left, right) for y in range(top, bottom + 1) if left <= right]


def outline(table: Table, a: Point, b: Point) -> list[Span]:
    sides = pairwise((a, (b[0], a[1]), b, (a[0], b[1]), a))
    spans = (span for side in sides for span in rectangle(table, *side))
    return spans_of((x, y) for y, first, last in spans for x in range(first, last + 1))


def line(table: Table, a: Point, b: Point) -> list[Span]:
    return spans_of(filter(table.holds, line_cells(*sorted((a, b)))))


def line_cells(a: Point, b: Point) -> list[Point]:
    """Cells from A to B that all share a side with the next, so that as a wall they leave no joint."""
    (x, y), across, down = a, abs(b[0] - a[0]), abs(b[1] - a[1])
    cells = [a]
    for _step in range(across + down):
        if (2 * abs(x - a[0]) + 1) * down < (2 * abs(y - a[1]) + 1) * across:
            x += 1 if b[0] > a[0] else -1
        else:
            y += 1 if b[1] > a[1] else -1
        cells.append((x, y))
    return cells


def flood_fill(table: Table, at: Point) -> list[Span]:
    """The ground of one kind that is joined to this point; it does not leak through a diagonal joint."""
    if not table.holds(at):
        return []
    grid = Grid(table.rows)
    return grid.spans(grid.region(grid.layer({table.ground(at): 1}), grid.cell(at)))


def nearest_of(table: Table, grounds: Container[str], at: Point, within: int) -> Point | None:
    cells = (
        (x, y)
        for y in range(at[1] - within, at[1] + within + 1)
        for x in range(at[0] - within, at[0] + within + 1)
    )
    found = [cell for cell in cells if table.holds(cell) and table.ground(cell) in grounds]
    return min(found, key=lambda cell: dist(cell, at), default=None)


def spans_of(points: Iterable[Point]) -> list[Span]:
    ordered = enumerate(sorted({(y, x) for x, y in points}))
    runs = (list(run) for _key, run in groupby(ordered, lambda item: (item[1][0], item[1][1] - item[0])))
    return [(*run[0][1], run[-1][1][1]) for run in runs]


def resized(table: Table, width: int, height: int, ground: str = FLOOR) -> Table:
    """Grown with that ground, or cut, at the right and the bottom."""
    if not (0 < width <= LARGEST_SIDE and 0 < height <= LARGEST_SIDE):
        raise Malformed(_("Each side of the table is from 1 to {most} cm.", most=LARGEST_SIDE))
    rows = tuple(row[:width].ljust(width, ground) for row in table.rows[:height])
    bare = Table(rows + (ground * width,) * (height - len(rows)))
    return replace(bare, captions=tuple(caption for caption in table.captions if bare.holds(caption.at)))
