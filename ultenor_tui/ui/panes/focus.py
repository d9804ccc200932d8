"""The combatant in focus: its action counters, what the next action costs, and its state."""

from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Cell
from ultenor_tui.core.views.descriptions import effect_words
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.drawing.lines import Line, wrapped
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.drawing.voice import Voice


def focus_lines(voice: Voice, view: View, who: Combatant, width: int) -> list[Line]:
    details = view.game.details(view.state, who) if view.knows(who) else ()
    lines = [voice.cells(cells) for cells in details]
    if who.effects:
        effects = voice.cells((Cell(effect_words(view, each), "warning") for each in who.effects), ", ")
        lines[2:2] = wrapped(effects, width - 1)[:3]
    return lines


def draw_focus(surface: Surface, voice: Voice, who: Combatant, lines: list[Line]) -> None:
    surface.titled(voice(who.name), [(who.label, "key")], ink=f"title {who.side}").lines(lines, 1)
