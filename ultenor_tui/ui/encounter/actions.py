"""All that the encounter screen adds to the runner's verbs."""

from ultenor_tui.commands.parse import Vocabulary
from ultenor_tui.core.game import Game
from ultenor_tui.core.views.panels import Panel
from ultenor_tui.runner.runner import Runner
from ultenor_tui.runner.seats import Seat
from ultenor_tui.ui.encounter import adding, more, playing, preferences
from ultenor_tui.ui.forecast import actions as forecast
from ultenor_tui.ui.guests import actions as guests
from ultenor_tui.ui.library import actions as library
from ultenor_tui.ui.panels import help_, history, sheet
from ultenor_tui.ui.panels.due import DUE_PANEL
from ultenor_tui.ui.panels.options import OPTIONS_PANEL
from ultenor_tui.ui.replay import actions as replay
from ultenor_tui.ui.table import actions as table

ACTIONS = (
    *playing.ACTIONS,
    *adding.ACTIONS,
    sheet.ACTION,
    history.ACTION,
    *table.ACTIONS,
    *replay.ACTIONS,
    *library.ACTIONS,
    *forecast.ACTIONS,
    *guests.ACTIONS,
    *preferences.ACTIONS,
    more.ACTION,
    help_.ACTION,
)
SHARED_PANELS = (DUE_PANEL, OPTIONS_PANEL)
ACTION_FOR = {action.verb.name: action for action in ACTIONS}


def vocabulary_for(runner: Runner, seat: Seat) -> Vocabulary:
    own = [action.verb for action in ACTIONS if action.typed and (seat.narrates or action.verb.for_players)]
    return Vocabulary([*filter(seat.may_use, runner.vocabulary.verbs), *own])


def panels_for(game: Game, seat: Seat) -> list[Panel]:
    return [each for each in (*SHARED_PANELS, *game.panels) if seat.narrates or each.for_players]
