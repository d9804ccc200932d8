"""A map drawn in plain text, a character to a square. Spaces are floor, and words become labels."""

import re
from collections import Counter
from textwrap import dedent

from ultenor_tui.commands.verbs.table.maps import ImportedMap
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.table.terrain import (
    COVER,
    DOOR,
    FLOOR,
    OPEN_DOOR,
    ROUGH,
    SECRET_DOOR,
    WALL,
    WATER,
    Point,
    Table,
)
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.maps.scaling import left_over, listed, scaled, table_size

_BOXES_AND_BLOCKS = "".join(map(chr, range(0x2500, 0x25A1)))
_GROUNDS = {
    **dict.fromkeys("#|-–—_=" + _BOXES_AND_BLOCKS, WALL),
    **dict.fromkeys(". ·", FLOOR),
    **dict.fromkeys('"“”', COVER),
    **dict.fromkeys("~≈", WATER),
    **{ground: ground for ground in (ROUGH, DOOR, OPEN_DOOR)},
}
_LABEL = re.compile(r"[^\W_]+(?:['’-][^\W_]+| [^\W_]{2,})*|[<>@]")
_LETTERS = {"S": SECRET_DOOR, "D": DOOR}
"""Alone or repeated, these are ground rather than a word."""
_LEVEL = frozenset("-–—_=")
_SPACE = re.compile(r"[^\S\n]")


def is_drawing(text: str) -> bool:
    lines = _picture(text[:100_000])[0]
    marks = "".join(lines).replace(" ", "")
    return len(lines) > 1 and _ground_count(marks) * 3 >= len(marks) * 2


def drawing_to_table(text: str, cell_cm: int) -> Table:
    """For a drawing within another file, where a mark that means nothing is a slip to be told of."""
    table = read_drawing(text, cell_cm).table
    if unknown := _unknown_marks(_picture(text)[0]):
        raise Malformed(_("The drawing has marks that mean nothing: {marks}", marks=listed(unknown)))
    return table


def read_drawing(text: str, square_cm: int) -> ImportedMap:
    lines, notes = _picture(text)
    if not lines:
        raise Malformed(_("The drawing has no walls or floor in it."))
    width = max(map(len, lines))
    table_size(width, len(lines), square_cm)
    lines = [line.ljust(width) for line in lines]
    squares = [[_GROUNDS.get(mark, FLOOR) for mark in line] for line in lines]
    for x, y in _joints(lines):
        squares[y][x] = WALL
    labels: list[tuple[Point, str]] = []
    for y, line in enumerate(lines):
        for word in _LABEL.finditer(line):
            door = _LETTERS.get(word[0][0]) if len(set(word[0])) == 1 else None
            squares[y][word.start() : word.end()] = (door or FLOOR) * len(word[0])
            if not door:
                labels.append(((word.start(), y), word[0]))

    dropped = left_over(_unknown_marks(lines), notes)
    return ImportedMap(scaled(["".join(row) for row in squares], labels, square_cm), tuple(dropped))


def _picture(text: str) -> tuple[list[str], int]:
    """The lines of the drawing itself, and how many lines of title or legend lie above and below it."""
    lines = [line.rstrip() for line in _SPACE.sub(" ", text.replace("…", "...").expandtabs()).split("\n")]
    drawn = [y for y, line in enumerate(lines) if _ground_count(line) * 2 > len(line.replace(" ", ""))]
    if not drawn:
        return [], 0
    outside = lines[: drawn[0]] + lines[drawn[-1] + 1 :]
    return dedent("\n".join(lines[drawn[0] : drawn[-1] + 1])).split("\n"), sum(map(bool, outside))


def _ground_count(marks: str) -> int:
    return sum(mark in _GROUNDS or mark in _LETTERS for mark in marks.replace(" ", ""))


def _unknown_marks(lines: list[str]) -> list[str]:
    return [mark for line in lines for mark in _LABEL.sub("", line) if mark not in _GROUNDS]


def _joints(lines: list[str]) -> list[Point]:
    """The plus signs that are wall: all of them where rooms are drawn as +--+, and otherwise only corners."""
    pluses = [(x, y) for y, line in enumerate(lines) for x, mark in enumerate(line) if mark == DOOR]
    corners = [(x, y) for x, y in pluses if _is_corner(lines, x, y)]
    marks = Counter("".join(lines))
    is_ruled = sum(marks[each] for each in (*_LEVEL, "|")) > marks[WALL]
    return pluses if corners and is_ruled else corners


def _is_corner(lines: list[str], x: int, y: int) -> bool:
    upright = [line[x] for line in lines[max(0, y - 1) : y + 2]]
    return "|" in upright and not _LEVEL.isdisjoint(lines[y][max(0, x - 1) : x + 2])
