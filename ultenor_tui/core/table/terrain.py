"""The ground, one character for each square centimetre."""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec.structs import replace

from ultenor_tui.core.text.words import Record

Point: TypeAlias = tuple[int, int]
Span: TypeAlias = tuple[int, int, int]
"""Part of a row: its y, its first x and its last x."""

FLOOR = "."
WALL = "#"
ROUGH = ":"
COVER = '"'
WATER = "~"
DOOR = "+"
OPEN_DOOR = "/"
SECRET_DOOR = "S"
UNKNOWN = " "
"""Ground that the players have not seen."""

DOORS = (DOOR, OPEN_DOOR, SECRET_DOOR)
LARGEST_SIDE = 500


class Caption(Record, frozen=True):
    at: Point
    text: str
    secret: bool = False


class Table(Record, frozen=True):
    rows: tuple[str, ...]
    captions: tuple[Caption, ...] = ()

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] < self.width and 0 <= point[1] < self.height

    def ground(self, point: Point) -> str:
        return self.rows[point[1]][point[0]]

    def painted(self, ground: str, spans: Iterable[Span]) -> "Table":
        """A table that shares every untouched row with this one."""
        rows = list(self.rows)
        for y, first, last in spans:
            rows[y] = rows[y][:first] + ground * (last - first + 1) + rows[y][last + 1 :]
        return replace(self, rows=tuple(rows))


def blank_table(width: int = 120, height: int = 90, ground: str = FLOOR) -> Table:
    return Table((ground * width,) * height)
