"""Finding room for a base in a crowd."""

from collections.abc import Iterable
from functools import cache
from math import ceil, hypot

from ultenor_tui.core.table.bases import HAIR, Base, contact_distance
from ultenor_tui.core.table.footing import footing_of
from ultenor_tui.core.table.terrain import Point, Table

_FARTHEST = 60


def nearest_room(table: Table, wanted: Base, others: Iterable[Base]) -> Point | None:
    """The nearest spot where the base fits, on the same side of any wall as the one wanted."""
    footing = footing_of(table.rows)
    free = bytearray(footing.weights)
    for other in others:
        x, y = other.at
        for dy, half in _disc(contact_distance(wanted, other)):
            first, last = max(0, x - half), min(table.width - 1, x + half)
            if 0 <= y + dy < table.height and first <= last:
                start = footing.cell((first, y + dy))
                free[start : start + last - first + 1] = bytes(last - first + 1)
    (x, y), width, height = wanted.at, table.width, table.height
    centre, stride = footing.cell(wanted.at), footing.stride
    for dx, dy in _outwards():
        fits = 0 <= x + dx < width and 0 <= y + dy < height and free[centre + dy * stride + dx]
        if fits and not footing.walled_off(wanted.at, (x + dx, y + dy)):
            return x + dx, y + dy
    return None


@cache
def _disc(radius: float) -> list[tuple[int, int]]:
    """For each row of the cells nearer than the radius, its offset and how far it runs to either side."""
    around = range(-ceil(radius), ceil(radius) + 1)
    rows = ((dy, [dx for dx in around if hypot(dx, dy) < radius - HAIR]) for dy in around)
    return [(dy, inside[-1]) for dy, inside in rows if inside]


@cache
def _outwards() -> list[Point]:
    around = range(-_FARTHEST, _FARTHEST + 1)
    return [(-dx, dy) for _square, dx, dy in sorted((x * x + y * y, x, y) for x in around for y in around)]
