"""The top line of a screen."""

from ultenor_tui.ui.text.lines import Line, clipped, padded, strung, width_of
from ultenor_tui.ui.widgets.lines import Lines

_LEAST_TITLE = 11


class TopBar(Lines):
    filler = "bar"
    _parts: tuple[Line, Line, Line] = ([], [], [])

    def show_parts(self, title: Line, subtitle: Line, badge: Line) -> None:
        """The title gives way to the subtitle, and both to the badge at the right."""
        self._parts = title, subtitle, badge
        self.redraw(self._parts)

    def draw(self, width: int, height: int) -> list[Line]:
        title, subtitle, badge = self._parts
        room = width - width_of(badge) - 4
        for_title = room - width_of(subtitle) - 3
        title = title if for_title >= min(width_of(title), _LEAST_TITLE) else []
        left = padded(strung([clipped(title, for_title), subtitle], (" · ", "dim")), room)
        return [[(text, f"bar {ink}") for text, ink in ((" ", ""), *left, ("  ", ""), *badge)]]
