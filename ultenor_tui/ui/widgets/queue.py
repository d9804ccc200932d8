"""The initiative queue: a row for each combatant, or one for a whole group.

With the table folded away it is the party board, with a column for each vital figure.
"""

from itertools import groupby
from operator import attrgetter
from typing import TypeAlias

from textual import events

from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import _
from ultenor_tui.core.views.descriptions import standing_of, vitals_of
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.text.lines import Line, inked, padded, strung, tag_at, tagged, width_of, wrapped
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.widgets.groups import Band, states_of
from ultenor_tui.ui.widgets.lines import Lines
from ultenor_tui.ui.widgets.messages import CombatantClicked
from ultenor_tui.ui.widgets.queue_columns import Cells, Columns

QueueRow: TypeAlias = list[Combatant]
_EMPTY = _("Nobody is here yet. Press i and type “4 Orc” to add foes, or i and Enter for the heroes.")


def queue_rows(view: View, unfolded: bool, focus: int | None, is_board: bool = False) -> list[QueueRow]:
    """A group folds into one row, unless the focus has been put on one of its members.

    The party board gives each hero a row.
    """
    opened = view.state.combatants[focus].group if focus in view.state.combatants else None
    rows: list[QueueRow] = []
    for group, run in groupby(view.lineup, key=attrgetter("group")):
        members = list(run)
        if unfolded or group is None or group == opened or (is_board and any(who.is_hero for who in members)):
            rows += [[who] for who in members]
        else:
            rows.append(members)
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
        self,
        voice: Voice,
        view: View,
        rows: list[QueueRow],
        focus: Combatant | None,
        marked: frozenset[int],
        is_board: bool,
    ) -> None:
        self._voice, self._view, self._rows, self._marked = voice, view, rows, marked
        self._focused, self._is_board = {focus.id} if focus else set(), is_board
        if (inputs := (voice, view, id(rows), self._focused, marked, is_board)) != self._inputs:
            self._inputs, self._is_following = inputs, True
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if self._view is None:
            return []
        voice, view, shown = self._voice, self._view, self._in_sight(height)
        below = len(self._rows) - self._offset - len(shown)
        table = [_cells(voice, view, row, self._marked, self._is_board) for row in shown]
        columns, note = Columns(voice, table, width), _beyond(self._offset, below)
        self.entitle(columns.headings(bool(note)), note)
        if not shown and view.audience == "narrator":
            return [[(" ", ""), *line] for line in wrapped(voice.line(_EMPTY, "dim"), width - 2)]
        spare, lines = height - len(shown), []
        for row, cells in zip(shown, table, strict=True):
            if cells.vitals and spare and width_of(cells.state) > columns.room_for_state:
                cells = cells._replace(state=[], beneath=cells.state)
            elif cells.shared and width_of(cells.whole_state) > columns.room_for_state:
                cells = _labels_first(cells, has_second_line=bool(spare))
            line = padded([(_marker(view, row), "key"), *columns.line(cells)], width)
            is_focused = any(who.id in self._focused for who in row)
            lines.append(tagged(inked(line, "selected" * is_focused), "who", min(row, key=_is_out).id))
            if cells.beneath and spare:
                lines.append([(" " * columns.name_column, ""), *cells.beneath])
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


def _labels_first(cells: Cells, has_second_line: bool) -> Cells:
    """Labels are what the narrator types, so they are the last to be cut off."""
    if has_second_line:
        return cells._replace(shared=[], beneath=strung([cells.shared, cells.beneath], (", ", "dim")))
    return cells._replace(shared=[], state=strung([cells.state, cells.shared], (" ", "")))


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


def _cells(voice: Voice, view: View, row: QueueRow, marked: frozenset[int], is_board: bool) -> Cells:
    standing = [who for who in row if not who.out]
    lead = (standing or row)[0]
    ink = lead.side if standing else "dim"
    initiative: Line = [("" if lead.initiative is None else f"{lead.initiative:>2}", "dim")]
    busiest = max(standing, key=lambda who: who.actions_used, default=None)
    pips = voice.line(view.game.action_pips(view.state, busiest)) if busiest else []
    if len(row) == 1:
        label_ink = "lit" if lead.id in marked else f"{ink} key" if standing else ink
        vitals = vitals_of(view, lead) if is_board else []
        remarks = [cell for heading, cell in vitals if not heading and standing]
        state = voice.cells([*states_of(view, lead, with_status=not vitals), *remarks], ", ")
        figures = {
            voice(heading): inked(voice.line(cell), "" if standing else "dim")
            for heading, cell in vitals
            if heading
        }
        return Cells(initiative, [(lead.label, label_ink)], [(lead.name, ink)], pips, state, vitals=figures)
    count = f"{len(row)}" if len(standing) == len(row) else f"{len(standing)}/{len(row)}"
    name: Line = [(f"{count} {lead.kind}", ink)]
    if not standing:
        exits = {voice(cell.words): cell for who in row for cell in standing_of(view, who)[:1]}
        return Cells(initiative, [("+", "dim")], name, pips, voice.cells(exits.values(), ", "))
    band = Band(voice, view, standing)
    return Cells(
        initiative, [("+", "dim")], name, pips, band.labels(marked), band.troubles(), shared=band.shared()
    )
