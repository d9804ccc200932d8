"""The replay: the encounter's panes over a timeline."""

from functools import partial

from textual.app import ComposeResult

from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text.words import Tone, _
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.board import Board
from ultenor_tui.ui.controller import Prompting
from ultenor_tui.ui.replay.controller import ReplayController
from ultenor_tui.ui.replay.playhead import MARKS
from ultenor_tui.ui.screens.base import keyed
from ultenor_tui.ui.screens.board import BoardScreen
from ultenor_tui.ui.screens.footer import SteadyFooter
from ultenor_tui.ui.widgets.board import BoardPanes
from ultenor_tui.ui.widgets.messages import CombatantClicked, PlaceClicked, StepClicked
from ultenor_tui.ui.widgets.track import Track


class ReplayScreen(BoardScreen[ReplayController]):
    BINDINGS = [
        keyed("space", "play", _("play")),
        keyed("space", "pause", _("pause")),
        keyed("right", "step(1)", _("step"), key_display="←→"),
        keyed("left", "step(-1)"),
        keyed("c", "go_on", _("continue from here")),
        keyed("f,slash", "search", _("search")),
        keyed("question_mark,f1", "keys", _("keys")),
        keyed("q,escape", "back", _("back")),
        keyed("down", "skip(1, 'turn')", _("The next turn; ↑ goes back"), show=False),
        keyed("up", "skip(-1, 'turn')"),
        keyed("r", "skip(1, 'round')", _("The next round; R goes back"), show=False),
        keyed("R", "skip(-1, 'round')"),
        keyed("m", "mark(1)", _("The next wound, rout or death; M goes back"), show=False),
        keyed("M", "mark(-1)"),
        keyed("home", "jump(False)", _("The start"), show=False),
        keyed("end", "jump(True)", _("The end"), show=False),
        keyed("n", "find(1)", _("next match"), show=False),
        keyed("N", "find(-1)"),
        keyed("s", "speed(0)", _("speed"), show=False),
        keyed("plus", "speed(1)"),
        keyed("minus", "speed(-1)"),
        keyed("equals_sign,w", "working", _("working"), show=False),
        keyed("v", "other_view", _("other view"), show=False),
        keyed("e", "export", _("export"), show=False),
    ]

    def __init__(self, controller: ReplayController) -> None:
        super().__init__(controller)
        self._track = Track()
        self.panes = BoardPanes(self.prompt_bar, self._track)
        self._offered = self._on_offer()

    @property
    def board(self) -> Board:
        return self.controller.board

    @property
    def view(self) -> View:
        return self.controller.head.view

    def compose(self) -> ComposeResult:
        yield self.panes
        yield SteadyFooter(compact=True, show_command_palette=False)

    def update_widgets(self, prompting: Prompting) -> None:
        replay = self.controller
        self._track.show_place(replay.head.recording, replay.head.position)
        room = self.app.size.with_height(self.app.size.height - 1)
        working = replay.viewer.settings.working
        self.panes.show(self.voice, self.view, self.board, room, replay.badge(), prompting, working=working)
        if (offered := self._on_offer()) != self._offered:
            self._offered = offered
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        replay = self.controller
        allowed = {
            "play": not replay.is_playing,
            "pause": replay.is_playing,
            "go_on": replay.makes_files,
            "export": replay.makes_files,
            "other_view": replay.narrates(),
        }
        return allowed.get(action, True) and super().check_action(action, parameters)

    def action_play(self) -> None:
        self.controller.play()

    def action_pause(self) -> None:
        self.controller.pause()

    def action_step(self, way: int) -> None:
        self.controller.go(self.controller.head.position + way)

    def action_jump(self, to_end: bool) -> None:
        self.controller.go(self.controller.head.recording.last if to_end else 0)

    def action_skip(self, way: int, tone: Tone) -> None:
        self.controller.skip(way, tone)

    def action_mark(self, way: int) -> None:
        self.controller.skip(way, *MARKS)

    def action_speed(self, by: int) -> None:
        self.controller.change_speed(by)

    def action_search(self) -> None:
        self.controller.ask_what_to_find()

    def action_find(self, way: int) -> None:
        self.controller.find(way)

    def action_other_view(self) -> None:
        self.controller.change_view()

    def action_working(self) -> None:
        self.board.flip_working(self.view)

    def action_keys(self) -> None:
        self.controller.shows_all_keys = not self.controller.shows_all_keys

    def action_go_on(self) -> None:
        self.controller.ask_to_continue()

    def action_export(self) -> None:
        self.controller.ask_to_export()

    def action_back(self) -> None:
        self.controller.host.close()

    def on_track_clicked(self, message: Track.Clicked) -> None:
        self.act(partial(self.controller.go, message.position))

    def on_step_clicked(self, message: StepClicked) -> None:
        self.act(partial(self.controller.show_step, message.number))

    def on_combatant_clicked(self, message: CombatantClicked) -> None:
        self._look_at(message.who, None)

    def on_place_clicked(self, message: PlaceClicked) -> None:
        self._look_at(message.who, message.point)

    def _on_offer(self) -> object:
        """All that decides which keys the footer lists."""
        return self.controller.is_playing, self.controller.gesture is None, self.controller.narrates()

    def _look_at(self, who: int | None, point: Point | None) -> None:
        if who in self.view.state.combatants:
            self.board.look_at(self.view.state.combatants[who])
        else:
            self.board.table.cursor = point
        self.controller.host.redraw()


SCREEN = ReplayScreen
