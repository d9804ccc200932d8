"""A table as flat bytes, one a cell: the form in which searches are quick.

Read as one large integer, such a layer can be shifted and masked whole, which takes a moment
where a loop over a quarter of a million cells would take seconds.
"""

import re
from collections.abc import Iterable, Iterator, Mapping

from ultenor_tui.core.table.terrain import Point, Span

MARGIN = 2
"""Cells of value 0 all round the table, so that looking at a neighbour needs no bounds check."""

_MARKED = re.compile(rb"\x01+")


class Grid:
    def __init__(self, rows: tuple[str, ...]) -> None:
        self.width, self.height = len(rows[0]), len(rows)
        self.stride = self.width + 2 * MARGIN
        rim = "\0" * (MARGIN * self.stride + MARGIN)
        self._ground = (rim + ("\0" * 2 * MARGIN).join(rows) + rim).encode("ascii", "replace")
        self.size = len(self._ground)

    def cell(self, point: Point) -> int:
        return (point[1] + MARGIN) * self.stride + point[0] + MARGIN

    def point(self, cell: int) -> Point:
        y, x = divmod(cell, self.stride)
        return x - MARGIN, y - MARGIN

    def layer(self, values: Mapping[str, int]) -> bytes:
        """Each cell's value by its ground; 0 for any other ground."""
        return self._ground.translate(bytes(values.get(chr(code), 0) for code in range(256)))

    def mask(self, grounds: Iterable[str]) -> int:
        return int.from_bytes(self.layer(dict.fromkeys(grounds, 1)), "little")

    def unlike(self, other: "Grid") -> int:
        """The cells whose ground differs in another of the same size."""
        difference = int.from_bytes(self._ground, "little") ^ int.from_bytes(other._ground, "little")
        return int.from_bytes(self.unpacked(difference).translate(b"\0".ljust(256, b"\1")), "little")

    def marked(self, rows: Iterable[bytes]) -> int:
        """The mask that has these bytes for the rows of the table."""
        return int.from_bytes(bytes(2 * MARGIN).join(rows), "little") << 8 * self.cell((0, 0))

    def beside(self, mask: int, dx: int, dy: int) -> int:
        """The cells whose neighbour in that direction is in the mask."""
        offset = 8 * (dy * self.stride + dx)
        return mask >> offset if offset > 0 else mask << -offset

    def corners(self, mask: int) -> Iterator[tuple[int, int]]:
        """For each diagonal, its slant and the cells of the mask from which something else juts that way."""
        for dx, dy in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            sides = self.beside(mask, dx, 0) & self.beside(mask, 0, dy)
            yield dx * dy, mask & sides & ~self.beside(mask, dx, dy)

    def ruled(self, across: int, down: int) -> int:
        """The cells whose column and row are multiples of these."""
        row = (b"\1".ljust(across, b"\0") * self.width)[: self.width].ljust(down * self.stride, b"\0")
        cells = (row * (self.height // down + 1))[: self.height * self.stride]
        return int.from_bytes(cells, "little") << 8 * self.cell((0, 0))

    def unpacked(self, mask: int) -> bytes:
        return mask.to_bytes(self.size, "little")

    def spans(self, marks: bytes | bytearray) -> list[Span]:
        """The runs of cells marked 1, from the top left."""
        starts = ((self.point(run.start()), len(run[0])) for run in _MARKED.finditer(marks))
        return [(y, x, x + length - 1) for (x, y), length in starts]

    def region(self, marks: bytes, start: int) -> bytearray:
        """The cells marked 1 that are joined to the start by their sides."""
        left, found = bytearray(marks), bytearray(self.size)
        seeds = [start]
        while seeds:
            seed = seeds.pop()
            if not left[seed]:
                continue
            first, end = left.rfind(0, 0, seed) + 1, left.find(0, seed)
            left[first:end], found[first:end] = bytes(end - first), b"\1" * (end - first)
            for row in (-self.stride, self.stride):
                seeds += [run.start() for run in _MARKED.finditer(left, first + row, end + row)]
        return found
