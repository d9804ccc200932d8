"""The tape measure."""

from collections.abc import Sequence
from math import dist

from ultenor_tui.commands.points import shown_place
from ultenor_tui.commands.routes import Goal
from ultenor_tui.core.rules.placement import distance
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.table.sight import sees
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text.words import Cell, Words, _, joined
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.table.pointing import JUMP_HINT, STEP_HINT, ZOOM_HINT, Pointing
from ultenor_tui.ui.table.readout import length, sight
from ultenor_tui.ui.table.viewport import NOBODY, Overlay
from ultenor_tui.ui.text.voice import Hint


class Ruler(Pointing):
    def __init__(self, encounter: Encounter, ends: Sequence[Goal] = ()) -> None:
        super().__init__(encounter)
        points = [at for end in ends if (at := end.at if isinstance(end, Combatant) else end)]
        if points:
            self.start = points[0] if len(points) > 1 else self.start
            self.pane.point_at(points[-1], self.start)

    def use(self, key: str) -> bool:
        if key == " ":
            self.start = self.cursor
        elif key == "enter":
            self.close()
        return key in (" ", "enter")

    def overlay(self, view: View) -> Overlay:
        ends, first = (self.start, self.cursor), self._on(self.start)
        is_clear = sees(view.state.table, *ends)
        return Overlay(
            path=ends if is_clear else (),
            beyond=() if is_clear else ends,
            pins=[self.start],
            measured_from=first.id if first else NOBODY,
        )

    def readout(self) -> tuple[Words, Sequence[Cell], Sequence[Hint]]:
        game, a, b = self.view.game, self._on(self.start), self._on(self.cursor)
        ends = (a.name if a else shown_place(self.start), b.name if b else shown_place(self.cursor))
        cells = [Cell(joined(*ends, by=" → ")), Cell(length(game, dist(self.start, self.cursor)), "strong")]
        if a and b and a is not b:
            cells.append(Cell(_("{length} between bases", length=length(game, distance(a, b) or 0))))
        cells.append(sight(self.view.state.table, self.start, self.cursor))
        return _("Ruler"), cells, [(" ", _("from here")), JUMP_HINT, STEP_HINT, ZOOM_HINT]

    def _on(self, point: Point) -> Combatant | None:
        return next((who for who in self.view.state.combatants.values() if who.at == point), None)
