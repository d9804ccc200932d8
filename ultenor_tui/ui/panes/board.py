"""The whole picture of an encounter: the top bar, the four panes, and the lines at the bottom."""

from collections.abc import Callable, Sequence

from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.values.fields import TABLE
from ultenor_tui.core.views.descriptions import headline
from ultenor_tui.core.views.log import Entry
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.drawing.cache import Kept
from ultenor_tui.ui.drawing.lines import Line, clipped, strung, width_of
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.panes.gist import Folds
from ultenor_tui.ui.panes.log import draw_log
from ultenor_tui.ui.panes.queue import QueuePane, QueueRow, queue_height, queue_rows
from ultenor_tui.ui.panes.side import LEAST_WIDTH, SidePanes
from ultenor_tui.ui.shell import Shell
from ultenor_tui.ui.table.pane import TablePane

FOOTER_HEIGHT = 2
_LEAST_LOG = 3
_LEAST_TITLE = 11
_LEAST_BESIDE_QUEUE = 12


class Board:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.table = TablePane(shell)
        self.focus: int | None = None
        """Whose details are shown. None follows the turn."""
        self.marked: frozenset[int] = frozenset()
        """Those who are chosen for a command."""
        self.unfolded = False
        self.table_alone = False
        """The table has the whole screen."""
        self.table_folded: bool | None = None
        """None folds it away just when the miniatures are real."""
        self.log_back = 0
        self._queue, self._folds = QueuePane(), Folds()
        self._kept_side, self._kept_log = Kept(), Kept()
        self._rows_for: object = None
        self._kept_rows: list[QueueRow] = []

    def in_focus(self, view: View) -> Combatant | None:
        state = view.state
        if self.focus in state.combatants:
            return state.combatants[self.focus]
        if state.current and state.current.out:
            return next((who for who in state.group_of(state.current) if not who.out), state.current)
        return state.current

    def shows_table(self, view: View) -> bool:
        folded = TABLE.of(view.state) == "physical" if self.table_folded is None else self.table_folded
        return self.table_alone or not folded

    @property
    def has_strayed(self) -> bool:
        """Whether it shows something other than the present turn."""
        return self.focus is not None or self.log_back > 0 or self.table_alone

    def let_go(self) -> None:
        self.table.let_go()
        self.focus, self.log_back, self.table_alone = None, 0, False

    def press(self, key: str, view: View) -> bool:
        """The keys that only look around. Says whether this was one."""
        if key in ("tab", "shift+tab") and view.lineup:
            who, step = self.in_focus(view), 1 if key == "tab" else -1
            place = view.lineup.index(who) + step if who else min(step, 0)
            self.focus = view.lineup[place % len(view.lineup)].id
            self.table.look_at(view.state.combatants[self.focus])
        elif key in ("pageup", "pagedown"):
            self.log_back = max(0, self.log_back + (4 if key == "pageup" else -4))
        else:
            return self.shows_table(view) and self.table.press(key, view)
        return True

    def draw(
        self,
        surface: Surface,
        view: View,
        badge: Line,
        footer: list[Line],
        cover: Callable[[Surface], None] | None = None,
        unsettled: Sequence[Entry] = (),
        cover_is_tall: bool = False,
    ) -> None:
        """`cover` draws in place of the upper panes. A tall footer pushes the log up over them."""
        width, height = surface.width, surface.height
        footer = footer[-(height - 2 - _LEAST_LOG) :]
        footer_top = height - max(FOOTER_HEIGHT, len(footer))
        log_height = _log_beneath_cover(height, cover_is_tall) if cover else self._log_height(view, height)
        upper_end = height - FOOTER_HEIGHT - log_height if log_height else footer_top
        least_log = min(log_height, _LEAST_LOG + bool(unsettled))
        log_top = max(1, min(upper_end, footer_top - least_log))

        self._draw_bar(surface, view, badge)
        upper = surface.part(0, 1, width, upper_end - 1)
        if cover:
            cover(upper)
        else:
            self._draw_upper(upper, view)
        self._draw_log(surface.part(0, log_top, width, footer_top - log_top), view, unsettled)
        surface.part(0, footer_top, width, height).clear()
        surface.lines(footer, 1, height - len(footer))

    def _log_height(self, view: View, height: int) -> int:
        """With no table to draw, the log also takes what the queue can spare."""
        usual = max(_LEAST_LOG, min(16, (height - 3) * 3 // 10))
        if self.shows_table(view):
            return 0 if self.table_alone else usual
        wanted = max(_LEAST_BESIDE_QUEUE, height // 2, queue_height(self._rows(view)))
        return max(usual, height - 1 - FOOTER_HEIGHT - wanted)

    def _rows(self, view: View) -> list[QueueRow]:
        inputs = (view, self.unfolded, self.focus)
        if inputs != self._rows_for:
            self._rows_for, self._kept_rows = inputs, queue_rows(*inputs)
        return self._kept_rows

    def _draw_bar(self, surface: Surface, view: View, badge: Line) -> None:
        voice = self.shell.voice
        when = voice.line(headline(view))
        room = surface.width - width_of(badge) - 4
        for_title = room - width_of(when) - 3
        title = voice.line(view.state.title or view.game.title, "title")
        title = title if for_title >= min(width_of(title), _LEAST_TITLE) else []
        left = clipped(strung([clipped(title, for_title), when], (" · ", "dim")), room)
        surface.write(0, 0, " " * surface.width, "bar")
        for x, line in ((1, left), (surface.width - width_of(badge) - 1, badge)):
            surface.line(0, [(text, f"bar {ink}") for text, ink in line], x)

    def _draw_log(self, surface: Surface, view: View, unsettled: Sequence[Entry]) -> None:
        def paint(picture: Surface) -> None:
            self.log_back = draw_log(picture, self.shell.voice, view, self._folds, self.log_back, unsettled)

        if surface.height:
            self._kept_log.draw(surface, (view, self.shell.voice, self.log_back, tuple(unsettled)), paint)

    def _draw_upper(self, surface: Surface, view: View) -> None:
        if self.table_alone:
            self.table.draw(surface, view, self.marked)
        elif self.shows_table(view):
            side = max(LEAST_WIDTH, min(58, surface.width * 36 // 100))
            self._draw_side(surface.part(0, 0, side, surface.height), view, SidePanes.draw_stacked)
            surface.divide(side)
            self.table.draw(surface.part(side + 1, 0, surface.width, surface.height), view, self.marked)
        else:
            self._draw_side(surface, view, SidePanes.draw_abreast)

    def _draw_side(self, surface: Surface, view: View, arrange: Callable[[SidePanes, Surface], None]) -> None:
        voice = self.shell.voice

        def paint(picture: Surface) -> None:
            panes = SidePanes(voice, view, self._queue, self._rows(view), self.in_focus(view), self.marked)
            arrange(panes, picture)

        self._kept_side.draw(surface, (view, voice, self.focus, self.marked, self.unfolded), paint)


def _log_beneath_cover(height: int, cover_is_tall: bool) -> int:
    return _LEAST_LOG if cover_is_tall else max(_LEAST_LOG, (height - 4) // 4)
