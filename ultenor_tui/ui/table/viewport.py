"""Where one viewer looks on the table: the camera, the cursor, and whatever a gesture lays over it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import dist
from typing import NamedTuple

from ultenor_tui.core.rules.placement import enemies_in_reach
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.table.terrain import Point, Span, blank_table
from ultenor_tui.core.text.words import Cell
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.table.camera import ZOOMS, Camera, clamped
from ultenor_tui.ui.table.picture import Shade

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
LOOKING_KEYS = frozenset([*ARROWS, *(f"shift+{arrow}" for arrow in ARROWS), "home", *"0123456789+-"])
BIG_STEP = 5
NOBODY = -1
_COARSEST_UNASKED = 5
_SCALE_FOR_A_SPRAWL = 3
_SCALE_FOR_A_MELEE = 2
"""The coarsest at which bases that touch are drawn apart."""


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


class Viewport:
    def __init__(self) -> None:
        self.camera = Camera()
        self.cursor: Point | None = None
        """None while the pane just follows the turn."""
        self.step = 0
        """Centimetres to an arrow key, or 0 for one cell."""
        self.actor: int | None = None
        """Who acts in place of whoever has the turn."""
        self.reach: float | None = None
        """That of the power that is being aimed, in place of a weapon's."""
        self.overlay: Callable[[View], Overlay] | None = None
        self.whole_legend = False
        self._table = blank_table()
        self._zoom: int | None = None
        """The viewer's own choice: centimetres to a cell, or 0 for the whole table."""
        self._overview = self.camera.scale
        """The scale that shows the whole fight."""
        self._is_targeting = False
        self._seen: View | None = None
        self._framed: object = None
        self._followed: object = None
        self._wanted: list[Point] = []
        self._subjects: list[Point] = []
        """With no cursor, zooming closes in on the one of these that is nearest the middle."""

    def press(self, key: str, view: View) -> None:
        """One of the keys that only look around the table."""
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

    def place(self, view: View) -> Point:
        """Where the cursor is, or would first appear."""
        actor, table = self.who_acts(view), view.state.table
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

    @contextmanager
    def held_still(self) -> Iterator[None]:
        """Whatever is pointed at meanwhile does not move the camera."""
        yield
        self._wanted = []

    def pan(self, across: int, down: int) -> None:
        self.camera = self.camera.panned(self._table, across, down)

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

    def who_acts(self, view: View, chosen: int | None = None) -> Combatant | None:
        who = view.state.combatants.get(chosen or self.actor or view.state.active or NOBODY)
        return who if who and who.at else None

    def _fit(self) -> int:
        return self.camera.fitting(self._table.width, self._table.height)

    def follow(self, view: View, marked: frozenset[int], columns: int, rows: int, lent: int = 0) -> None:
        """Brings the camera up to date. Of the pane's rows, `lent` are the legend's for the moment."""
        if self._is_targeting and not (marked or self.overlay):
            self.cursor = None
        self._is_targeting = bool(marked)
        table = self._table = view.state.table
        self.camera = self.camera._replace(columns=columns, rows=max(1, rows - lent))
        places = [who.at for who in view.state.combatants.values() if who.at]
        framing = (columns, rows, table.width, table.height, len(places))
        if framing != self._framed:
            self._framed, self._followed = framing, self._followed if self.cursor else None
            self._wanted = self._wanted or ([self.cursor] if self.cursor else [])
            self._frame(places)
        actor = self.who_acts(view)
        self._subjects = [actor.at] if actor and actor.at else places
        followed = (actor and (actor.id, actor.at), view.state.round)
        if view is not self._seen and view.trails:
            self._followed = None
        is_pinged = view.ping and view is not self._seen and not self.overlay
        self._seen = view
        if followed != self._followed and not self.overlay and not (self._wanted and self.cursor):
            self.cursor = None
            self._close_in(view, actor)
            ways = [at for trail in view.trails for at in reversed(trail)]
            self._wanted = [*ways, actor.at] if actor and actor.at else ways
            standing = [who.at for who in view.state.standing() if who.at]
            self._wanted += standing if self._wanted and self.camera.can_hold(standing) else []
        self._followed = followed
        if is_pinged and view.ping:
            self._wanted = [view.ping]
        self.cursor = self.cursor and clamped(table, self.cursor)
        if self._wanted:
            self.camera, self._wanted = self.camera.showing(table, self._wanted), []

    def _close_in(self, view: View, actor: Combatant | None) -> None:
        """On a melee, for the turn of one who is in it, unless the viewer has chosen a zoom."""
        is_engaged = actor is not None and bool(enemies_in_reach(view.state, actor))
        scale = min(self._overview, _SCALE_FOR_A_MELEE) if is_engaged else self._overview
        if self._zoom is None and scale != self.camera.scale:
            subjects = self._subjects or [(0, 0)]
            self.camera = self.camera._replace(scale=scale).showing(self._table, subjects, afresh=True)

    def _frame(self, places: list[Point]) -> None:
        """Unless the viewer has chosen a zoom: the whole fight, as large as it will go."""
        scale = self._zoom or self._fit()
        if self._zoom is None:
            xs, ys = [x for x, _y in places], [y for _x, y in places]
            inner = self.camera._replace(columns=self.camera.columns - 6, rows=self.camera.rows - 2)
            needed = inner.fitting(max(xs) - min(xs) + 1, max(ys) - min(ys) + 1) if places else scale
            scale = min(scale, max(2, needed))
            scale = scale if scale <= _COARSEST_UNASKED else _SCALE_FOR_A_SPRAWL
            self._overview = scale
        self.camera = self.camera._replace(scale=scale).showing(self._table, places or [(0, 0)], afresh=True)
