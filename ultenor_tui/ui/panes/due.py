"""The tests that are owed. Those for after the fight stay folded into one line until then."""

from ultenor_tui.core.state.state import OwedRoll
from ultenor_tui.core.text.words import _, _n
from ultenor_tui.core.views.descriptions import owed_words
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.drawing.lines import Line, padded, strung, text_width
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.drawing.voice import Voice


def pressing(view: View) -> list[OwedRoll]:
    return [owed for owed in view.owed_rolls if owed.ripe or owed.when != "fight"]


def due_height(view: View) -> int:
    listed = len(pressing(view))
    return max(1, listed + (listed < len(view.owed_rolls)))


def draw_due(surface: Surface, voice: Voice, view: View) -> None:
    listed = pressing(view)
    ripe = sum(owed.ripe for owed in listed)
    body = surface.titled(voice(_("Due")), [(str(len(listed)), "lit" if ripe else "dim")] if listed else None)
    shown = listed[: body.height]
    name_width = min(max((text_width(owed.who.name) for owed in shown), default=0), max(8, body.width // 3))
    lines = [_line(voice, view, owed, name_width) for owed in shown]
    if later := len(view.owed_rolls) - len(listed):
        folded = _n("{count} test after the fight", "{count} tests after the fight", count=later)
        lines.append(voice.line(folded, "dim"))
    body.lines(lines or [voice.line(_("Nothing is owed."), "dim")], 1)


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
