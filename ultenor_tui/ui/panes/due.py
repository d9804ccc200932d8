"""The tests that are owed. Those for after the fight stay folded into one line until then."""

from ultenor_tui.core.debts import Debt
from ultenor_tui.core.describing import debt_words
from ultenor_tui.core.text import _, _n
from ultenor_tui.core.view import View
from ultenor_tui.ui.drawing.lines import Line, clipped, strung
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
    lines = [_line(voice, view, debt, body.width) for debt in listed[: body.height]]
    if later := len(view.debts) - len(listed):
        lines.append(
            voice.line(
                _n("{count} test after the fight", "{count} tests after the fight", count=later), "dim"
            )
        )
    body.lines(lines or [voice.line(_("Nothing is owed."), "dim")], 1)


def _line(voice: Voice, view: View, debt: Debt, width: int) -> Line:
    test, needs, when, causes = debt_words(view, debt)
    name = clipped(voice.line(debt.who.name, debt.who.side), max(8, width // 3))
    tail = causes if debt.ripe else when
    parts = [
        name,
        voice.line(test),
        voice.line(needs, "warning" if debt.ripe else ""),
        voice.line(tail, "dim"),
    ]
    return strung(parts, (" ", ""))
