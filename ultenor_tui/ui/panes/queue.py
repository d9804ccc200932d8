"""The initiative queue: a row for each combatant, or one for a whole group."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import _
from ultenor_tui.core.views.descriptions import standing_of
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.drawing.cache import scrolled
from ultenor_tui.ui.drawing.lines import Line, clipped, padded, width_of, wrapped
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.drawing.voice import Voice
from ultenor_tui.ui.panes.groups import Band, states_of

QueueRow: TypeAlias = list[Combatant]
_EMPTY = _("Nobody is here yet. Press i and type “4 Orc” to add foes, or i and Enter for the heroes.")


class _Cells(NamedTuple):
    initiative: Line
    label: Line
    name: Line
    pips: Line
    state: Line
    beneath: Line
    """A second line, shown when there is room."""


def queue_rows(view: View, unfolded: bool, focus: int | None) -> list[QueueRow]:
    """A group folds into one row, unless the focus has been put on one of its members."""
    opened = view.state.combatants[focus].group if focus in view.state.combatants else None
    rows: list[QueueRow] = []
    for group, run in groupby(view.lineup, key=attrgetter("group")):
        if unfolded or group is None or group == opened:
            rows += [[who] for who in run]
        else:
            rows.append(list(run))
    return rows


def queue_height(rows: list[QueueRow]) -> int:
    """With its title, and a second line for each group."""
    return 1 + len(rows) + sum(len(row) > 1 for row in rows)


class QueuePane:
    def __init__(self) -> None:
        self._offset = 0

    def draw(
        self,
        surface: Surface,
        voice: Voice,
        view: View,
        rows: list[QueueRow],
        focus: Combatant | None,
        marked: frozenset[int],
    ) -> None:
        focused = {focus.id} if focus else set()
        shown = self._in_sight(rows, set(marked) if len(marked) == 1 else focused, surface.height - 1)
        body = surface.titled(
            voice(_("Initiative")), _beyond(self._offset, len(rows) - self._offset - len(shown))
        )
        if not rows and view.audience == "narrator":
            body.lines(wrapped(voice.line(_EMPTY, "dim"), body.width - 2), 1)
        table = [_cells(voice, view, row, marked) for row in shown]
        widths = _widths(table, body.width)
        y, spare = 0, body.height - len(shown)
        for row, cells in zip(shown, table, strict=True):
            ink = "selected" if any(who.id in focused for who in row) else ""
            body.line(y, [(_marker(view, row), "key"), *_aligned(cells, widths)], ink=ink)
            y += 1
            if cells.beneath and spare:
                body.line(y, cells.beneath, widths[0] + widths[1] + 3)
                y, spare = y + 1, spare - 1

    def _in_sight(self, rows: list[QueueRow], wanted: set[int], height: int) -> list[QueueRow]:
        """Scrolls to the wanted one, with the row before it and those who go next."""
        place = next((y for y, row in enumerate(rows) for who in row if who.id in wanted), self._offset)
        first, last = place - (height > 4), place + min(2, height // 3)
        self._offset = scrolled(self._offset, first, last, len(rows), height)
        return rows[self._offset : self._offset + height]


def _beyond(above: int, below: int) -> Line:
    note = " ".join(f"{arrow}{count}" for arrow, count in (("▲", above), ("▼", below)) if count)
    return [(note, "dim")] if note else []


def _marker(view: View, row: QueueRow) -> str:
    """The fallen of a group do not share its turn, while any of it stands."""
    state = view.state
    if not state.has_turn(row[0]):
        return " "
    is_left_out = all(who.out for who in row) and not all(who.out for who in state.group_of(row[0]))
    return " " if is_left_out else "▶"


def _cells(voice: Voice, view: View, row: QueueRow, marked: frozenset[int]) -> _Cells:
    standing = [who for who in row if not who.out]
    lead = (standing or row)[0]
    ink = lead.side if standing else "dim"
    initiative: Line = [("" if lead.initiative is None else f"{lead.initiative:>2}", "dim")]
    busiest = max(standing, key=lambda who: who.actions_used, default=None)
    pips = voice.line(view.game.action_pips(view.state, busiest)) if busiest else []
    if len(row) == 1:
        label_ink = "lit" if lead.id in marked else f"{ink} key" if standing else ink
        state = voice.cells(states_of(view, lead), ", ")
        return _Cells(initiative, [(lead.label, label_ink)], [(lead.name, ink)], pips, state, [])
    count = f"{len(row)}" if len(standing) == len(row) else f"{len(standing)}/{len(row)}"
    name: Line = [(f"{count} {lead.kind}", ink)]
    if not standing:
        exits = {voice(cell.words): cell for who in row for cell in standing_of(view, who)[:1]}
        return _Cells(initiative, [("+", "dim")], name, pips, voice.cells(exits.values(), ", "), [])
    band = Band(voice, view, standing)
    return _Cells(initiative, [("+", "dim")], name, pips, band.labels(marked), band.troubles())


def _widths(table: list[_Cells], room: int) -> list[int]:
    """Of all the columns before the state. A long name gives way to it."""
    initiative, label, name, pips = (
        max((width_of(cells[column]) for cells in table), default=0) for column in range(4)
    )
    state = max((width_of(cells.state) for cells in table), default=0)
    unused = room - initiative - label - pips - state - 5
    return [initiative, label, min(name, max(8, room // 3 + 1, unused)), pips]


def _aligned(cells: _Cells, widths: list[int]) -> Line:
    line: Line = []
    for cell, width in zip(cells, widths, strict=False):
        if width:
            line += padded(clipped(cell, width), width + 1)
    return line + cells.state
