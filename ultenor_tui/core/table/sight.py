"""Who sees what. Sight runs from centre to centre, and may brush a wall on one side but not on both."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from typing import TypeAlias

from ultenor_tui.core.table.bases import HAIR
from ultenor_tui.core.table.grid import Grid
from ultenor_tui.core.table.lines import cells_along, crossing
from ultenor_tui.core.table.terrain import COVER, DOOR, LARGEST_SIDE, SECRET_DOOR, WALL, Point, Span, Table

OPAQUE = (WALL, DOOR, SECRET_DOOR)

_Beam: TypeAlias = tuple[float, float]
"""The lowest and the highest slope of a wedge of light."""
_Ranks: TypeAlias = tuple[int, ...]
"""The rows of the table or its columns, each with a bit for each cell."""

_PAST_DIAGONAL = 1.0001
"""Lets a beam that only brushes the diagonal keep some width, yet takes in no further cell."""
_OVERRUN = LARGEST_SIDE + 4
"""How far past the edge of the table a beam can come."""
_OPAQUE_DIGITS = bytes(ord("1" if chr(code) in OPAQUE else "0") for code in range(256))
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Seen:
    """The cells that are in view. Listing them all is slow, so they are kept as a mask."""

    def __init__(self, grid: Grid, mask: int) -> None:
        self._grid, self._mask, self._marks = grid, mask, grid.unpacked(mask)

    def __contains__(self, point: Point) -> bool:
        is_on_table = 0 <= point[0] < self._grid.width and 0 <= point[1] < self._grid.height
        return is_on_table and self._marks[self._grid.cell(point)] > 0

    def spans(self) -> list[Span]:
        return self._grid.spans(self._marks)

    def where_unlike(self, rows: tuple[str, ...], others: tuple[str, ...]) -> list[Span]:
        """Those that differ between two pictures of the table."""
        return self._grid.spans(self._grid.unpacked(self._mask & Grid(rows).unlike(Grid(others))))


def sees(table: Table, a: Point, b: Point) -> bool:
    if not (table.holds(a) and table.holds(b)):
        return False
    grid, opaque = _opacity(table.rows)
    start = grid.cell(a)
    line = crossing(b[0] - a[0], b[1] - a[1], grid.stride)
    if any(opaque[start + cell] for cell in line.cells[1:-1]):
        return False
    return not all(any(opaque[start + corner[side]] for corner in line.grazed) for side in (0, 1))


def has_cover(table: Table, a: Point, b: Point) -> bool:
    """Whether B has cover from A. The cell on which A stands is not in A's way."""
    return any(table.holds(cell) and table.ground(cell) == COVER for cell in cells_along(a, b)[1:])


def field_of_view(table: Table, at: Point) -> list[Span]:
    """Exactly the open cells that `sees` allows, and the walls and doors next to them."""
    return seen_from(table, [at]).spans()


def seen_from(table: Table, eyes: Iterable[Point]) -> Seen:
    """All that is in the field of view of any of these points."""
    (grid, opaque), (rows, columns) = _opacity(table.rows), _screens(table.rows)
    by_rows = by_columns = 0
    for x, y in filter(table.holds, eyes):
        by_rows |= _lit_both_ways(rows, table.width, x, y)
        by_columns |= _lit_both_ways(columns, table.height, y, x)
    down = b"".join(_unpacked(by_columns, table.width, table.height))
    turned = [down[y :: table.height] for y in range(table.height)]
    seen = grid.marked(_unpacked(by_rows, table.height, table.width)) | grid.marked(turned)
    near = seen | seen << 8 | seen >> 8
    near |= near << 8 * grid.stride | near >> 8 * grid.stride
    return Seen(grid, seen | near & int.from_bytes(opaque, "little"))


@lru_cache(maxsize=4)
def _opacity(rows: tuple[str, ...]) -> tuple[Grid, bytes]:
    grid = Grid(rows)
    return grid, grid.layer(dict.fromkeys(OPAQUE, 1))


@lru_cache(maxsize=4)
def _screens(rows: tuple[str, ...]) -> tuple[_Ranks, _Ranks]:
    """What blocks sight, by rows and by columns. Other ground may change without any view being lost."""
    cells, width = "".join(rows).encode("ascii", "replace").translate(_OPAQUE_DIGITS), len(rows[0])
    return (
        tuple(int(cells[first : first + width][::-1], 2) for first in range(0, len(cells), width)),
        tuple(int(cells[x::width][::-1], 2) for x in range(width)),
    )


def _lit_both_ways(walls: _Ranks, length: int, middle: int, own: int) -> int:
    """A bit for each cell of two opposite quarters. The eye is at `middle` in its `own` rank."""
    behind = _lit_quarter(walls[own::-1], length, middle, -1)
    return behind | _lit_quarter(walls[own:], length, middle, 1) << own * 8 * ceil(length / 8)


@lru_cache(maxsize=4 * 560)
def _lit_quarter(walls: _Ranks, length: int, middle: int, way: int) -> int:
    """Most of a party stands still in any one step, and a new wall lies behind half of their quarters."""
    left, right = (
        1.0 if side >= 0 and walls[0] >> side & 1 else _PAST_DIAGONAL for side in (middle - 1, middle + 1)
    )
    lit, size = _cast(walls, length, middle, (-left, right)), ceil(length / 8)
    lit[0] = 1 << middle
    return int.from_bytes(b"".join([rank.to_bytes(size, "little") for rank in lit[::way]]), "little")


def _unpacked(bits: int, count: int, length: int) -> list[bytes]:
    """From a bit for each cell to a byte, rank by rank."""
    padded = 8 * ceil(length / 8)
    cells = f"{bits:0{count * padded}b}"[::-1].encode().translate(_FROM_DIGITS)
    return [cells[first : first + length] for first in range(0, len(cells), padded)]


def _cast(walls: _Ranks, length: int, middle: int, whole: _Beam) -> list[int]:
    """Shadow casting: the lit cells of each rank. Most of a beam's ranks have no wall, and cost little."""
    lit, below, beams = [0] * len(walls), _bits_below(length), [(*whole, 1)]
    start, stop = _OVERRUN + middle + 1 - HAIR, _OVERRUN + middle + 1 + HAIR
    while beams:
        low, high, nearest = beams.pop()
        for depth in range(nearest, len(walls)):
            first, end = int(start + low * depth), int(stop + high * depth)
            if near := walls[depth] & (below[end + 1] ^ below[first - 1]):
                narrowed = _past_walls((low, high), near, middle, depth)
                if not narrowed:
                    break
                for low, high in narrowed:
                    first, end = int(start + low * depth), int(stop + high * depth)
                    lit[depth] |= below[end] ^ below[first]
                beams += [(*each, depth + 1) for each in narrowed[:-1]]
            elif first < end:
                if not (cells := below[end] ^ below[first]):
                    break
                lit[depth] |= cells
    return lit


@lru_cache(maxsize=4)
def _bits_below(length: int) -> list[int]:
    """For each place along a rank, counted from `_OVERRUN` before it, the cells that come earlier."""
    return [(1 << min(max(0, cell), length)) - 1 for cell in range(-_OVERRUN, length + _OVERRUN)]


def _past_walls(beam: _Beam, walls: int, middle: int, depth: int) -> list[_Beam]:
    low, high = beam
    beams = []
    while walls:
        # Adding its lowest bit to a run of bits clears the run, and sets the bit after it.
        carried = walls + (lowest := walls & -walls)
        left, right = lowest.bit_length() - middle - 1.5, (carried & -carried).bit_length() - middle - 1.5
        walls &= carried
        shadow_from = left / (depth + 0.5 if left > 0 else depth - 0.5)
        shadow_to = right / (depth - 0.5 if right > 0 else depth + 0.5)
        if low < shadow_from and low < high:
            beams.append((low, high if high < shadow_from else shadow_from))
        if shadow_to > low:
            low = shadow_to
    return [*beams, (low, high)] if low < high else beams
