"""How a forecast plays a turn."""

from ultenor_tui.api.game import Game
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import closing_in, weakest_in_reach
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import _
from ultenor_tui.systems.jeitinho.rules.reactions import standing_answer
from ultenor_tui.systems.jeitinho.rules.turn import room_for
from ultenor_tui.systems.jeitinho.rules.weapons import arm_of
from ultenor_tui.systems.jeitinho.sheet.fields import Sheet

SUMMARY = _(
    "Each closes in, and attacks the weakest enemy in range with its usual weapon. "
    "Those who would be asked for an answer defend. Nobody guards, spares or flees."
)


def tactic(game: Game, state: State, who: Combatant) -> str | None:
    if not room_for(state, who, "standard"):
        return None
    if target := weakest_in_reach(
        state, who, lambda enemy: Sheet(enemy).pv or 0, arm_of(game, state, who).reach
    ):
        return Command("attack", target, react="defend" if standing_answer(target) == "ask" else None).line
    return closing_in(who, enemies) if not who.actions and (enemies := state.enemies(who)) else None
