"""How everyone fights in a forecast."""

from ultenor_tui.api.game import Game
from ultenor_tui.api.powers import better_use, expected_harm, spare_weapon
from ultenor_tui.api.rules import Play
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import closing_in, weakest_in_reach
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import _
from ultenor_tui.systems.cof.rules.attack_odds import AimArgs, Blow, attack_check
from ultenor_tui.systems.cof.rules.casting_cost import BARE_HANDS
from ultenor_tui.systems.cof.rules.conditions import DESARME, RENVERSE
from ultenor_tui.systems.cof.rules.turn import can_afford, speed
from ultenor_tui.systems.cof.rules.weapons import named_arm, usual_arm
from ultenor_tui.systems.cof.sheet.sheet import PV

TACTIC_SUMMARY = _(
    "Each closes in, and attacks the weakest enemy in range with their usual weapon, "
    "or uses a power or item if that does more. No styles, PC, or spells kept as weapons."
)


def next_line(game: Game, state: State, who: Combatant) -> str | None:
    for what, verb in ((RENVERSE, "stand"), (DESARME, "pickup")):
        if who.has(what.id):
            return verb if can_afford(state, who, "M") else None
    # Whoever has an A left could take an M in its place.
    if not can_afford(state, who, "A") or not (enemies := state.enemies(who)):
        return None
    arm = usual_arm(who)
    if spare := spare_weapon(who, arm.stats.ammo, BARE_HANDS):
        arm = named_arm(Play(game, state, {}), who, spare)
    blow = Blow(who, enemies[0], arm)
    target = weakest_in_reach(state, who, PV.left, blow.farthest)
    if use := better_use(
        game.powers, state, who, lambda: _harm(game, state, Blow(who, target, arm)) if target else 0
    ):
        return use.plus(luck="no").line
    if target:
        attack = Command("attack", target, with_=spare, luck="no")
        return attack.line if can_afford(state, who, blow.cost) else None
    return closing_in(who, enemies) if speed(state, who) else None


def _harm(game: Game, state: State, blow: Blow) -> float:
    chance = 1 if blow.is_certain else attack_check(state, blow, AimArgs({})).odds().chance
    return expected_harm(game.powers, state, blow.target, blow.arm.damage or 0, chance)
