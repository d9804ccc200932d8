"""Which part of the table is in the pane, and how large. A cell is two columns, so that circles are round."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TypeAlias

from ultenor_tui.core.table.terrain import Point, Table

Spot: TypeAlias = tuple[int, int]
"""A column and a row of the pane."""

ZOOMS = (1, 2, 5, 10)
_MARGIN = 1
"""Cells kept between what is followed and the edge of the pane."""


class Camera(NamedTuple):
    scale: int = 2
    """Centimetres to a cell."""
    columns: int = 40
    rows: int = 12
    left: int = 0
    top: int = 0

    def spot(self, point: Point) -> Spot:
        return point[0] * 2 // self.scale - self.left, point[1] // self.scale - self.top

    def shows(self, spot: Spot) -> bool:
        return 0 <= spot[0] < self.columns and 0 <= spot[1] < self.rows

    def middle(self, table: Table) -> Point:
        columns, rows = self.extent(table)
        column, row = self.left + min(columns, self.columns) // 2, self.top + min(rows, self.rows) // 2
        return clamped(table, (column // 2 * self.scale, row * self.scale))

    def extent(self, table: Table) -> tuple[int, int]:
        """The columns and rows that the whole table takes."""
        return cell_count(table.width, self.scale / 2), cell_count(table.height, self.scale)

    def fitting(self, width: float, height: float) -> int:
        """The finest scale at which so many centimetres fit."""
        return max(1, ceil(2 * width / max(2, self.columns)), ceil(height / max(1, self.rows)))

    def showing(self, table: Table, points: Sequence[Point], afresh: bool = False) -> "Camera":
        """With the first point in sight, and as many of the rest as can be.

        It leaps rather than creeps, since every scroll resends the whole pane.
        """
        columns, rows = self.extent(table)
        xs, ys = [x * 2 // self.scale for x, _y in points], [y // self.scale for _x, y in points]
        left = _offset(None if afresh else self.left, xs, self.columns, columns, 2 * _MARGIN)
        # Scrolling by whole cells leaves the floor's dots where they were, so they need not be sent again.
        left += left % 2
        return self._replace(
            left=left, top=_offset(None if afresh else self.top, ys, self.rows, rows, _MARGIN)
        )


def cell_count(length: int, cell_size: float) -> int:
    return ceil(length / cell_size) if cell_size < 1 else int((length - 1) / cell_size) + 1


def clamped(table: Table, point: Point) -> Point:
    return max(0, min(table.width - 1, point[0])), max(0, min(table.height - 1, point[1]))


def _offset(present: int | None, wanted: list[int], room: int, total: int, margin: int) -> int:
    first, last = min(wanted), max(wanted)
    margin = min(margin, (room - 1) // 2)
    if present is None or first < present + margin or last >= present + room - margin:
        present = (first + last + 1 - room) // 2
    present = min(max(present, wanted[0] + margin + 1 - room), wanted[0] - margin)
    return max(0, min(present, total - room))
