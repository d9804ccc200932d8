"""What every gesture that points at the table shares: its cursor keys, and jumping to a token."""

from collections.abc import Callable, Sequence
from math import dist

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.controller import CANCEL_KEYS, Gesture, Prompting
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.table.viewport import Overlay
from ultenor_tui.ui.text.lines import strung, width_of
from ultenor_tui.ui.text.voice import Hint

JUMP_HINT: Hint = ("a-z", _("jump"))
STEP_HINT: Hint = ("0-9", _("cm a key"))
ZOOM_HINT: Hint = ("pageup", _("zoom"))
_ZOOM_KEYS = {"pageup": 1, "pagedown": -1, "z": 1, "Z": -1}


class Pointing(Gesture[Encounter]):
    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter)
        self.pane = encounter.board.table
        self.start = self.pane.place(encounter.view)
        self.named: int | None = None
        """Whom the cursor has just jumped to."""
        self._typed, self._was_folded = "", encounter.board.table_folded
        encounter.board.table_folded, self.pane.overlay = False, self.overlay
        self.pane.point_at(self.start)

    @property
    def view(self) -> View:
        return self.owner.view

    @property
    def cursor(self) -> Point:
        return self.pane.place(self.view)

    def overlay(self, view: View) -> Overlay:
        raise NotImplementedError

    def readout(self) -> tuple[Words, Sequence[Cell], Sequence[Hint]]:
        """The footer's title, what follows it, and the keys."""
        raise NotImplementedError

    def use(self, key: str) -> bool:
        """The gesture's own keys, which come first. Says whether this was one."""
        raise NotImplementedError

    def press(self, key: str) -> None:
        typed, self._typed = self._typed, ""
        if self.use(key) or self._jump(typed, key):
            return
        if key in CANCEL_KEYS:
            self.close()
        elif key in _ZOOM_KEYS:
            self.pane.zoom_by(_ZOOM_KEYS[key])
        elif key == "home":
            self.go_to(self.start)
        elif key in ("tab", "shift+tab"):
            self._cycle(1 if key == "tab" else -1)
        elif key.isalpha() and len(key) == 1:
            raise Malformed(_("Nobody on the table has the label “{label}”.", label=key))
        else:
            before = self.cursor
            self.pane.press(key, self.view)
            self.named = self.named if self.cursor == before else None

    def keeps(self, key: str) -> bool:
        return any(who.label.startswith((self._typed + key).lower()) for who in self._placed())

    def go_to(self, point: Point) -> None:
        self.named = None
        self.pane.point_at(point, self.start)

    def jump_to(self, who: Combatant) -> None:
        self.go_to(who.at or self.cursor)
        self.named = who.id

    def drag_to(self, point: Point) -> None:
        self.pane.cursor, self.named = point, None

    def click(self, point: Point, who: Combatant | None) -> None:
        """The first click goes there, and a second on the same place is Enter."""
        before = (self.cursor, self.named)
        self.pane.cursor, self.named = (who.at, who.id) if who and who.at else (point, None)
        if (self.cursor, self.named) == before:
            self.press("enter")

    def close(self) -> None:
        super().close()
        self.pane.overlay, self.owner.board.table_folded = None, self._was_folded
        self.pane.let_go()

    def close_with(self, then: Callable[[str], object], line: str) -> None:
        self.close()
        then(line)

    def prompting(self, width: int) -> Prompting:
        title, cells, hints = self.readout()
        said = [(self.voice(title) + " › ", "title"), *self.voice.cells(cells, " · ")]
        way_out = self.voice.hint("escape", _("back"))
        return Prompting([said, strung([self.voice.hints(hints, width - width_of(way_out) - 2)[0], way_out])])

    def _placed(self) -> list[Combatant]:
        return [who for who in self.view.state.combatants.values() if who.at]

    def _jump(self, typed: str, key: str) -> bool:
        """A label's first letter jumps at once, and its second puts that right."""
        if len(key) != 1 or not key.isalpha():
            return False
        by_label = {who.label: who for who in self._placed()}
        who = (typed and by_label.get(typed + key.lower())) or by_label.get(
            key if key in _ZOOM_KEYS else key.lower()
        )
        if who:
            self.jump_to(who)
        if not (who and len(who.label) > 1) and any(label[0] == key and label[1:] for label in by_label):
            self._typed = key
        return bool(who or self._typed)

    def _cycle(self, direction: int) -> None:
        others = [who for who in self._placed() if not who.out and who.at != self.start]
        if others := sorted(others, key=lambda who: dist(who.at or self.start, self.start)):
            ids = [who.id for who in others]
            index = ids.index(self.named) + direction if self.named in ids else min(direction, 0)
            self.jump_to(others[index % len(others)])
