"""The queue's cells, aligned in columns under the headings that its top border bears."""

from collections.abc import Mapping
from typing import NamedTuple

from ultenor_tui.core.text.spelling import shorten_name
from ultenor_tui.core.text.words import _
from ultenor_tui.ui.text.lines import Line, padded, strung, text_width, width_of
from ultenor_tui.ui.text.voice import Voice

_TITLE_COLUMN = 2
"""Where the border's title begins."""
_LEAST_RULE = 3
_NAME_BESIDE_VITALS = 12
_CHIEF_VITALS = 5
_LEAST_FOR_EFFECTS = 11
_PLENTY_FOR_EFFECTS = 20
_TITLE_MARGIN = 3


class Cells(NamedTuple):
    initiative: Line
    label: Line
    name: Line
    pips: Line
    state: Line
    beneath: Line = []
    """A second line, shown when there is room."""
    vitals: Mapping[str, Line] | None = None
    """By heading, on the party board. Without them the state runs on beneath those headings."""
    shared: Line = []
    """What a whole group suffers from. It goes before the state if both fit, and otherwise beneath."""

    @property
    def whole_state(self) -> Line:
        return strung([self.shared, self.state], (" ", ""))


class Columns:
    def __init__(self, voice: Voice, table: list[Cells], room: int) -> None:
        self._voice, self._room = voice, room
        self._title, self._actions = voice(_("Initiative")), voice(_("Actions"))
        initiative, label, name, pips = (
            max((width_of(cells[:4][column]) for cells in table), default=0) for column in range(4)
        )
        state = max((width_of(cells.whole_state) for cells in table), default=0)
        self.name_column = 1 + initiative + bool(initiative) + label + 1
        self._vitals = _widths_of_vitals(table)
        if self._vitals:
            pips = max(pips, text_width(self._actions))
        self._after_title = _TITLE_COLUMN + text_width(self._title) + _LEAST_RULE
        shortest = self._after_title - self.name_column - 1
        name, left = max(name, shortest), room - self.name_column - pips - 2
        self._keep_vitals_within(left - min(name, _NAME_BESIDE_VITALS))
        # A long name gives way to the state.
        if self._vitals:
            most = max(_NAME_BESIDE_VITALS, left - self._span - max(state, _LEAST_FOR_EFFECTS))
        else:
            most = max(8, room // 3 + 1, left - state)
        name = max(shortest, min(name, most))
        self._widths = [initiative, label, name, pips]
        self._pips_column = self.name_column + name + 1
        self._state_column = self._pips_column + pips + 1 + self._span

    @property
    def room_for_state(self) -> int:
        return self._room - self._state_column

    @property
    def _span(self) -> int:
        return sum(self._vitals.values()) + len(self._vitals)

    def line(self, cells: Cells) -> Line:
        name = [(shorten_name(text, self._widths[2]), ink) for text, ink in cells.name]
        columns = list(zip((cells.initiative, cells.label, name, cells.pips), self._widths, strict=True))
        if cells.vitals is not None:
            columns += [(cells.vitals.get(heading, []), width) for heading, width in self._vitals.items()]
        aligned = [[*padded(cell, width), (" ", "")] for cell, width in columns if width]
        return [run for cell in (*aligned, cells.whole_state) for run in cell]

    def headings(self, has_note: bool) -> Line:
        """Counters are narrower than their heading, which is centred over them. The last yields to a note."""
        line: Line = [(self._title, "title")]
        pips = self._widths[-1]
        if not pips:
            return line
        overhang = max(0, text_width(self._actions) - pips) // 2
        places = [(max(self._after_title, self._pips_column - overhang), self._actions)]
        column = self._pips_column + pips + 1
        for heading, width in self._vitals.items():
            places.append((column, heading))
            column += width + 1
        effects = self._voice(_("Effects"))
        if self._vitals and not has_note and text_width(effects) + _TITLE_MARGIN <= self.room_for_state:
            places.append((column, effects))
        for column, heading in places:
            gap = column - _TITLE_COLUMN - width_of(line)
            line += [(("─" * (gap - 2)).center(gap), "border"), (heading, "dim")]
        return line

    def _keep_vitals_within(self, room: int) -> None:
        """The last go first, and those beyond the chief ones stay only if the effects are left plenty."""
        while self._vitals:
            is_extra = len(self._vitals) > _CHIEF_VITALS
            if self._span + (_PLENTY_FOR_EFFECTS if is_extra else _LEAST_FOR_EFFECTS) <= room:
                return
            self._vitals.popitem()


def _widths_of_vitals(table: list[Cells]) -> dict[str, int]:
    widths: dict[str, int] = {}
    for cells in table:
        for heading, cell in (cells.vitals or {}).items():
            widths[heading] = max(widths.get(heading, text_width(heading)), width_of(cell))
    return widths
