"""The table: rulers in centimetres, the ground and its tokens, and a line on what is under the cursor."""

from textual import events

from ultenor_tui.commands.points import shown_place
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text.words import Cell, _
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.table.camera import Spot, clamped
from ultenor_tui.ui.table.margins import GUTTER, legend, rulers, signposts
from ultenor_tui.ui.table.picture import Picture
from ultenor_tui.ui.table.readout import about_nearest_enemy, about_place, fitted
from ultenor_tui.ui.table.tokens import draw_tokens
from ultenor_tui.ui.table.viewport import Overlay, Viewport
from ultenor_tui.ui.text.lines import Line, width_of
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.widgets.lines import Lines
from ultenor_tui.ui.widgets.messages import PlaceClicked, TableScrolled, TokenDragged

_ROOM_FOR_LEGEND = 19
"""The height from which the pane spares a line for it."""
_CURSOR, _PING = "X", "@"
_WHEEL_CELLS = 2


class TablePane(Lines):
    _view: View | None = None
    _picture: Picture | None = None
    _pictured: object = None
    _signposted: object = None
    _grabbed: tuple[int, Spot] | None = None
    """Whose token the button went down on, and where."""
    _is_dragging = False

    def show_table(self, voice: Voice, view: View, viewport: Viewport, marked: frozenset[int]) -> None:
        self._voice, self._view, self._viewport, self._marked = voice, view, viewport, marked
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if self._view is None:
            return []
        voice, view, viewport, table = self._voice, self._view, self._viewport, self._view.state.table
        has_legend = viewport.whole_legend or height >= _ROOM_FOR_LEGEND
        key = legend(voice, table, width - 2, viewport.whole_legend) if has_legend else []
        viewport.follow(view, self._marked, max(1, width - GUTTER), height - 2, len(key))
        camera, overlay = viewport.camera, viewport.overlay(view) if viewport.overlay else Overlay()
        words = _(
            "Table {width}×{height} · {scale} cm", width=table.width, height=table.height, scale=camera.scale
        )
        title = voice.line(words, "title")
        if (inputs := (view, camera, room := width - width_of(title) - 8)) != self._signposted:
            self._signposted, self._signposts = inputs, signposts(view.state, camera, room)
        self.entitle(title, self._signposts)
        picture, (top, side) = self._overlaid(view, overlay), rulers(table, camera)
        return [
            [(top, "dim")],
            *([(side.get(y, " " * GUTTER), "dim"), *picture.line(y)] for y in range(camera.rows)),
            *([(" ", ""), *line] for line in (*key, self._status(view, overlay, width - 1))),
        ]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        spot = self._spot(event)
        if event.button == 1 and self._picture and spot in self._picture.taken:
            self._grabbed = self._picture.taken[spot], spot
            self.capture_mouse()
        self._is_dragging = False

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._grabbed and (self._is_dragging or self._spot(event) != self._grabbed[1]):
            self._is_dragging = True
            self.post_message(TokenDragged(self._grabbed[0], self._point(event)))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        grabbed, self._grabbed = self._grabbed, None
        self.release_mouse()
        if grabbed and (self._is_dragging or self._spot(event) != grabbed[1]):
            self._is_dragging = True
            self.post_message(TokenDragged(grabbed[0], self._point(event), is_dropped=True))

    def on_click(self, event: events.Click) -> None:
        spot = self._spot(event)
        if self._picture and self._picture.camera.shows(spot) and not self._is_dragging:
            self.post_message(
                PlaceClicked(self._point(event), self._picture.taken.get(spot), event.chain == 2)
            )

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scrolled(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scrolled(event, -1)

    def on_mouse_scroll_left(self) -> None:
        self.post_message(TableScrolled(across=-_WHEEL_CELLS))

    def on_mouse_scroll_right(self) -> None:
        self.post_message(TableScrolled(across=_WHEEL_CELLS))

    def _scrolled(self, event: events.MouseEvent, way: int) -> None:
        if event.ctrl:
            self.post_message(TableScrolled(closer=-way))
        elif event.shift:
            self.post_message(TableScrolled(across=way * _WHEEL_CELLS))
        else:
            self.post_message(TableScrolled(down=way * _WHEEL_CELLS))

    def _spot(self, event: events.MouseEvent) -> Spot:
        x, y = event.screen_offset - self.content_region.offset
        return x - GUTTER, y - 1

    def _point(self, event: events.MouseEvent) -> Point:
        assert self._picture
        camera, (x, y) = self._picture.camera, self._spot(event)
        inside = max(0, min(camera.columns - 1, x)), max(0, min(camera.rows - 1, y))
        return clamped(self._picture.table, camera.point(inside))

    def _overlaid(self, view: View, overlay: Overlay) -> Picture:
        viewport, marked = self._viewport, self._marked | overlay.marked
        picture, cursor, actor = (
            self._still(view, overlay, marked).copy(),
            viewport.cursor,
            viewport.who_acts(view),
        )
        if actor and actor.at and cursor and marked and not viewport.overlay:
            picture.trace([actor.at, cursor], "path")
        picture.trace(overlay.beyond, "bad", "!")
        picture.trace(overlay.path, "path")
        if overlay.sketch:
            picture.sketch(*overlay.sketch)
        for spot in map(picture.camera.spot, overlay.pins):
            if spot not in picture.taken:
                picture.write(*spot, "@", "path")
        if view.ping and picture.camera.shows(spot := picture.camera.spot(view.ping)):
            under = picture.characters[spot[1]][spot[0]]
            picture.write(*spot, under if spot in picture.taken and under.isalpha() else _PING, "cursor")
        if cursor and picture.camera.shows(spot := picture.camera.spot(cursor)):
            under = picture.characters[spot[1]][spot[0]]
            picture.write(*spot, under if spot in picture.taken and under.isalpha() else _CURSOR, "cursor")
        return picture

    def _still(self, view: View, overlay: Overlay, marked: frozenset[int]) -> Picture:
        """All that does not change as the cursor moves."""
        trails = () if self._viewport.overlay else view.trails
        inputs = (view, self._viewport.camera, marked, overlay.shades, trails)
        if self._picture is None or inputs != self._pictured:
            self._pictured, self._picture = inputs, Picture(view.state.table, self._viewport.camera)
            for shade in overlay.shades:
                self._picture.shade(shade)
            self._picture.write_captions()
            draw_tokens(self._picture, view.state, marked)
            for trail in trails:
                self._picture.trace(trail, "dim")
        return self._picture

    def _status(self, view: View, overlay: Overlay, width: int) -> Line:
        viewport = self._viewport
        actor, cells = viewport.who_acts(view, overlay.measured_from), list(overlay.status)
        if not cells and viewport.cursor:
            cells = about_place(view, viewport.camera, viewport.cursor, actor, viewport.reach)
        elif not cells and actor and actor.at:
            cells = about_nearest_enemy(view, actor) or [
                Cell(actor.name, actor.side),
                Cell(shown_place(actor.at)),
            ]
        if viewport.step:
            cells.append(Cell(_("step {cm} cm", cm=viewport.step), "dim"))
        return fitted(self._voice.cells(cells, " · "), width)
