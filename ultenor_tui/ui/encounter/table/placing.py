"""Putting combatants down by the cursor."""

from collections.abc import Sequence

from ultenor_tui.commands.points import shown_place
from ultenor_tui.commands.verbs.table.moving import free_spot
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.picker import Picker
from ultenor_tui.ui.encounter.table.pointing import JUMP_HINT, STEP_HINT, ZOOM_HINT, Pointing
from ultenor_tui.ui.table.viewport import Overlay
from ultenor_tui.ui.text.voice import Hint


def start_placing(encounter: Encounter) -> None:
    """A cursor that is already out says where; otherwise it starts from where they stand."""
    view, pointed = encounter.view, encounter.board.table.cursor

    def chosen(whom: list[Combatant]) -> None:
        encounter.board.table.cursor = pointed or whom[0].at
        encounter.enter(Placing(encounter, whom))

    first = encounter.board.in_focus(view)
    candidates = sorted(view.lineup, key=lambda who: (bool(who.at), who is not first))
    encounter.enter(Picker(encounter, _("Place"), chosen, many=True, candidates=candidates))


class Placing(Pointing):
    def __init__(self, encounter: Encounter, whom: list[Combatant]) -> None:
        super().__init__(encounter)
        self._whom = whom

    def use(self, key: str) -> bool:
        if key in ("enter", "delete"):
            place = self.cursor if key == "enter" else None
            self.close_with(self.owner.run, Command("place", self._whom, place).line)
        return key in ("enter", "delete")

    def carries(self, who: Combatant) -> bool:
        return any(each.id == who.id for each in self._whom)

    def overlay(self, view: View) -> Overlay:
        return Overlay(marked=frozenset(who.id for who in self._whom))

    def readout(self) -> tuple[Words, Sequence[Cell], Sequence[Hint]]:
        cells = [Cell(shown_place(self.cursor), "strong")]
        if len(self._whom) == 1 and free_spot(self.view.state, self._whom[0], self.cursor) != self.cursor:
            cells.append(Cell(_("no room"), "warning"))
        hints = [("enter", _("put down")), ("delete", _("take off")), JUMP_HINT, STEP_HINT, ZOOM_HINT]
        return _("Place {who}", who=[*self._whom[:3], *["…"] * bool(self._whom[3:])]), cells, hints
