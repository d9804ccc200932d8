"""The screen on which an encounter is played. Its other keys come from the verbs' own records."""

from functools import partial

from textual.app import ComposeResult

from ultenor_tui.core.views.view import View
from ultenor_tui.ui.board import Board
from ultenor_tui.ui.controller import Prompting
from ultenor_tui.ui.dialogs.panel import covering
from ultenor_tui.ui.play import mouse
from ultenor_tui.ui.play.controller import PlayController
from ultenor_tui.ui.play.status import badge
from ultenor_tui.ui.screens.board import BoardScreen
from ultenor_tui.ui.widgets.board import BoardPanes
from ultenor_tui.ui.widgets.messages import CombatantClicked, PlaceClicked, StepClicked, TokenDragged


class EncounterScreen(BoardScreen[PlayController]):
    def __init__(self, controller: PlayController) -> None:
        super().__init__(controller)
        self.panes = BoardPanes(self.prompt_bar)

    @property
    def board(self) -> Board:
        return self.controller.board

    @property
    def view(self) -> View:
        return self.controller.view

    def compose(self) -> ComposeResult:
        yield self.panes

    def update_widgets(self, prompting: Prompting) -> None:
        encounter = self.controller
        self.panes.show(
            self.voice,
            self.view,
            self.board,
            self.app.size,
            badge(encounter),
            prompting,
            covering(encounter),
            encounter.unsettled(),
            working=encounter.viewer.settings.working,
        )

    def on_combatant_clicked(self, message: CombatantClicked) -> None:
        self.act(partial(mouse.click_combatant, self.controller, message.who, message.is_double))

    def on_place_clicked(self, message: PlaceClicked) -> None:
        self.act(partial(mouse.click_place, self.controller, message.point, message.who, message.is_double))

    def on_token_dragged(self, message: TokenDragged) -> None:
        self.act(partial(mouse.drag_token, self.controller, message.who, message.point, message.is_dropped))

    def on_step_clicked(self, message: StepClicked) -> None:
        self.act(partial(mouse.click_step, self.controller, message.number))


SCREEN = EncounterScreen
