"""How everyone fights in a forecast."""

from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import closing_in, weakest_in_reach
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import _
from ultenor_tui.systems.cof.rules.attack_odds import Blow
from ultenor_tui.systems.cof.rules.conditions import DESARME, RENVERSE
from ultenor_tui.systems.cof.rules.turn import can_afford, speed
from ultenor_tui.systems.cof.rules.weapons import usual_arm
from ultenor_tui.systems.cof.sheet.sheet import PV

TACTIC_SUMMARY = _(
    "Each closes in, and attacks the weakest enemy in range with their usual weapon. No styles, spells or PC."
)


def next_line(state: State, who: Combatant) -> str | None:
    for what, verb in ((RENVERSE, "stand"), (DESARME, "pickup")):
        if who.has(what.id):
            return verb if can_afford(state, who, "M") else None
    # Whoever has an A left could take an M in its place.
    if not can_afford(state, who, "A") or not (enemies := state.enemies(who)):
        return None
    blow = Blow(who, enemies[0], usual_arm(who))
    if target := weakest_in_reach(state, who, PV.left, blow.farthest):
        return Command("attack", target, luck="no").line if can_afford(state, who, blow.cost) else None
    return closing_in(who, enemies) if speed(state, who) else None
