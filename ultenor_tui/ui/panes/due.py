"""The tests that are owed. Those for after the fight stay folded into one line until then."""

from ultenor_tui.core.debts import Debt
from ultenor_tui.core.describing import debt_words
from ultenor_tui.core.text import _, _n
from ultenor_tui.core.view import View
from ultenor_tui.ui.drawing.lines import Line, padded, strung, text_width
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.drawing.voice import Voice


def pressing(view: View) -> list[Debt]:
    return [debt for debt in view.debts if debt.ripe or debt.when != "fight"]


def due_height(view: View) -> int:
    listed = len(pressing(view))
    return max(1, listed + (listed < len(view.debts)))


def draw_due(surface: Surface, voice: Voice, view: View) -> None:
    listed = pressing(view)
    ripe = sum(debt.ripe for debt in listed)
    body = surface.titled(voice(_("Due")), [(str(len(listed)), "lit" if ripe else "dim")] if listed else None)
    shown = listed[: body.height]
    name_width = min(max((text_width(debt.who.name) for debt in shown), default=0), max(8, body.width // 3))
    lines = [_line(voice, view, debt, name_width) for debt in shown]
    if later := len(view.debts) - len(listed):
        folded = _n("{count} test after the fight", "{count} tests after the fight", count=later)
        lines.append(voice.line(folded, "dim"))
    body.lines(lines or [voice.line(_("Nothing is owed."), "dim")], 1)


def _line(voice: Voice, view: View, debt: Debt, name_width: int) -> Line:
    test, needs, when, causes = debt_words(view, debt)
    tail = causes if debt.ripe else when
    parts = [
        padded(voice.line(debt.who.name, debt.who.side), name_width),
        voice.line(test),
        voice.line(needs, "warning" if debt.ripe else ""),
        voice.line(tail, "dim"),
    ]
    return strung(parts, (" ", ""))
