"""What the encounter screen and the replay share: looking around the panes."""

from typing import TypeVar

from ultenor_tui.core.text.words import _
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.board import Board
from ultenor_tui.ui.controller import Controller
from ultenor_tui.ui.screens.base import ControlledScreen, keyed
from ultenor_tui.ui.widgets.board import BoardPanes
from ultenor_tui.ui.widgets.messages import LogScrolled, TableScrolled

_PAGE_LINES = 4
Watching = TypeVar("Watching", bound=Controller)


class BoardScreen(ControlledScreen[Watching]):
    BINDINGS = [
        keyed("tab", "look_at_next(1)", _("Show the next combatant's details"), show=False),
        keyed("shift+tab", "look_at_next(-1)"),
        keyed("pageup", f"scroll_log({_PAGE_LINES})", _("Scroll the log back; PgDn returns"), show=False),
        keyed("pagedown", f"scroll_log({-_PAGE_LINES})"),
    ]
    panes: BoardPanes

    @property
    def board(self) -> Board:
        raise NotImplementedError

    @property
    def view(self) -> View:
        raise NotImplementedError

    @property
    def arrangement(self) -> object:
        return self.panes.arrangement

    def action_look_at_next(self, step: int) -> None:
        self.board.look_at_next(self.view, step)

    def action_scroll_log(self, lines: int) -> None:
        self.board.scroll_log(lines)

    def on_log_scrolled(self, message: LogScrolled) -> None:
        self.board.scroll_log(message.back)
        self.controller.host.redraw()

    def on_table_scrolled(self, message: TableScrolled) -> None:
        if message.closer:
            self.board.table.zoom_by(message.closer)
        else:
            self.board.table.pan(message.across, message.down)
        self.controller.host.redraw()
