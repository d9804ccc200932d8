"""How everyone fights in a forecast."""

from ultenor_tui.api.game import Game
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import can_reach, distance
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import _
from ultenor_tui.systems.ultenor.rules.conditions import CONDITIONS, Figure
from ultenor_tui.systems.ultenor.rules.turn import is_extra
from ultenor_tui.systems.ultenor.rules.weapons import arm_of
from ultenor_tui.systems.ultenor.sheet.fields import Sheet

SUMMARY = _(
    "Each spends the standard actions attacking the nearest enemy, the most hurt if several, with the usual "
    "weapon. Nobody casts or takes extra actions, and whoever flees or hides leaves the fight."
)


def tactic(game: Game, state: State, who: Combatant) -> str | None:
    if state.phase == "stealth":
        return "discovered"
    if not who.out and CONDITIONS.holds(who, Figure.AFRAID):
        return Command("out", who, "fled").line
    if is_extra(state, who) or not game.can_act(who) or not (enemies := state.enemies(who)):
        return None
    reach, wounds = arm_of(game, state, who).range, Sheet.wounds
    enemies.sort(key=lambda enemy: (max(reach, distance(who, enemy) or 0), -wounds.on(enemy)))
    target = next((enemy for enemy in enemies if can_reach(state, who, enemy, reach)), None)
    if target:
        return Command("attack", target, by=who).line
    return Command("move", enemies[0], toward=True, by=who).line
