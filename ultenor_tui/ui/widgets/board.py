"""The panes of an encounter, which play and replay share. TCSS places them; this shares out the height."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.geometry import Size
from textual.widget import Widget

from ultenor_tui.core.values.power import held_by
from ultenor_tui.core.views.descriptions import headline
from ultenor_tui.core.views.log import Entry
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.board import Board
from ultenor_tui.ui.controller import Prompting
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.text.lines import Line
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.widgets.details import LINES_OF_POWERS, DetailsPane
from ultenor_tui.ui.widgets.due import DuePane
from ultenor_tui.ui.widgets.lines import Box
from ultenor_tui.ui.widgets.log import LogPane
from ultenor_tui.ui.widgets.panel import PanelPane
from ultenor_tui.ui.widgets.prompt_bar import PromptBar
from ultenor_tui.ui.widgets.queue import QueuePane, QueueRow, queue_height, queue_rows
from ultenor_tui.ui.widgets.table import TablePane
from ultenor_tui.ui.widgets.top_bar import TopBar

FOOTER_HEIGHT = 2
_LEAST_SIDE_BY_SIDE = 64
"""In fewer columns, as on a phone, the table goes under the queue."""
_LEAST_LOG = 3
_LEAST_QUEUE = 4
_BENEATH_THE_BOARD = 5
"""Lines for the details and the tests that are owed."""
_FOR_LONG_EFFECTS = 2
_LEAST_PANE = 3
"""A title and two lines."""


class BoardPanes(Box):
    def __init__(self, prompt_bar: PromptBar, track: Widget | None = None) -> None:
        """A replay's `track` takes the two lines that are otherwise kept for the keys."""
        super().__init__()
        self._bar, self._queue, self._details, self._due = TopBar(), QueuePane(), DetailsPane(), DuePane()
        self._table, self._log = TablePane(), LogPane()
        self._facts = Box(self._details, self._due, id="facts")
        self._side = Box(self._queue, self._facts, id="side")
        self._upper = Box(self._side, self._table, id="upper")
        self._lower = Box(self._log, *([] if track is None else [track]), prompt_bar, id="lower")
        self._panel: PanelPane | None = None
        self._prompt_bar, self._track_height = prompt_bar, 0 if track is None else FOOTER_HEIGHT
        self._rows_for: object = None
        self._tallest_details, self._is_narrow, self._has_powers = 0, False, False
        self._rows: list[QueueRow] = []
        self.arrangement = "table"
        """`table`, `table-alone`, `no-table` or `panel`."""

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._upper, self._lower)

    def show(
        self,
        voice: Voice,
        view: View,
        board: Board,
        room: Size,
        badge: Line,
        prompting: Prompting,
        panel: PanelDialog | None = None,
        unsettled: Sequence[Entry] = (),
        *,
        working: bool,
    ) -> None:
        """A tall prompt pushes the log up over the other panes, which stay as they are.

        `working` says whether the viewer has the log always show it.
        """
        if (inputs := (view, board.unfolded, board.focus, not board.shows_table(view))) != self._rows_for:
            self._rows_for, self._rows = inputs, queue_rows(*inputs)
            self._has_powers = any(view.knows(who) and held_by(who) for who in view.lineup)
        self._is_narrow = room.width < _LEAST_SIDE_BY_SIDE
        self._arrange(view, board, panel)
        title = voice.line(view.state.title or view.state.campaign or view.game.shown_title, "title")
        self._bar.show_parts(title, voice.line(headline(view)), badge)
        height = room.height - 1 - self._track_height
        least = FOOTER_HEIGHT - self._track_height
        footer = self._prompt_bar.show(voice, prompting, least, height - 1 - _LEAST_LOG)
        log = self._log_height(height, panel)
        upper = height - log - (least if log else footer)
        log = max(min(log, _LEAST_LOG + bool(unsettled)), height - upper - footer)
        self._upper.styles.height, self._log.styles.height = upper, log
        self._log.display = bool(log)
        working = board.shows_working(view, working)
        board.log_back = self._log.show_log(voice, view, board.log_back, unsettled, working)
        if panel:
            self._show_panel(voice, panel, Size(room.width, upper))
            return
        if not board.table_alone:
            self._show_side(voice, view, board, upper)
        if board.shows_table(view):
            self._table.show_table(voice, view, board.table, board.marked)

    def _arrange(self, view: View, board: Board, panel: PanelDialog | None) -> None:
        table = "table-alone" if board.table_alone else "table" if board.shows_table(view) else "no-table"
        arrangement = "panel" if panel else table
        if arrangement != self.arrangement:
            self.arrangement = arrangement
            self._side.display = arrangement in ("table", "no-table")
            self._table.display = arrangement in ("table", "table-alone")
            if self._panel:
                self._panel.display = bool(panel)
        self._side.set_class(table == "no-table", "party-board")
        self._table.set_class(table != "table-alone" and not self._is_narrow, "divided")
        self._upper.set_class(self._is_narrow and table == "table", "stacked")
        self._due.display = not self._is_narrow

    def _log_height(self, height: int, panel: PanelDialog | None) -> int:
        """With no table to draw, the log also takes what the queue can spare."""
        usual = max(_LEAST_LOG, min(16, (height - 2) * (2 if self._is_narrow else 3) // 10))
        if panel:
            return _LEAST_LOG if panel.is_tall else max(_LEAST_LOG, (height - 3) // 4)
        if self.arrangement != "no-table":
            return 0 if self.arrangement == "table-alone" else usual
        wanted = max((height + 1) // 2, queue_height(self._rows) + _FOR_LONG_EFFECTS + _BENEATH_THE_BOARD)
        return max(usual, height - FOOTER_HEIGHT - wanted)

    def _show_panel(self, voice: Voice, panel: PanelDialog, room: Size) -> None:
        if self._panel is None:
            self._panel = PanelPane()
            self._upper.mount(self._panel)
        self._panel.show(voice, panel, room)

    def _show_side(self, voice: Voice, view: View, board: Board, height: int) -> None:
        """The queue has first call on the room, once the other two have their least."""
        focus, is_board = board.in_focus(view), self.arrangement == "no-table"
        self._queue.show_queue(voice, view, self._rows, focus, board.marked, is_board)
        wanted = self._details.show_details(voice, view, focus), self._due.show_due(voice, view)
        for_queue = max(_LEAST_QUEUE, queue_height(self._rows))
        # A pane that shrank at each turn and grew at the next would have the whole side jump about.
        self._tallest_details = wanted[0] and max(wanted[0], self._tallest_details)
        wanted = self._tallest_details, wanted[1]
        self._details.display = bool(wanted[0])
        least = _LEAST_PANE + LINES_OF_POWERS * self._has_powers
        if is_board:
            for_effects = min(_FOR_LONG_EFFECTS, sum(bool(who.effects) for who in view.lineup))
            beneath = max(least, min(max(wanted), height - for_queue - for_effects))
            heights = beneath, beneath
        elif self._is_narrow:
            heights = min(wanted[0], _LEAST_PANE), 0
        else:
            heights = _shares(*wanted, height - for_queue, least)
        stacked = min(for_queue, max(_LEAST_PANE, height // 4)) + heights[0]
        self._side.styles.height = stacked if self._is_narrow and not is_board else height
        self._details.styles.height, self._due.styles.height = heights
        self._due.set_class(is_board and bool(wanted[0]), "divided")


def _shares(details_wanted: int, due_wanted: int, room: int, least_details: int) -> tuple[int, int]:
    """Each has its least. They halve what is left, and either may take what the other has no use for."""
    details, due = min(details_wanted, least_details), min(due_wanted, _LEAST_PANE)
    spare = max(0, room - details - due)
    more_due = min(due_wanted - due, max(spare // 2, spare - (details_wanted - details)))
    return min(details_wanted, details + spare - more_due), due + more_due
