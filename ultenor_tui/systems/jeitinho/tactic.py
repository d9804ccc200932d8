"""How a forecast plays a turn."""

from ultenor_tui.api.game import Game
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import can_reach, closing_in
from ultenor_tui.api.verbs import naming
from ultenor_tui.api.words import _
from ultenor_tui.systems.jeitinho.rules.reactions import standing_answer
from ultenor_tui.systems.jeitinho.rules.turn import room_for
from ultenor_tui.systems.jeitinho.rules.weapons import arm_of
from ultenor_tui.systems.jeitinho.sheet.fields import PV

SUMMARY = _(
    "Each closes in, and attacks the weakest enemy in range with its usual weapon. "
    "Those who would be asked for an answer defend. Nobody guards, spares or flees."
)


def tactic(game: Game, state: State, who: Combatant) -> str | None:
    if not room_for(state, who, "standard") or not (enemies := state.enemies(who)):
        return None
    arm = arm_of(game, state, who)
    for enemy in sorted(enemies, key=lambda enemy: PV.on(enemy) or 0):
        if can_reach(state, who, enemy, arm.reach):
            answer = " react=defend" if standing_answer(enemy) == "ask" else ""
            return f"attack {naming(enemy)}{answer}"
    return None if who.actions else closing_in(who, enemies)
