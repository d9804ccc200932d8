"""The centimetre grid: where it looks, its cursor, and whatever a mode lays over it."""

from collections.abc import Callable, Sequence
from math import dist
from typing import NamedTuple

from ultenor_tui.commands.points import spelled
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.table.terrain import Point, Span, blank_table
from ultenor_tui.core.text.words import Cell, _
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.drawing.lines import Line, text_width
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.shell import Shell
from ultenor_tui.ui.table import readout
from ultenor_tui.ui.table.camera import ZOOMS, Camera, clamped
from ultenor_tui.ui.table.margins import GUTTER, draw_rulers, legend, signposts
from ultenor_tui.ui.table.picture import Picture, Shade
from ultenor_tui.ui.table.tokens import draw_tokens

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
BIG_STEP = 5
CURSOR = "X"
NOBODY = -1
_ROOM_FOR_LEGEND = 20
"""The height from which the pane spares a line for it."""
_COARSEST_UNASKED = 5
_SCALE_FOR_A_SPRAWL = 3


class Overlay(NamedTuple):
    shades: tuple[Shade, ...] = ()
    path: Sequence[Point] = ()
    beyond: Sequence[Point] = ()
    """A stretch that cannot be gone, or seen along."""
    pins: Sequence[Point] = ()
    sketch: tuple[str, Sequence[Span]] | None = None
    marked: frozenset[int] = frozenset()
    measured_from: int | None = None
    status: Sequence[Cell] = ()
    """In place of what lies under the cursor."""


class TablePane:
    def __init__(self, shell: Shell) -> None:
        self.shell, self.camera = shell, Camera()
        self.cursor: Point | None = None
        """None while the pane just follows the turn."""
        self.step = 0
        """Centimetres to an arrow key, or 0 for one cell."""
        self.actor: int | None = None
        """Who acts in place of whoever has the turn."""
        self.overlay: Callable[[View], Overlay] | None = None
        self.whole_legend = False
        self._table = blank_table()
        self._zoom: int | None = None
        """The viewer's own choice: centimetres to a cell, or 0 for the whole table."""
        self._is_targeting = False
        self._seen: View | None = None
        self._framed: object = None
        self._followed: object = None
        self._wanted: list[Point] = []
        self._subjects: list[Point] = []
        """With no cursor, zooming closes in on the one of these that is nearest the middle."""
        self._kept: tuple[object, Picture] | None = None

    def press(self, key: str, view: View) -> bool:
        """The keys that only look around the table. Says whether this was one."""
        self._table, arrow = view.state.table, ARROWS.get(key.removeprefix("shift+"))
        if arrow:
            step = (self.step or self.camera.scale) * (BIG_STEP if key.startswith("shift+") else 1)
            x, y = self.place(view)
            self.cursor = clamped(self._table, (x + arrow[0] * step, y + arrow[1] * step))
            self.camera = self.camera.paged(self._table, self.cursor)
        elif len(key) == 1 and key in "0123456789":
            self.step = int(key) or 10
        elif key in ("+", "-"):
            self.zoom_by(1 if key == "+" else -1)
        elif key == "home":
            self.let_go()
        return bool(arrow) or key in ("home", *"0123456789+-")

    def place(self, view: View) -> Point:
        """Where the cursor is, or would first appear."""
        actor, table = self._actor(view), view.state.table
        return clamped(table, self.cursor or (actor and actor.at) or self.camera.middle(table))

    def point_at(self, point: Point, *with_it: Point) -> None:
        self.cursor = clamped(self._table, point)
        self._wanted = [self.cursor, *with_it]

    def look_at(self, who: Combatant) -> None:
        """Brings it into sight as the present target, with whoever acts if there is room."""
        if who.at:
            self.cursor, self._wanted = who.at, [who.at, *self._subjects[:1]]

    def let_go(self) -> None:
        self.cursor, self.step, self.whole_legend, self._followed = None, 0, False, None

    def zoom_to(self, scale: int) -> None:
        """0 fits the whole table to the pane."""
        middle = self.camera.middle(self._table)
        subject = self.cursor or min(self._subjects, key=lambda at: dist(at, middle), default=middle)
        self._zoom, self.step = scale, 0
        self.camera = self.camera._replace(scale=scale or self._fit())
        self.camera = self.camera.showing(self._table, [subject], afresh=True)

    def zoom_by(self, direction: int) -> None:
        """Closer if positive. Fitting the pane is one of the rungs."""
        fit, now = self._fit(), self.camera.scale
        rungs = sorted({*ZOOMS, fit}, reverse=direction > 0)
        scale = next((rung for rung in rungs if (now - rung) * direction > 0), now)
        self.zoom_to(0 if scale == fit else scale)

    def draw(self, surface: Surface, view: View, marked: frozenset[int]) -> None:
        voice, table = self.shell.voice, view.state.table
        has_legend = self.whole_legend or surface.height >= _ROOM_FOR_LEGEND
        key = legend(voice, table, surface.width - 2, self.whole_legend) if has_legend else []
        area = surface.part(GUTTER, 2, surface.width, surface.height - 3 - len(key))
        if self._is_targeting and not (marked or self.overlay):
            self.cursor = None
        self._is_targeting = bool(marked)
        self._aim(view, area)
        overlay = self.overlay(view) if self.overlay else Overlay()
        title = voice(
            _(
                "Table {width}×{height} · {scale} cm",
                width=table.width,
                height=table.height,
                scale=self.camera.scale,
            )
        )
        room = surface.width - text_width(title) - 7
        body = surface.titled(title, signposts(view.state, self.camera, room))
        draw_rulers(body, table, self.camera)
        self._paint(area, view, overlay, marked | overlay.marked)
        surface.lines(
            [*key, self._status(view, overlay, surface.width - 1)], 1, max(1, surface.height - 1 - len(key))
        )

    def _actor(self, view: View, chosen: int | None = None) -> Combatant | None:
        who = view.state.combatants.get(chosen or self.actor or view.state.active or NOBODY)
        return who if who and who.at else None

    def _fit(self) -> int:
        return self.camera.fitting(self._table.width, self._table.height)

    def _aim(self, view: View, area: Surface) -> None:
        table = self._table = view.state.table
        self.camera = self.camera._replace(columns=area.width, rows=area.height)
        places = [who.at for who in view.state.combatants.values() if who.at]
        # The pane's height is left out: a legend that takes a few rows is no reason to change the zoom.
        framing = (self.shell.size, area.width, table.width, table.height, len(places))
        if framing != self._framed:
            self._framed, self._followed = framing, self._followed if self.cursor else None
            self._wanted = self._wanted or ([self.cursor] if self.cursor else [])
            self._frame(places)
        actor = self._actor(view)
        self._subjects = [actor.at] if actor and actor.at else places
        followed = (actor and (actor.id, actor.at), view.state.round)
        if view is not self._seen and view.trails:
            self._followed = None
        self._seen = view
        if followed != self._followed and not self.overlay and not (self._wanted and self.cursor):
            self.cursor = None
            ways = [at for trail in view.trails for at in reversed(trail)]
            self._wanted = [*ways, actor.at] if actor and actor.at else ways
            standing = [who.at for who in view.state.standing() if who.at]
            self._wanted += standing if self._wanted and self.camera.can_hold(standing) else []
        self._followed = followed
        self.cursor = self.cursor and clamped(table, self.cursor)
        if self._wanted:
            self.camera, self._wanted = self.camera.showing(table, self._wanted), []

    def _frame(self, places: list[Point]) -> None:
        """Unless the viewer has chosen a zoom: the whole fight, as large as it will go."""
        scale = self._zoom or self._fit()
        if self._zoom is None:
            xs, ys = [x for x, _y in places], [y for _x, y in places]
            inner = self.camera._replace(columns=self.camera.columns - 6, rows=self.camera.rows - 2)
            needed = inner.fitting(max(xs) - min(xs) + 1, max(ys) - min(ys) + 1) if places else scale
            scale = min(scale, max(2, needed))
            scale = scale if scale <= _COARSEST_UNASKED else _SCALE_FOR_A_SPRAWL
        self.camera = self.camera._replace(scale=scale).showing(self._table, places or [(0, 0)], afresh=True)

    def _paint(self, area: Surface, view: View, overlay: Overlay, marked: frozenset[int]) -> None:
        picture = self._picture(view, overlay.shades, marked)
        area.paste(picture)
        for trail in () if self.overlay else view.trails:
            picture.trace(area, trail, "dim")
        actor = self._actor(view)
        if actor and actor.at and self.cursor and marked and not self.overlay:
            picture.trace(area, [actor.at, self.cursor], "path")
        picture.trace(area, overlay.beyond, "bad", "!")
        picture.trace(area, overlay.path, "path")
        if overlay.sketch:
            picture.sketch(area, *overlay.sketch)
        for spot in map(self.camera.spot, overlay.pins):
            if spot not in picture.taken:
                area.write(*spot, "@", "path")
        if self.cursor and self.camera.shows(spot := self.camera.spot(self.cursor)):
            under = picture.characters[spot[1]][spot[0]]
            area.write(*spot, under if spot in picture.taken and under.isalpha() else CURSOR, "cursor")

    def _picture(self, view: View, shades: tuple[Shade, ...], marked: frozenset[int]) -> Picture:
        inputs = (view, self.camera, marked, shades)
        if self._kept is None or self._kept[0] != inputs:
            picture = Picture(view.state.table, self.camera)
            for shade in shades:
                picture.shade(shade)
            picture.write_captions()
            draw_tokens(picture, view.state, marked)
            self._kept = inputs, picture
        return self._kept[1]

    def _status(self, view: View, overlay: Overlay, width: int) -> Line:
        actor = self._actor(view, overlay.measured_from)
        cells: list[Cell] = []
        if overlay.status:
            cells += overlay.status
        elif self.cursor:
            cells += readout.about_place(view, self.camera, self.cursor, actor)
        elif actor and actor.at:
            cells += readout.about_nearest_enemy(view, actor) or [
                Cell(actor.name, actor.side),
                Cell(spelled(actor.at)),
            ]
        if self.step:
            cells.append(Cell(_("step {cm} cm", cm=self.step), "dim"))
        return readout.fitted(self.shell.voice.cells(cells, " · "), width)
