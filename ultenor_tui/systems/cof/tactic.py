"""How everyone fights in a forecast."""

from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import closing_in
from ultenor_tui.api.verbs import naming
from ultenor_tui.api.words import _
from ultenor_tui.systems.cof.rules.attack import cost_of
from ultenor_tui.systems.cof.rules.attack_odds import Blow, obstacle
from ultenor_tui.systems.cof.rules.turn import can_afford, speed
from ultenor_tui.systems.cof.rules.weapons import usual_arm
from ultenor_tui.systems.cof.sheet.sheet import left

TACTIC_SUMMARY = _(
    "Each closes in, and attacks the weakest enemy in range with their usual weapon. No styles, spells or PC."
)


def next_line(state: State, who: Combatant) -> str | None:
    for what, verb in (("renverse", "stand"), ("desarme", "pickup")):
        if who.has(what):
            return verb if can_afford(state, who, "M") else None
    arm, enemies = usual_arm(who.sheet), state.enemies(who)
    cost = cost_of(Blow(who, who, arm))
    for enemy in sorted(enemies, key=lambda enemy: left(enemy.sheet, "pv")):
        if not obstacle(state, Blow(who, enemy, arm)):
            return f"attack {naming(enemy)} luck=no" if can_afford(state, who, cost) else None
    if enemies and "A" not in who.actions and can_afford(state, who, "M") and speed(state, who):
        return closing_in(who, enemies)
    return None
