"""Lays a panel's sections out in columns, whatever their size."""

from collections.abc import Sequence
from typing import NamedTuple

from ultenor_tui.core.panels import Pick, Row, Section
from ultenor_tui.core.spelling import fold
from ultenor_tui.ui.drawing.cache import scrolled
from ultenor_tui.ui.drawing.lines import Line, padded, plain, text_width, width_of, wrapped
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.drawing.voice import Voice

_GAP = 2
_ROOM_FOR_LAST_CELL = 24


class Worded(NamedTuple):
    """A row in the viewer's language."""

    row: Row
    cells: list[Line]
    text: str


class Block:
    """A section in the viewer's language."""

    def __init__(self, section: Section, voice: Voice) -> None:
        self.section, self.title = section, voice(section.title)
        self.all_rows = self.rows = [_worded(row, voice) for row in section.rows]
        self.heading = [voice.line(words, "dim") for words in section.heading]
        self.margin = 4 if any(row.control for row in section.rows) else 0
        self.has_picks = any(isinstance(row.control, Pick) for row in section.rows)
        self.is_active = any(row.control or row.buttons for row in section.rows)
        tabular = [cells for cells in (self.heading, *(each.cells for each in self.rows)) if len(cells) > 1]
        self._widths = [
            max(width_of(cells[column]) for cells in tabular if len(cells) > column)
            for column in range(max(map(len, tabular), default=0))
        ]
        self._laid: dict[tuple[int, int], list[Line]] = {}

    def narrow(self, query: str) -> None:
        words = [fold(word) for word in query.split()]
        title = fold(self.title)
        self.rows = [row for row in self.all_rows if all(word in row.text or word in title for word in words)]

    def natural_width(self) -> int:
        lone = max((width_of(each.cells[0]) for each in self.all_rows if len(each.cells) == 1), default=0)
        table = sum(self._widths) + _GAP * (len(self._widths) - 1)
        return max(text_width(self.title) + 4, 2 + self.margin + max(lone, table))

    def lines_of(self, worded: Worded | None, width: int) -> list[Line]:
        """A row's lines, or the heading's."""
        key = (id(worded), width)
        if key not in self._laid:
            self._laid[key] = self._lay(worded, width - 2 - self.margin)
        return self._laid[key]

    def _lay(self, worded: Worded | None, width: int) -> list[Line]:
        cells = worded.cells if worded else self.heading
        if not cells:
            return [[]] if worded else []
        widths, gap = self._fitted(width) if len(cells) > 1 else ([], 0)
        first = cells[:-1]
        left = sum(size + gap for size in widths[: len(first)])
        columns = [
            wrapped(cell, size)
            for cell, size in zip(cells, [*widths[: len(first)], width - left], strict=True)
        ]
        lines: list[Line] = []
        for y in range(max(map(len, columns))):
            line: Line = [(_mark(worded.row if worded and not y else None).ljust(self.margin), "key")]
            for column, size in zip(columns[:-1], widths, strict=False):
                line += padded(column[y] if y < len(column) else [], size + gap)
            lines.append(line + (columns[-1][y] if y < len(columns[-1]) else []))
        return lines

    def _fitted(self, width: int) -> tuple[list[int], int]:
        *widths, last = self._widths
        gap = _GAP if sum(self._widths) + _GAP * len(widths) <= width else 1
        room = (
            width - gap * len(widths) - min(last, max(_ROOM_FOR_LAST_CELL, width // 2) if last > 30 else last)
        )
        return shared_out(widths, max(room, 4 * len(widths))), gap


class Column:
    """Blocks one above another, which remember how far they have scrolled."""

    def __init__(self) -> None:
        self._offsets: dict[int, int] = {}

    def draw(
        self, surface: Surface, blocks: Sequence[Block], cursor: tuple[Block, int] | None, flows: bool
    ) -> None:
        """Blocks that flow scroll as one list. Otherwise each keeps a share of the height."""
        laid = [_lines(block, surface.width, cursor) for block in blocks]
        if flows or 4 * len(blocks) > surface.height:
            self._scroll(surface, -1, [line for lines in laid for line in lines], 0)
            return
        y = 0
        for index, height in enumerate(shared_out([len(lines) for lines in laid], surface.height)):
            fixed = bool(blocks[index].title) + len(blocks[index].lines_of(None, surface.width))
            self._scroll(
                surface.part(0, y, surface.width, height), index, laid[index], min(fixed, height - 1)
            )
            y += height + (sum(map(len, laid)) + len(laid) - 1 <= surface.height)

    def _scroll(self, surface: Surface, key: int, lines: list[tuple[Line, str]], fixed: int) -> None:
        body, height = lines[fixed:], surface.height - fixed
        wanted = [y for y, (_line, ink) in enumerate(body) if ink == "selected"]
        wanted = wanted or [y for y, (_line, ink) in enumerate(body) if ink in ("lit", "picked")][:1]
        offset = self._offsets.get(key, 0)
        first, last = (wanted[0], wanted[-1]) if wanted else (offset, offset)
        context = min(2, max(0, (height - (last - first + 1)) // 2)) if wanted else 0
        offset = self._offsets[key] = scrolled(offset, first - context, last + context, len(body), height)
        for y, (line, ink) in enumerate([*lines[:fixed], *body[offset : offset + height]]):
            if ink == "title":
                surface.part(0, y, surface.width, 1).titled(plain(line), ink="strong")
            else:
                surface.line(y, line, 1, "" if ink == "picked" else ink)
        if offset:
            surface.write(surface.width - 1, fixed, "▲", "key")
        if offset + height < len(body):
            surface.write(surface.width - 1, surface.height - 1, "▼", "key")


def shared_out(wants: Sequence[int], room: int) -> list[int]:
    """Each gets what it wants while there is room; the greediest share what is left."""
    shares = list(wants)
    for place, index in enumerate(sorted(range(len(wants)), key=wants.__getitem__)):
        shares[index] = min(wants[index], room // (len(wants) - place))
        room -= shares[index]
    return shares


def _lines(block: Block, width: int, cursor: tuple[Block, int] | None) -> list[tuple[Line, str]]:
    lines: list[tuple[Line, str]] = [([(block.title, "")], "title")] if block.title else []
    lines += [(line, "") for line in block.lines_of(None, width)]
    for index, worded in enumerate(block.rows):
        picked = isinstance(worded.row.control, Pick) and worded.row.control.on
        ink = (
            "selected"
            if cursor == (block, index)
            else "lit"
            if worded.row.lit
            else "picked"
            if picked
            else ""
        )
        lines += [(line, ink) for line in block.lines_of(worded, width)]
    return lines


def _worded(row: Row, voice: Voice) -> Worded:
    cells = [voice.line(cell) for cell in row.cells]
    return Worded(row, cells, " ".join(fold(word) for cell in cells for word in plain(cell).split()))


def _mark(row: Row | None) -> str:
    if row is None or row.control is None:
        return ""
    marks = ("( )", "(•)") if isinstance(row.control, Pick) else ("[ ]", "[x]")
    return marks[row.control.on]
