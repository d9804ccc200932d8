"""Who sees what. Sight runs from centre to centre, and may brush a wall on one side but not on both."""

import re
from collections.abc import Iterable
from functools import lru_cache
from math import ceil, floor
from typing import TypeAlias

from ultenor_tui.core.table.bases import HAIR
from ultenor_tui.core.table.grid import Grid
from ultenor_tui.core.table.lines import cells_along, crossing
from ultenor_tui.core.table.terrain import COVER, DOOR, SECRET_DOOR, WALL, Point, Span, Table

OPAQUE = (WALL, DOOR, SECRET_DOOR)

_Beam: TypeAlias = tuple[float, float]
"""The lowest and the highest slope of a wedge of light."""

_PAST_DIAGONAL = 1.0001
"""Lets a beam that only brushes the diagonal keep some width, yet takes in no further cell."""
_TO_DIGITS, _FROM_DIGITS = bytes.maketrans(b"\0\1", b"01"), bytes.maketrans(b"01", b"\0\1")
_OPAQUE_RUN = re.compile(rb"\x01+")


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
    return seen_from(table, [at])


def seen_from(table: Table, eyes: Iterable[Point]) -> list[Span]:
    """All that is in the field of view of any of these points."""
    (grid, opaque), bits = _opacity(table.rows), 0
    for at in filter(table.holds, eyes):
        bits |= _lit_from(table.rows, at)
    seen = int.from_bytes(f"{bits:0{grid.size}b}".encode().translate(_FROM_DIGITS), "little")
    near = seen | seen << 8 | seen >> 8
    near |= near << 8 * grid.stride | near >> 8 * grid.stride
    return grid.spans(grid.unpacked(seen | near & int.from_bytes(opaque, "little")))


@lru_cache(maxsize=640)
def _lit_from(ground: tuple[str, ...], at: Point) -> int:
    """A bit for each cell. Most of a party stands still in any one step, so all of the largest are kept."""
    grid, opaque = _opacity(ground)
    (x, y), origin = at, grid.cell(at)
    lit = bytearray(grid.size)
    lit[origin] = 1
    columns, rows = (-x, grid.width - 1 - x), (-y, grid.height - 1 - y)
    _light_quarter(opaque, lit, origin, -grid.stride, 1, y, columns)
    _light_quarter(opaque, lit, origin, grid.stride, 1, rows[1], columns)
    _light_quarter(opaque, lit, origin, -1, grid.stride, x, rows)
    _light_quarter(opaque, lit, origin, 1, grid.stride, columns[1], rows)
    return int(lit.translate(_TO_DIGITS), 2)


@lru_cache(maxsize=4)
def _opacity(rows: tuple[str, ...]) -> tuple[Grid, bytes]:
    grid = Grid(rows)
    return grid, grid.layer(dict.fromkeys(OPAQUE, 1))


def _light_quarter(
    opaque: bytes, lit: bytearray, origin: int, ahead: int, aside: int, depths: int, sides: tuple[int, int]
) -> None:
    """Shadow casting over one quarter of the view, a rank of cells at a time."""
    left, right = (1.0 if opaque[origin + side] else _PAST_DIAGONAL for side in (-aside, aside))
    beams = [(-left, right)]
    for depth in range(1, depths + 1):
        middle = origin + depth * ahead
        narrowed = []
        for low, high in beams:
            first = max(sides[0], floor(low * depth) - 1)
            last = min(sides[1], ceil(high * depth) + 1)
            if first <= last:
                rank = opaque[middle + first * aside : middle + last * aside + 1 : aside]
                narrowed += _past_walls((low, high), rank, first, depth)
        for low, high in narrowed:
            first = max(sides[0], ceil(low * depth - HAIR))
            last = min(sides[1], floor(high * depth + HAIR))
            if first <= last:
                lit[middle + first * aside : middle + last * aside + 1 : aside] = b"\1" * (last - first + 1)
        if not (beams := narrowed):
            return


def _past_walls(beam: _Beam, rank: bytes, first: int, depth: int) -> list[_Beam]:
    low, high = beam
    beams = []
    for wall in _OPAQUE_RUN.finditer(rank):
        left, right = first + wall.start() - 0.5, first + wall.end() - 0.5
        shadow_from = left / (depth + 0.5 if left > 0 else depth - 0.5)
        shadow_to = right / (depth - 0.5 if right > 0 else depth + 0.5)
        beams.append((low, min(high, shadow_from)))
        low = max(low, shadow_to)
    return [(start, end) for start, end in (*beams, (low, high)) if start < end]
