"""Draws a panel's sections in columns, and remembers how far each has scrolled."""

from typing import Literal, NamedTuple

from ultenor_tui.core.views.panels import Pick, Row
from ultenor_tui.ui.drawing.cache import scrolled
from ultenor_tui.ui.drawing.lines import Line, plain
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.modes.panel_cursor import Cursor
from ultenor_tui.ui.modes.panel_layout import Block, shared_out

_Role = Literal["", "title", "selected", "lit", "picked"]
_LEAST_BLOCK = 4
_CONTEXT = 2


class _Laid(NamedTuple):
    line: Line
    role: _Role = ""


class Columns:
    def __init__(self, cursor: Cursor, is_one_list: bool) -> None:
        self._cursor, self._is_one_list = cursor, is_one_list
        self._offsets: dict[tuple[int, int | None], int] = {}
        """By column and place in it; None for a column that scrolls as a whole."""

    def draw(self, surface: Surface) -> int:
        """Gives back how many rows the tallest column has use for."""
        blocks = self._cursor.blocks
        numbers = sorted({block.section.column for block in blocks})
        stacks = [[block for block in blocks if block.section.column == number] for number in numbers]
        room = surface.width - len(stacks) + 1
        widths = shared_out([max(block.natural_width() for block in stack) for stack in stacks], room)
        widths = [share + (room - sum(widths)) // len(stacks) for share in widths]
        widths[-1] += room - sum(widths)
        laid = [
            [self._lines(block, width) for block in stack]
            for stack, width in zip(stacks, widths, strict=True)
        ]
        tallest = max(sum(map(len, column)) + len(column) - 1 for column in laid)
        used, x = surface.part(0, 0, surface.width, tallest), 0
        for stack, lines, width in zip(stacks, laid, widths, strict=True):
            self._draw_stack(used.part(x, 0, width, used.height), stack, lines)
            used.divide(x + width)
            x += width + 1
        return used.height

    def _draw_stack(self, surface: Surface, blocks: list[Block], laid: list[list[_Laid]]) -> None:
        """A form that is too long scrolls as one list. Otherwise each block keeps a share of the height."""
        column, total = blocks[0].section.column, sum(map(len, laid))
        is_form = len(blocks) > 1 and all(block.is_active and not block.has_controls for block in blocks)
        is_crowded = is_form or _LEAST_BLOCK * len(blocks) > surface.height
        if self._is_one_list or (is_crowded and total > surface.height):
            self._scroll(surface, (column, None), [line for lines in laid for line in lines], 0)
            return
        y, gap = 0, int(total + len(blocks) - 1 <= surface.height)
        for index, height in enumerate(shared_out([len(lines) for lines in laid], surface.height)):
            block, part = blocks[index], surface.part(0, y, surface.width, height)
            fixed = bool(block.title) + len(block.heading(surface.width))
            self._scroll(part, (column, index), laid[index], min(fixed, height - 1))
            y += height + gap

    def _lines(self, block: Block, width: int) -> list[_Laid]:
        lines = [_Laid([(block.title, "")], "title")] if block.title else []
        lines += map(_Laid, block.heading(width))
        selected = self._cursor.row_in(block)
        for index, worded in enumerate(block.rows):
            role = "selected" if index == selected else _role(worded.row)
            lines += [_Laid(line, role) for line in block.lines_of(worded, width)]
        return lines

    def _scroll(self, surface: Surface, key: tuple[int, int | None], lines: list[_Laid], fixed: int) -> None:
        """The first `fixed` lines stay put."""
        body, height = lines[fixed:], surface.height - fixed
        offset = self._offsets[key] = _offset_for(body, height, self._offsets.get(key, 0))
        for y, (line, role) in enumerate([*lines[:fixed], *body[offset : offset + height]]):
            if role == "title":
                surface.part(0, y, surface.width, 1).titled(plain(line), ink="strong")
            else:
                surface.line(y, line, 1, "" if role == "picked" else role)
        if offset:
            surface.write(surface.width - 1, fixed, "▲", "key")
        if offset + height < len(body):
            surface.write(surface.width - 1, surface.height - 1, "▼", "key")


def _role(row: Row) -> _Role:
    if row.lit:
        return "lit"
    return "picked" if isinstance(row.control, Pick) and row.control.on else ""


def _offset_for(lines: list[_Laid], height: int, offset: int) -> int:
    """Keeps the cursor's row in sight, or else the first that is lit or picked, with a little round it."""
    wanted = [y for y, each in enumerate(lines) if each.role == "selected"]
    wanted = wanted or [y for y, each in enumerate(lines) if each.role in ("lit", "picked")][:1]
    if not wanted:
        return scrolled(offset, offset, offset, len(lines), height)
    context = min(_CONTEXT, max(0, (height - len(wanted)) // 2))
    return scrolled(offset, wanted[0] - context, wanted[-1] + context, len(lines), height)
