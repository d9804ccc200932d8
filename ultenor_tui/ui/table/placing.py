"""Putting combatants down by the cursor."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ultenor_tui.commands.points import spelled
from ultenor_tui.commands.verbs.moving import free_spot
from ultenor_tui.core.rules.command import naming
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.drawing.voice import Hint
from ultenor_tui.ui.encounter.picker import Picker
from ultenor_tui.ui.table.pane import Overlay
from ultenor_tui.ui.table.pointing import JUMP_HINT, STEP_HINT, ZOOM_HINT, Pointing

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen


def start_placing(screen: EncounterScreen) -> None:
    """A cursor that is already out says where; otherwise it starts from where they stand."""
    view, pointed = screen.view, screen.board.table.cursor

    def chosen(whom: list[Combatant]) -> None:
        screen.board.table.cursor = pointed or whom[0].at
        screen.enter(Placing(screen, whom))

    first = screen.board.in_focus(view)
    candidates = sorted(view.lineup, key=lambda who: (bool(who.at), who is not first))
    screen.enter(Picker(screen, _("Place"), chosen, many=True, candidates=candidates))


class Placing(Pointing):
    def __init__(self, screen: EncounterScreen, whom: list[Combatant]) -> None:
        super().__init__(screen)
        self._whom = whom

    def use(self, key: str) -> bool:
        if key in ("enter", "delete"):
            place = spelled(self.cursor) if key == "enter" else ""
            self.close_with(self.screen.run, f"place {naming(*self._whom)} {place}")
        return key in ("enter", "delete")

    def overlay(self, view: View) -> Overlay:
        return Overlay(marked=frozenset(who.id for who in self._whom))

    def readout(self) -> tuple[Words, Sequence[Cell], Sequence[Hint]]:
        cells = [Cell(spelled(self.cursor), "strong")]
        if len(self._whom) == 1 and free_spot(self.view.state, self._whom[0], self.cursor) != self.cursor:
            cells.append(Cell(_("no room"), "warning"))
        hints = [("enter", _("put down")), ("delete", _("take off")), JUMP_HINT, STEP_HINT, ZOOM_HINT]
        return _("Place {who}", who=[*self._whom[:3], *["…"] * bool(self._whom[3:])]), cells, hints
