"""How the queue, the details and the owed tests share their room."""

from typing import NamedTuple

from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.drawing.voice import Voice
from ultenor_tui.ui.panes.due import draw_due, due_height
from ultenor_tui.ui.panes.focus import draw_focus, focus_lines
from ultenor_tui.ui.panes.queue import QueuePane, QueueRow, queue_height

LEAST_WIDTH = 35
_LEAST_QUEUE = 4
_LEAST_PANE = 3
"""A title and two lines."""


class SidePanes(NamedTuple):
    voice: Voice
    view: View
    queue: QueuePane
    rows: list[QueueRow]
    focus: Combatant | None
    marked: frozenset[int]

    def draw_stacked(self, surface: Surface) -> None:
        """The queue has first call on the room, once the other two have their least."""
        wanted = max(_LEAST_QUEUE, queue_height(self.rows))
        top = self._draw_details_and_due(surface, surface.height - wanted, at_bottom=True)
        self._draw_queue(surface.part(0, 0, surface.width, top))

    def draw_abreast(self, surface: Surface) -> None:
        """The queue takes the table's room."""
        left = surface.width - max(LEAST_WIDTH, surface.width // 3) - 1
        self._draw_queue(surface.part(0, 0, left, surface.height))
        surface.divide(left)
        right = surface.part(left + 1, 0, surface.width, surface.height)
        self._draw_details_and_due(right, surface.height, at_bottom=False)

    def _draw_queue(self, surface: Surface) -> None:
        self.queue.draw(surface, self.voice, self.view, self.rows, self.focus, self.marked)

    def _draw_details_and_due(self, surface: Surface, room: int, at_bottom: bool) -> int:
        """Gives back the row at which they start."""
        voice, view, width = self.voice, self.view, surface.width
        lines = focus_lines(voice, view, self.focus, width) if self.focus else []
        details, due = _shares(1 + len(lines) if lines else 0, 1 + due_height(view), room)
        top = surface.height - details - due if at_bottom else 0
        if self.focus and lines:
            draw_focus(surface.part(0, top, width, details), voice, self.focus, lines)
        draw_due(surface.part(0, top + details, width, surface.height), voice, view)
        return top


def _shares(details_wanted: int, due_wanted: int, room: int) -> tuple[int, int]:
    """Each has its least. They halve what is left, and either may take what the other has no use for."""
    details, due = min(details_wanted, _LEAST_PANE), min(due_wanted, _LEAST_PANE)
    spare = max(0, room - details - due)
    more_due = min(due_wanted - due, max(spare // 2, spare - (details_wanted - details)))
    return min(details_wanted, details + spare - more_due), due + more_due
