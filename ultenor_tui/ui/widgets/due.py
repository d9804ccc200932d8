"""The tests that are owed. Those for after the fight stay folded into one line until then."""

from textual import events

from ultenor_tui.core.state.state import OwedRoll
from ultenor_tui.core.text.words import _, _n
from ultenor_tui.core.views.descriptions import owed_words
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.text.lines import Line, padded, strung, text_width
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.widgets.lines import Lines
from ultenor_tui.ui.widgets.messages import CombatantClicked


class DuePane(Lines):
    _view: View | None = None

    def show_due(self, voice: Voice, view: View) -> int:
        """Gives back the height that it would like, with its title."""
        self._voice, self._view = voice, view
        self.redraw((voice, view))
        return 1 + max(1, len(view.pressing) + (len(view.pressing) < len(view.owed_rolls)))

    def draw(self, width: int, height: int) -> list[Line]:
        if self._view is None:
            return []
        voice, view, listed = self._voice, self._view, self._view.pressing
        count = [(str(len(listed)), "lit" if any(owed.ripe for owed in listed) else "dim")]
        self.entitle(voice.line(_("Due"), "title"), count if listed else None)
        shown = listed[:height]
        name_width = min(max((text_width(owed.who.name) for owed in shown), default=0), max(8, width // 3))
        lines = [_line(voice, view, owed, name_width) for owed in shown]
        if later := len(view.owed_rolls) - len(listed):
            folded = _n("{count} test after the fight", "{count} tests after the fight", count=later)
            lines.append(voice.line(folded, "dim"))
        return lines or [voice.line(_("Nothing is owed."), "dim")]

    def on_click(self, event: events.Click) -> None:
        y = event.screen_y - self.content_region.y
        if self._view and 0 <= y < len(self._view.pressing):
            self.post_message(CombatantClicked(self._view.pressing[y].who.id))


def _line(voice: Voice, view: View, owed: OwedRoll, name_width: int) -> Line:
    test, needs, when, causes = owed_words(view, owed)
    tail = causes if owed.ripe else when
    parts = [
        padded(voice.line(owed.who.name, owed.who.side), name_width),
        voice.line(test),
        voice.line(needs, "warning" if owed.ripe else ""),
        voice.line(tail, "dim"),
    ]
    return strung(parts, (" ", ""))
