"""Universal VTT (.dd2vtt, .uvtt, .df2vtt): JSON whose walls are thin lines, measured in squares."""

from itertools import pairwise, product
from math import hypot
from typing import Annotated

import msgspec

from ultenor_tui.commands.verbs.table.maps import (
    LIGHTS,
    LOST_DOORS,
    LOST_WALLS,
    NO_WALLS,
    OPEN_PORTALS,
    PICTURE,
    ImportedMap,
)
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.table.shapes import line_cells
from ultenor_tui.core.table.terrain import DOOR, FLOOR, OPEN_DOOR, WALL, Point, Table
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.exchange.maps.scaling import table_size

MOST_WALL_PIECES = 200_000
MOST_WALL_CM = 1_000_000
_RIM = 0.01
"""A wall on the very border of the map, give or take this many centimetres, belongs to it."""
_ON_THE_LINE = 0.25
"""A door whose ends are within this many squares of a wall's line is drawn over that wall."""

_Squares = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]


class _Spot(msgspec.Struct, frozen=True, gc=False):
    x: _Squares
    y: _Squares


class _Resolution(msgspec.Struct):
    map_size: _Spot
    map_origin: _Spot = _Spot(0, 0)


class _Portal(msgspec.Struct):
    bounds: list[_Spot] = []
    closed: bool = True


class _File(msgspec.Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Spot]] | None = None
    objects_line_of_sight: list[list[_Spot]] | None = None
    portals: list[_Portal] | None = None
    lights: list[msgspec.Raw] | None = None
    image: msgspec.Raw = msgspec.Raw()


class _Sheet:
    """The table while it is being drawn."""

    def __init__(self, resolution: _Resolution, square_cm: int) -> None:
        if min(resolution.map_size.x, resolution.map_size.y) <= 0:
            raise Malformed(_("The map's size must be more than zero."))
        self._size = table_size(resolution.map_size.x, resolution.map_size.y, square_cm)
        self._origin, self._scale = resolution.map_origin, square_cm
        self._ink = MOST_WALL_CM
        self._walls: dict[Point, tuple[_Spot, _Spot]] = {}
        self.rows = [[FLOOR] * self._size[0] for _row in range(self._size[1])]

    def wall(self, a: _Spot, b: _Spot) -> bool:
        cells = self._cells(a, b)
        self._walls |= dict.fromkeys(cells, (a, b))
        return self._paint(cells, WALL)

    def door(self, portal: _Portal) -> bool:
        cells = self._cells(portal.bounds[0], portal.bounds[-1]) if len(portal.bounds) > 1 else []
        # A door shares its end cells with its posts. They stay wall, unless the door would be too narrow.
        for _end in range(2):
            if len(cells) > 1 and self.rows[cells[-1][1]][cells[-1][0]] == WALL:
                (x1, y1), (x2, y2) = cells[0], cells[-2]
                if max(abs(x2 - x1), abs(y2 - y1)) >= 2:
                    cells.pop()
            cells.reverse()
        return self._paint(cells + self._wall_under(portal, cells), DOOR if portal.closed else OPEN_DOOR)

    def _wall_under(self, portal: _Portal, cells: list[Point]) -> list[Point]:
        """A wall that runs on under a door may fall on the cells next to the door's, and would block it."""
        if not cells:
            return []
        (x1, y1), (x2, y2) = cells[0], cells[-1]
        near = {(x + dx, y + dy) for x, y in cells for dx, dy in product((-1, 0, 1), repeat=2)}
        return [
            (x, y)
            for x, y in near & self._walls.keys()
            if 0 <= (x - x1) * (x2 - x1) + (y - y1) * (y2 - y1) <= (x2 - x1) ** 2 + (y2 - y1) ** 2 > 0
            and all(_is_on_line(end, *self._walls[x, y]) for end in (portal.bounds[0], portal.bounds[-1]))
        ]

    def _paint(self, cells: list[Point], ground: str) -> bool:
        self._ink -= len(cells)
        if self._ink < 0:
            raise _too_many_walls()
        for x, y in cells:
            self.rows[y][x] = ground
        return bool(cells)

    def _cells(self, a: _Spot, b: _Spot) -> list[Point]:
        """Of the part of the line that is on the map."""
        starts = ((a.x - self._origin.x) * self._scale, (a.y - self._origin.y) * self._scale)
        axes = list(
            zip(starts, ((b.x - a.x) * self._scale, (b.y - a.y) * self._scale), self._size, strict=True)
        )
        enter, leave = 0.0, 1.0
        for start, run, size in axes:
            if run:
                low, high = sorted(((-_RIM - start) / run, (size + _RIM - start) / run))
                enter, leave = max(enter, low), min(leave, high)
            elif not -_RIM <= start <= size + _RIM:
                return []
        if enter > leave:
            return []

        def cell(share: float) -> Point:
            x, y = (min(size - 1, max(0, int(start + run * share + _RIM))) for start, run, size in axes)
            return x, y

        return line_cells(*sorted((cell(enter), cell(leave))))


def _is_on_line(spot: _Spot, a: _Spot, b: _Spot) -> bool:
    across, down = b.x - a.x, b.y - a.y
    return abs((spot.x - a.x) * down - (spot.y - a.y) * across) < _ON_THE_LINE * hypot(across, down)


def read_universal_vtt(text: str, square_cm: int) -> ImportedMap:
    try:
        file = msgspec.json.decode(text, type=_File, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Malformed(_("This is not a sound Universal VTT map ({cause}).", cause=str(error))) from None
    sheet = _Sheet(file.resolution, square_cm)
    outlines, portals = (file.line_of_sight or []) + (file.objects_line_of_sight or []), file.portals or []
    if sum(len(outline) - 1 for outline in outlines if outline) + len(portals) > MOST_WALL_PIECES:
        raise _too_many_walls()
    lost_walls = sum(not sheet.wall(a, b) for outline in outlines for a, b in pairwise(outline))
    doors = [portal for portal in portals if sheet.door(portal)]
    table = Table(tuple("".join(row) for row in sheet.rows))
    told = _dropped(file, lost_walls, len(portals) - len(doors))
    left_open = sum(not portal.closed for portal in doors)
    return ImportedMap(table, (*told, OPEN_PORTALS(count=left_open)) if left_open else told)


def _too_many_walls() -> Malformed:
    return Malformed(
        _(
            "The map has too many walls: the limit is {pieces} pieces and {metres} m in all.",
            pieces=MOST_WALL_PIECES,
            metres=MOST_WALL_CM // 100,
        )
    )


def _dropped(file: _File, walls: int, doors: int) -> tuple[Text, ...]:
    counted = ((LOST_WALLS, walls), (LOST_DOORS, doors), (LIGHTS, len(file.lights or ())))
    dropped = [phrase(count=count) for phrase, count in counted if count]
    if len(file.image) > len("null"):
        dropped.append(PICTURE())
    if not (file.line_of_sight or file.objects_line_of_sight):
        dropped.append(NO_WALLS())
    return tuple(dropped)
