"""The whole picture of an encounter: the top bar, the four panes, and the lines at the bottom."""

from collections.abc import Callable, Sequence

from ultenor_tui.core.describing import headline
from ultenor_tui.core.fields import TABLE
from ultenor_tui.core.log import Entry
from ultenor_tui.core.state import Combatant
from ultenor_tui.core.view import View
from ultenor_tui.ui.drawing.cache import Kept
from ultenor_tui.ui.drawing.lines import Line, clipped, strung, width_of
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.panes.due import draw_due, due_height
from ultenor_tui.ui.panes.focus import draw_focus, focus_lines
from ultenor_tui.ui.panes.log import draw_log
from ultenor_tui.ui.panes.queue import QueuePane, queue_rows
from ultenor_tui.ui.shell import Shell
from ultenor_tui.ui.table.pane import TablePane

FOOTER_HEIGHT = 2
_LEAST_LOG = 3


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
        self._queue = QueuePane()
        self._kept_side, self._kept_log = Kept(), Kept()

    def in_focus(self, view: View) -> Combatant | None:
        chosen = None if self.focus is None else view.state.combatants.get(self.focus)
        return chosen or view.state.current

    def shows_table(self, view: View) -> bool:
        folded = TABLE.of(view.state) == "physical" if self.table_folded is None else self.table_folded
        return self.table_alone or not folded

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
    ) -> None:
        """`cover` draws in place of the upper panes. A tall footer pushes the log up over them."""
        width, height = surface.width, surface.height
        footer = footer[-(height - 2 - _LEAST_LOG) :]
        footer_top = height - max(FOOTER_HEIGHT, len(footer))
        log_height = 0 if self.table_alone and not cover else _log_height(height, bool(cover))
        upper_end = height - FOOTER_HEIGHT - log_height if log_height else footer_top
        upper = surface.part(0, 1, width, upper_end - 1)
        self._draw_bar(surface, view, badge)
        if cover:
            cover(upper)
        else:
            self._draw_upper(upper, view)
        log_top = min(1 + upper.height, footer_top - min(log_height, _LEAST_LOG + bool(unsettled)))
        self._draw_log(surface.part(0, max(1, log_top), width, footer_top - max(1, log_top)), view, unsettled)
        surface.part(0, footer_top, width, height).clear()
        surface.lines(footer, 1, height - len(footer))

    def _draw_bar(self, surface: Surface, view: View, badge: Line) -> None:
        voice = self.shell.voice
        when = voice.line(headline(view))
        room = surface.width - width_of(badge) - width_of(when) - 7
        title = clipped(voice.line(view.state.title or view.game.title, "title"), room) if room > 5 else []
        surface.write(0, 0, " " * surface.width, "bar")
        for x, line in (
            (1, strung([title, when], (" · ", "dim"))),
            (surface.width - width_of(badge) - 1, badge),
        ):
            surface.line(0, [(text, f"bar {ink}") for text, ink in line], x)

    def _draw_log(self, surface: Surface, view: View, unsettled: Sequence[Entry]) -> None:
        def paint(picture: Surface) -> None:
            self.log_back = draw_log(picture, self.shell.voice, view, self.log_back, unsettled)

        if surface.height:
            self._kept_log.draw(surface, (view, self.shell.voice, self.log_back, tuple(unsettled)), paint)

    def _draw_upper(self, surface: Surface, view: View) -> None:
        side = 0 if self.table_alone else max(35, min(58, surface.width * 36 // 100))
        inputs = (view, self.shell.voice, self.focus, self.marked, self.unfolded)
        if not self.shows_table(view):
            self._kept_side.draw(surface, inputs, lambda picture: self._draw_without_table(picture, view))
            return
        if side:
            part = surface.part(0, 0, side, surface.height)
            self._kept_side.draw(
                part, inputs, lambda picture: self._draw_side(picture, view, with_queue=True)
            )
            surface.divide(side)
        self.table.draw(surface.part(side + bool(side), 0, surface.width, surface.height), view, self.marked)

    def _draw_without_table(self, surface: Surface, view: View) -> None:
        left = surface.width - max(35, surface.width // 3) - 1
        rows = queue_rows(view, self.unfolded, self.focus)
        self._queue.draw(
            surface.part(0, 0, left, surface.height), self.shell.voice, view, rows, self.focus, self.marked
        )
        surface.divide(left)
        self._draw_side(surface.part(left + 1, 0, surface.width, surface.height), view, with_queue=False)

    def _draw_side(self, surface: Surface, view: View, with_queue: bool) -> None:
        """The queue has first call on the room, once the other two have their least."""
        voice, width, who = self.shell.voice, surface.width, self.in_focus(view)
        rows = queue_rows(view, self.unfolded, self.focus) if with_queue else []
        details = focus_lines(voice, view, who, width) if who else []
        focus, due = 1 + min(2, len(details)) if details else 0, 1 + min(2, due_height(view))
        spare = max(0, surface.height - focus - due - (1 + max(3, len(rows)) if with_queue else 0))
        more_due = min(due_height(view) + 1 - due, max(spare // 2, spare - len(details) + 2))
        focus, due = focus + min(max(0, len(details) - 2), spare - more_due), due + more_due
        top = surface.height - focus - due if with_queue else 0
        if with_queue:
            self._queue.draw(surface.part(0, 0, width, top), voice, view, rows, self.focus, self.marked)
        if who and details:
            draw_focus(surface.part(0, top, width, focus), voice, who, details)
        draw_due(surface.part(0, top + focus, width, surface.height), voice, view)


def _log_height(height: int, beneath_panel: bool) -> int:
    return max(_LEAST_LOG, (height - 4) // 4 if beneath_panel else min(16, (height - 3) * 3 // 10))
