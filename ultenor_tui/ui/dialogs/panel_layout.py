"""A panel's section in the viewer's language, with its cells aligned to any width."""

from collections.abc import Sequence
from typing import NamedTuple

from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.views.panels import Pick, Row, Section
from ultenor_tui.ui.text.lines import Line, padded, plain, text_width, width_of, wrapped
from ultenor_tui.ui.text.voice import Voice

_GAP = 2
_PADDING = 2
_MARK_WIDTH = 4
_PROSE_WIDTH = 30
"""A last cell wider than this is prose, and wraps before the others do."""
_LEAST_FOR_PROSE = 24


class Worded(NamedTuple):
    row: Row
    cells: list[Line]
    text: str
    """As it is searched."""


class _Fit(NamedTuple):
    widths: list[int]
    """Of all but the last cell, which takes what is left."""
    gap: int


class Block:
    def __init__(self, section: Section, voice: Voice) -> None:
        self.section, self.voice, self.title = section, voice, voice(section.title)
        self.all_rows = self.rows = [_worded(row, voice) for row in section.rows]
        self.has_picks = any(isinstance(row.control, Pick) for row in section.rows)
        self.has_controls = any(row.control for row in section.rows)
        self.is_active = self.has_controls or any(row.buttons for row in section.rows)
        self._heading = [voice.line(words, "dim") for words in section.heading]
        self._margin = _MARK_WIDTH if self.has_controls else 0
        self._columns = _columns([self._heading, *(each.cells for each in self.rows)])
        self._widths = [max(map(width_of, column)) for column in self._columns]
        self._query = ""
        self._fits: dict[int, _Fit] = {}
        self._laid: dict[tuple[int, int], list[Line]] = {}

    def narrow(self, query: str) -> None:
        if query == self._query:
            return
        self._query = query
        words = [fold(word) for word in query.split()]
        title = fold(self.title)
        self.rows = [row for row in self.all_rows if all(word in row.text or word in title for word in words)]

    def natural_width(self) -> int:
        lone = max((width_of(each.cells[0]) for each in self.all_rows if len(each.cells) == 1), default=0)
        table = sum(self._widths) + _GAP * (len(self._widths) - 1)
        return max(text_width(self.title) + 4, _PADDING + self._margin + max(lone, table))

    def heading(self, width: int) -> list[Line]:
        return self._lay(self._heading, Row(()), width) if self._heading else []

    def lines_of(self, worded: Worded, width: int) -> list[Line]:
        key = (id(worded), width)
        if key not in self._laid:
            self._laid[key] = self._lay(worded.cells, worded.row, width) if worded.cells else [[]]
        return self._laid[key]

    def _lay(self, cells: list[Line], row: Row, width: int) -> list[Line]:
        width -= _PADDING + self._margin
        widths, gap = self._fit(width) if len(cells) > 1 else _Fit([], 0)
        widths = widths[: len(cells) - 1]
        leading = [wrapped(cell, size) for cell, size in zip(cells, widths, strict=False)]
        # Unlike paragraphs, the items of a list would run together without an indent.
        indent = _GAP if row.buttons and len(cells) == 1 else 0
        last = wrapped(cells[-1], width - sum(widths) - gap * len(widths), indent)
        lines: list[Line] = []
        for y in range(max(map(len, [*leading, last]))):
            line: Line = [(("" if y else _mark(row)).ljust(self._margin), "key")]
            for cell, size in zip(leading, widths, strict=True):
                line += padded(_line_at(cell, y), size + gap)
            lines.append(line + _line_at(last, y))
        return lines

    def _fit(self, width: int) -> _Fit:
        if width not in self._fits:
            *wanted, last = self._widths
            gap = _GAP if last > _PROSE_WIDTH or sum(self._widths) + _GAP * len(wanted) <= width else 1
            least = _LEAST_FOR_PROSE if last > _PROSE_WIDTH else _longest_word(self._columns[-1])
            for_last = min(last, max(least, width // 2 if last > _PROSE_WIDTH else width // 3))
            room = width - gap * len(wanted) - for_last
            self._fits[width] = _Fit(wanted if sum(wanted) <= room else self._squeezed(room, width), gap)
        return self._fits[width]

    def _squeezed(self, room: int, width: int) -> list[int]:
        """A leading cell wraps between words, and inside one only if that word is a whole column's share."""
        most = max(4, 2 * width // (len(self._columns) + 1))
        least = [min(most, _longest_word(column)) for column in self._columns[:-1]]
        beyond = [wanted - each for wanted, each in zip(self._widths, least, strict=False)]
        more = shared_out(beyond, max(0, room - sum(least)))
        return [each + extra for each, extra in zip(least, more, strict=True)]


def shared_out(wants: Sequence[int], room: int) -> list[int]:
    """Each gets what it wants while there is room; the greediest share what is left."""
    shares = list(wants)
    for place, index in enumerate(sorted(range(len(wants)), key=wants.__getitem__)):
        shares[index] = min(wants[index], room // (len(wants) - place))
        room -= shares[index]
    return shares


def _columns(rows: list[list[Line]]) -> list[list[Line]]:
    """A lone cell spans the columns, and so belongs to none."""
    tabular = [cells for cells in rows if len(cells) > 1]
    count = max(map(len, tabular), default=0)
    return [[cells[column] for cells in tabular if column < len(cells)] for column in range(count)]


def _longest_word(cells: list[Line]) -> int:
    return max((text_width(word) for cell in cells for word in plain(cell).split(" ")), default=0)


def _line_at(lines: list[Line], y: int) -> Line:
    return lines[y] if y < len(lines) else []


def _worded(row: Row, voice: Voice) -> Worded:
    cells = [voice.line(cell) for cell in row.cells]
    return Worded(row, cells, " ".join(fold(word) for cell in cells for word in plain(cell).split()))


def _mark(row: Row) -> str:
    if row.control is None:
        return ""
    marks = ("( )", "(•)") if isinstance(row.control, Pick) else ("[ ]", "[x]")
    return marks[row.control.on]
