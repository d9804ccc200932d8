"""The initiative queue: a row for each combatant, or one for a whole group."""

from itertools import groupby

from ultenor_tui.core.describing import effect_words, standing_of
from ultenor_tui.core.panels import Cell
from ultenor_tui.core.state import Combatant
from ultenor_tui.core.text import _
from ultenor_tui.core.view import View
from ultenor_tui.ui.drawing.cache import scrolled
from ultenor_tui.ui.drawing.lines import Line, padded, text_width, width_of, wrapped
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.drawing.voice import Voice


def queue_rows(view: View, unfolded: bool, focus: int | None) -> list[list[Combatant]]:
    """A group folds into one row, unless the focus has been put on one of its members."""
    rows: list[list[Combatant]] = []
    for _key, run in groupby(view.lineup, key=lambda who: (who.id, None) if who.group is None else who.group):
        members = list(run)
        is_open = unfolded or any(who.id == focus for who in members)
        rows += [[who] for who in members] if is_open else [members]
    return rows


class QueuePane:
    def __init__(self) -> None:
        self._offset = 0

    def draw(
        self,
        surface: Surface,
        voice: Voice,
        view: View,
        rows: list[list[Combatant]],
        focus: int | None,
        marked: frozenset[int],
    ) -> None:
        height = surface.height - 1
        wanted = view.state.active if focus is None else focus
        place = next((y for y, row in enumerate(rows) if any(who.id == wanted for who in row)), self._offset)
        self._offset = scrolled(
            self._offset, place - (height > 4), place + min(2, height // 3), len(rows), height
        )
        shown = rows[self._offset : self._offset + height]
        above, below = self._offset, len(rows) - self._offset - len(shown)
        note = " ".join([f"▲{above}"] * bool(above) + [f"▼{below}"] * bool(below))
        body = surface.titled(voice(_("Initiative")), [(note, "dim")] if note else None)
        if not rows and view.audience == "narrator":
            empty = _("Nobody is here yet. Press i to add someone: “Ana side=heroes”, or “4 Orc”.")
            body.lines(wrapped(voice.line(empty, "dim"), body.width - 2), 1)
        table = [_cells(voice, view, row, marked) for row in shown]
        widths = [max(width_of(cells[column]) for cells in table) for column in range(4)] if table else []
        for y, (row, cells) in enumerate(zip(shown, table, strict=True)):
            widths[2] = min(widths[2], max(8, body.width // 3 + 1))
            line = [(_marker(view, row), "key")]
            for cell, width in zip(cells, widths, strict=False):
                line += (
                    padded(cell, width + bool(width))
                    if width_of(cell) <= width
                    else [*padded(cell, width), (" ", "")]
                )
            body.line(y, line + cells[-1], ink="selected" if any(who.id == wanted for who in row) else "")


def _marker(view: View, row: list[Combatant]) -> str:
    return "▶" if view.state.has_turn(row[0]) else " "


def _cells(voice: Voice, view: View, row: list[Combatant], marked: frozenset[int]) -> list[Line]:
    standing = [who for who in row if not who.out]
    lead = (standing or row)[0]
    ink = lead.side if standing else "dim"
    initiative: Line = [("" if lead.initiative is None else f"{lead.initiative:>2}", "dim")]
    pips = voice.line(view.game.action_pips(view.state, max(standing, key=_spent))) if standing else []
    if len(row) == 1:
        label = [(lead.label, "lit" if lead.id in marked else f"{ink} key" if standing else ink)]
        return [initiative, label, [(lead.name, ink)], pips, voice.cells(_states(view, lead), ", ")]
    count = f"{len(row)}" if len(standing) == len(row) else f"{len(standing)}/{len(row)}"
    return [
        initiative,
        [("+", "dim")],
        [(f"{count} {lead.kind}", ink)],
        pips,
        _members(view, standing, marked),
    ]


def _spent(who: Combatant) -> int:
    return who.actions_used


def _states(view: View, who: Combatant) -> list[Cell]:
    effects = [Cell(effect_words(view, each), "note" if each.secret else "warning") for each in who.effects]
    return [*standing_of(view, who), *([] if who.out else effects)]


def _members(view: View, standing: list[Combatant], marked: frozenset[int]) -> Line:
    """Their labels. One who is hurt, or under an effect, is in capitals."""
    line: Line = []
    spaced = any(text_width(who.label) > 1 for who in standing)
    for who in standing[:60]:
        troubled = next(
            (cell.ink for cell in _states(view, who) if cell.ink not in ("plain", "dim", "good")), None
        )
        ink = "lit" if who.id in marked else troubled or "key"
        line += [(who.label.upper() if troubled else who.label, ink), (" " * spaced, "")]
    return line
