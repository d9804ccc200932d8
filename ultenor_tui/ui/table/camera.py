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

    def point(self, spot: Spot) -> Point:
        """The first whole centimetre that is drawn there, or else the last one before it."""
        across = (spot[0] + self.left) * self.scale
        return across // 2 if self.scale == 1 else ceil(across / 2), (spot[1] + self.top) * self.scale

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

    def can_hold(self, points: Sequence[Point]) -> bool:
        """Whether some scroll would show them all."""
        (left, top), (right, bottom) = map(self.spot, _corners(points or [(0, 0)]))
        return right - left < self.columns - 1 and bottom - top < self.rows

    def showing(self, table: Table, points: Sequence[Point], afresh: bool = False) -> "Camera":
        """With the first point in sight, and then each of the rest that still fits.

        It leaps rather than creeps, since every scroll resends the whole pane.
        """
        held = _corners(points)
        if not self.can_hold(held):
            held = _corners(points[:1])
            for point in points[1:]:
                if self.can_hold(wider := _corners([*held, point])):
                    held = wider
        xs, ys = zip(*((x * 2 // self.scale, y // self.scale) for x, y in held), strict=True)
        left = _offset(None if afresh else self.left, xs, self.columns, 2 * _MARGIN)
        return self._scrolled(table, left, _offset(None if afresh else self.top, ys, self.rows, _MARGIN))

    def paged(self, table: Table, cursor: Point) -> "Camera":
        """Still until the cursor leaves the pane, and then with most of the pane ahead of it."""
        column, row = self.spot(cursor)
        return self._scrolled(
            table, self.left + _page(column, self.columns), self.top + _page(row, self.rows)
        )

    def panned(self, table: Table, across: int, down: int) -> "Camera":
        """By so many cells."""
        return self._scrolled(table, self.left + 2 * across, self.top + down)

    def _scrolled(self, table: Table, left: int, top: int) -> "Camera":
        columns, rows = self.extent(table)
        left, top = max(0, min(left, columns - self.columns)), max(0, min(top, rows - self.rows))
        # Scrolling by whole cells leaves the floor's dots where they were, so they need not be sent again.
        return self._replace(left=left + left % 2, top=top)


def _corners(points: Sequence[Point]) -> tuple[Point, Point]:
    xs, ys = zip(*points, strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def cell_count(length: int, cell_size: float) -> int:
    return ceil(length / cell_size) if cell_size < 1 else int((length - 1) / cell_size) + 1


def clamped(table: Table, point: Point) -> Point:
    return max(0, min(table.width - 1, point[0])), max(0, min(table.height - 1, point[1]))


def _offset(present: int | None, wanted: Sequence[int], room: int, margin: int) -> int:
    first, last = min(wanted), max(wanted)
    margin = min(margin, (room - 1 - (last - first)) // 2)
    if present is None or first < present + margin or last >= present + room - margin:
        return (first + last + 1 - room) // 2
    return present


def _page(place: int, room: int) -> int:
    behind = room // 4
    if place >= room:
        return place - behind
    return place + 1 + behind - room if place < 0 else 0
