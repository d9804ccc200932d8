"""The initiative queue: a row for each combatant, or one for a whole group."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from textual import events

from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import _
from ultenor_tui.core.views.descriptions import standing_of
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.text.lines import Line, clipped, inked, padded, tag_at, tagged, width_of, wrapped
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.widgets.groups import Band, states_of
from ultenor_tui.ui.widgets.lines import Lines
from ultenor_tui.ui.widgets.messages import CombatantClicked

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


class QueuePane(Lines):
    _view: View | None = None
    _offset = 0
    _is_following = True
    """It keeps whoever is wanted in sight, until the wheel is turned."""
    _inputs: object = None

    def show_queue(
        self, voice: Voice, view: View, rows: list[QueueRow], focus: Combatant | None, marked: frozenset[int]
    ) -> None:
        self._voice, self._view, self._rows, self._marked = voice, view, rows, marked
        self._focused = {focus.id} if focus else set()
        if (inputs := (voice, view, id(rows), self._focused, marked)) != self._inputs:
            self._inputs, self._is_following = inputs, True
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if self._view is None:
            return []
        voice, view, shown = self._voice, self._view, self._in_sight(height)
        below = len(self._rows) - self._offset - len(shown)
        self.entitle(voice.line(_("Initiative"), "title"), _beyond(self._offset, below))
        if not shown and view.audience == "narrator":
            return [[(" ", ""), *line] for line in wrapped(voice.line(_EMPTY, "dim"), width - 2)]
        table = [_cells(voice, view, row, self._marked) for row in shown]
        widths, spare, lines = _widths(table, width), height - len(shown), []
        for row, cells in zip(shown, table, strict=True):
            line = padded([(_marker(view, row), "key"), *_aligned(cells, widths)], width)
            is_focused = any(who.id in self._focused for who in row)
            lines.append(tagged(inked(line, "selected" * is_focused), "who", min(row, key=_is_out).id))
            if cells.beneath and spare:
                lines.append([(" " * (widths[0] + widths[1] + 3), ""), *cells.beneath])
                spare -= 1
        return lines

    def on_click(self, event: events.Click) -> None:
        x, y = event.screen_offset - self.content_region.offset
        if 0 <= y < len(self.lines) and (who := tag_at(self.lines[y], x, "who")):
            self.post_message(CombatantClicked(int(who), event.chain == 2))

    def on_mouse_scroll_up(self) -> None:
        self._scroll_by(-1)

    def on_mouse_scroll_down(self) -> None:
        self._scroll_by(1)

    def _scroll_by(self, rows: int) -> None:
        self._offset, self._is_following = self._offset + rows, False
        self.redraw()

    def _in_sight(self, height: int) -> list[QueueRow]:
        """Scrolls to the wanted one, with the row before it and those who go next."""
        rows, wanted = self._rows, self._marked if len(self._marked) == 1 else self._focused
        place = next((y for y, row in enumerate(rows) for who in row if who.id in wanted), None)
        if self._is_following and place is not None:
            first, last = place - (height > 4), place + min(2, height // 3)
            self._offset = min(max(self._offset, last - height + 1), first)
        self._offset = max(0, min(self._offset, len(rows) - height))
        return rows[self._offset : self._offset + height]


def _is_out(who: Combatant) -> bool:
    return bool(who.out)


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
