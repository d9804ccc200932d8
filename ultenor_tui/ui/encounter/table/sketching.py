"""Drawing ground by the cursor. Each stroke is a `terrain` command, and so one undo."""

from collections.abc import Sequence

from ultenor_tui.commands.verbs.table.drawing import GROUNDS, NEAR, drawn
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.table import terrain
from ultenor_tui.core.table.shapes import nearest_of
from ultenor_tui.core.table.terrain import DOORS, Point
from ultenor_tui.core.text.words import Cell, Words, _, joined
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.controller import CANCEL_KEYS, Prompting
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.table.pointing import STEP_HINT, Pointing
from ultenor_tui.ui.table.viewport import NOBODY, Overlay, Viewport
from ultenor_tui.ui.text.lines import flowed, inked
from ultenor_tui.ui.text.voice import Hint

_BRUSHES = {
    "w": terrain.WALL,
    "f": terrain.FLOOR,
    "r": terrain.ROUGH,
    "c": terrain.COVER,
    "a": terrain.WATER,
    "d": terrain.DOOR,
    "s": terrain.SECRET_DOOR,
}
_SHAPES = {"line": _("line"), "": _("rectangle"), "outline": _("outline"), "fill": _("fill")}


def door_line(pane: Viewport, view: View) -> str:
    """The command for the door under the cursor, which when zoomed out may be some way from it."""
    if pane.cursor is None:
        return "door"
    door = nearest_of(view.state.table, DOORS, pane.place(view), max(NEAR, pane.camera.scale))
    return Command("door", door or pane.cursor).line


class Sketching(Pointing):
    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter)
        self._ground, self._shape = terrain.WALL, "line"
        self._anchor: Point | None = None
        # On whole cells, strokes that look as if they meet do.
        scale = self.pane.camera.scale
        self.go_to((self.start[0] // scale * scale, self.start[1] // scale * scale))

    def keeps(self, key: str) -> bool:
        """It undoes a stroke by itself, and goes on drawing."""
        return True

    def use(self, key: str) -> bool:
        encounter = self.owner
        if key in _BRUSHES:
            self._ground = _BRUSHES[key]
        elif key in ("tab", "shift+tab"):
            shapes = list(_SHAPES)
            self._shape = shapes[(shapes.index(self._shape) + (1 if key == "tab" else -1)) % len(shapes)]
        elif key in (" ", "enter"):
            self._stroke(goes_on=key == " ")
        elif key in CANCEL_KEYS and self._anchor:
            self._anchor = None
        elif key in ("u", "U"):
            self._anchor = None
            encounter.run("undo" if key == "u" else "redo")
        elif key == "o":
            encounter.run(door_line(self.pane, self.view))
        elif key in ("l", ":"):
            encounter.ask(Command("label", self.cursor).unfinished if key == "l" else "")
        else:
            return key.isalpha() and len(key) == 1 and key not in "zZ"
        return True

    def overlay(self, view: View) -> Overlay:
        if self._anchor is None or self._shape == "fill":
            return Overlay(measured_from=NOBODY)
        spans = drawn(view.state.table, self._shape, [self._anchor, self.cursor])
        return Overlay(sketch=(self._ground, spans), measured_from=NOBODY)

    def readout(self) -> tuple[Words, Sequence[Cell], Sequence[Hint]]:
        hints: list[Hint] = [
            ("tab", _("shape")),
            ("o", _("door")),
            ("l", _("label")),
            ("u", _("undo")),
            STEP_HINT,
        ]
        if self._shape == "fill" or self._anchor is None:
            return (
                _SHAPES[self._shape],
                [],
                [("enter", _("fill") if self._shape == "fill" else _("begin")), *hints],
            )
        across, down = (abs(end - start) + 1 for start, end in zip(self._anchor, self.cursor, strict=True))
        bend = [(" ", _("bend"))] * (self._shape == "line")
        return (
            joined(_SHAPES[self._shape], f"{across}×{down}", by=" "),
            [],
            [("enter", _("draw")), *bend, *hints],
        )

    def prompting(self, width: int) -> Prompting:
        title, keys = super().prompting(width).above
        brushes = [
            inked(
                self.voice.hint(key, GROUNDS[ground].label),
                "lit" * (ground == self._ground),
            )
            for key, ground in _BRUSHES.items()
        ]
        return Prompting([*flowed([title, *brushes], width, (" ", "")), keys])

    def _stroke(self, goes_on: bool) -> None:
        if self._anchor is None and self._shape != "fill":
            self._anchor = self.cursor
            return
        points = [self.cursor] if self._shape == "fill" or not self._anchor else [self._anchor, self.cursor]
        self.owner.run(Command("terrain", GROUNDS[self._ground].value, *points).then(self._shape).line)
        self._anchor = self.cursor if goes_on and self._shape == "line" else None
