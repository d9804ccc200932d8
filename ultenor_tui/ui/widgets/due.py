"""The tests that are owed. Those for after the fight stay folded into one line until then."""

from textual import events

from ultenor_tui.core.state.state import OwedRoll
from ultenor_tui.core.text.words import _, _n
from ultenor_tui.core.views.descriptions import owed_words, who_owes
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.text.lines import Line, padded, strung, tag_at, tagged, width_of, wrapped
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.widgets.lines import Lines
from ultenor_tui.ui.widgets.messages import CombatantClicked

_USUAL_WIDTH = 34
_MOST_MEASURED = 50
"""More than any pane has room for."""


class DuePane(Lines):
    _view: View | None = None
    _measured_for: object = None

    def show_due(self, voice: Voice, view: View) -> int:
        """Gives back the height that it would like, with its title."""
        self._voice, self._view = voice, view
        self.redraw((voice, view))
        if (inputs := (voice, view, width := self.size.width or _USUAL_WIDTH)) != self._measured_for:
            lines = _lines(voice, view, view.pressing[:_MOST_MEASURED], width)
            folded = len(view.pressing) < len(view.owed_rolls)
            self._measured_for, self._wanted = inputs, 1 + max(1, sum(map(len, lines)) + folded)
        return self._wanted

    def draw(self, width: int, height: int) -> list[Line]:
        if self._view is None:
            return []
        voice, view, listed = self._voice, self._view, self._view.pressing
        count = [(str(len(listed)), "lit" if any(owed.ripe for owed in listed) else "dim")]
        self.entitle(voice.line(_("Due"), "title"), count if listed else None)
        shown, lines = listed[:height], list[Line]()
        spare = height - len(shown)
        for owed, own in zip(shown, _lines(voice, view, shown, width), strict=True):
            fitting = own if len(own) - 1 <= spare else [strung(own, ("", ""))]
            spare -= len(fitting) - 1
            lines += [tagged(line, "who", owed.who.id) for line in fitting]
        if later := len(view.owed_rolls) - len(listed):
            folded = _n("{count} test after the fight", "{count} tests after the fight", count=later)
            lines.append(voice.line(folded, "dim"))
        return lines or [voice.line(_("Nothing is owed."), "dim")]

    def on_click(self, event: events.Click) -> None:
        y = event.screen_y - self.content_region.y
        if 0 <= y < len(self.lines) and (who := tag_at(self.lines[y], 0, "who")):
            self.post_message(CombatantClicked(int(who)))


def _lines(voice: Voice, view: View, listed: list[OwedRoll], width: int) -> list[list[Line]]:
    """Those of each test. Causes that do not fit beside it go beneath."""
    names = [voice.line(who_owes(view, owed), owed.who.side) for owed in listed]
    name_width = min(max(map(width_of, names), default=0), max(8, width // 3))
    lines = []
    for name, owed in zip(names, listed, strict=True):
        test, needs, when, causes = owed_words(view, owed)
        parts = [
            padded(name, name_width),
            voice.line(test),
            voice.line(needs, "warning" if owed.ripe else ""),
        ]
        head, tail = strung(parts, (" ", "")), [(" ", ""), *voice.line(causes if owed.ripe else when, "dim")]
        is_cut = owed.ripe and width_of(head + tail) > width
        lines.append([head, *wrapped(tail, width, 1)] if is_cut else [head + tail])
    return lines
