"""The table as it is drawn: ground, shading, labels, and the lines laid over them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import groupby, pairwise
from typing import NamedTuple

from ultenor_tui.core.table.sight import OPAQUE
from ultenor_tui.core.table.terrain import DOORS, FLOOR, Point, Span, Table
from ultenor_tui.core.text.spelling import shorten
from ultenor_tui.ui.table.camera import Camera, Spot
from ultenor_tui.ui.table.ground import LOOKS, samples, scaled_ground
from ultenor_tui.ui.text.lines import Line, clipped, plain, text_width

SHADES = {"reach": "..", "reach-far": ", ", "area": "% "}
"""What floor looks like under each ink of shading, so that colour is not all that tells."""
PATH = "*"
_SOLID = (*OPAQUE, *DOORS)
_LONGEST_LABEL = 24


class Shade(NamedTuple):
    spans: Sequence[Span]
    ink: str


class Picture:
    """A mark and an ink for each column and row of the pane. Whatever falls outside it is dropped."""

    def __init__(self, table: Table, camera: Camera) -> None:
        self.characters = [[" "] * camera.columns for _row in range(camera.rows)]
        self.inks = [[""] * camera.columns for _row in range(camera.rows)]
        self.table, self.camera = table, camera
        self.taken: dict[Spot, int] = {}
        """Whose token is drawn on each spot that has one."""
        rows = scaled_ground(table.rows, camera.scale)[camera.top : camera.top + camera.rows]
        self._ground = [row[camera.left : camera.left + camera.columns] for row in rows]
        for y, row in enumerate(self._ground):
            looks = [LOOKS.get(ground, LOOKS[FLOOR]) for ground in row]
            marks = [
                " " if mark == "." and x % 2 else mark for x, (mark, _ink) in enumerate(looks, camera.left)
            ]
            self.characters[y][: len(row)] = marks
            self.inks[y][: len(row)] = [ink for _mark, ink in looks]

    def copy(self) -> "Picture":
        twin = copy(self)
        twin.characters, twin.inks = [[*row] for row in self.characters], [[*row] for row in self.inks]
        return twin

    def write(self, x: int, y: int, text: str, ink: str) -> None:
        for character in text:
            # A wide character takes the next column too.
            for mark in (character, "")[: text_width(character)]:
                if self.camera.shows((x, y)):
                    self.characters[y][x], self.inks[y][x] = mark, ink
                x += 1

    def line(self, y: int) -> Line:
        line, x = [], 0
        for ink, cells in groupby(self.inks[y]):
            line.append(("".join(self.characters[y][x : (x := x + len(list(cells)))]), ink))
        return line

    def is_open(self, spot: Spot) -> bool:
        """Whether something may be drawn there without hiding a wall, a door or a token."""
        x, y = spot
        on_table = 0 <= y < len(self._ground) and 0 <= x < len(self._ground[y])
        return on_table and self._ground[y][x] not in _SOLID and spot not in self.taken

    def clear_floor(self, spot: Spot) -> None:
        """Rubs out the dot there, if it is bare floor."""
        x, y = spot
        if self.camera.shows(spot) and self.inks[y][x] == LOOKS[FLOOR][1]:
            self.characters[y][x] = " "

    def shade(self, shade: Shade) -> None:
        camera, floor_marks = self.camera, SHADES[shade.ink]
        columns, rows = samples(self.table.width, camera.scale / 2), samples(self.table.height, camera.scale)
        for y, first, last in shade.spans:
            row = y // camera.scale - camera.top
            if not 0 <= row < len(self._ground) or rows[row + camera.top] != y:
                continue
            grounds, marks, inks = self._ground[row], self.characters[row], self.inks[row]
            start, end = bisect_left(columns, first) - camera.left, bisect_right(columns, last) - camera.left
            for x in range(max(0, start), min(len(grounds), end)):
                if grounds[x] == FLOOR:
                    marks[x], inks[x] = floor_marks[(x + camera.left) % 2], f"dim {shade.ink}"
                elif grounds[x] not in OPAQUE:
                    inks[x] = f"{LOOKS[grounds[x]][1]} {shade.ink}"

    def write_captions(self) -> None:
        """Each is cut to the open ground round its point, so that none hides a wall."""
        for caption in self.table.captions:
            x, y = self.camera.spot(caption.at)
            if not self.camera.shows((x, y)):
                continue
            first, end, wanted = x, x + 1, min(_LONGEST_LABEL, text_width(caption.text))
            while end - first < wanted and self.is_open((end, y)):
                end += 1
            while end - first < wanted and self.is_open((first - 1, y)):
                first -= 1
            # Cut to its initial, a word would pass for a token.
            text = shorten(caption.text, end - first) if end - first > 1 or wanted == 1 else "…"
            self.write(
                first, y, plain(clipped([(text, "")], end - first)), "note" if caption.secret else "speech"
            )

    def trace(self, points: Sequence[Point], ink: str, mark: str = PATH) -> None:
        """A dotted line through the points, over open ground only."""
        spots = [spot for leg in pairwise(map(self.camera.spot, points)) for spot in _dots(*leg)]
        for x, y in filter(self.is_open, spots):
            self.write(x, y, mark, f"{self.inks[y][x]} {ink}")

    def sketch(self, ground: str, spans: Iterable[Span]) -> None:
        """Ground that is about to be drawn."""
        for y, first, last in spans:
            (start, row), (end, _row) = self.camera.spot((first, y)), self.camera.spot((last, y))
            self.write(
                start, row, LOOKS[ground][0] * (end - start + 1 + (self.camera.scale == 1)), "selected path"
            )


def _dots(a: Spot, b: Spot) -> list[Spot]:
    across, down = b[0] - a[0], b[1] - a[1]
    count = max(1, abs(across) // 2, abs(down))
    return [(a[0] + round(across * n / count), a[1] + round(down * n / count)) for n in range(count + 1)]
