"""How everyone fights in a forecast."""

from functools import partial

from ultenor_tui.api.game import Game
from ultenor_tui.api.powers import better_use, expected_harm, spare_weapon
from ultenor_tui.api.rules import Play
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import can_reach, distance, enemy_to_approach, open_enemies
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import _
from ultenor_tui.systems.ultenor.rules.attack import chance_to_hit
from ultenor_tui.systems.ultenor.rules.conditions import CONDITIONS, Figure
from ultenor_tui.systems.ultenor.rules.turn import is_extra
from ultenor_tui.systems.ultenor.rules.weapons import Arm, arm_of
from ultenor_tui.systems.ultenor.sheet.fields import Sheet

SUMMARY = _(
    "Each spends the standard actions attacking the nearest enemy, the most hurt if several, with the usual "
    "weapon, or a power or item if that does more. Nobody takes extra actions, "
    "and whoever flees or hides leaves the fight."
)


def tactic(game: Game, state: State, who: Combatant) -> str | None:
    if state.phase == "stealth":
        return "discovered"
    if not who.out and CONDITIONS.holds(who, Figure.AFRAID):
        return Command("out", who, "fled").line
    if is_extra(state, who) or not game.can_act(who) or not state.enemies(who):
        return None
    arm = arm_of(game, state, who)
    if spare := spare_weapon(who, arm.ammo):
        arm = arm_of(game, state, who, spare)
    reach, wounds = arm.range, Sheet.wounds
    enemies = open_enemies(state, who, reach)
    enemies.sort(key=lambda enemy: (max(reach, distance(who, enemy) or 0), -wounds.on(enemy)))
    target = next((enemy for enemy in enemies if can_reach(state, who, enemy, reach)), None)
    threat = partial(_harm, game)
    if use := better_use(
        game.powers, state, who, lambda: threat(state, who, target, arm) if target else 0, threat
    ):
        return use.line
    if target:
        return Command("attack", target, by=who, with_=spare).line
    goal = enemy_to_approach(state, who)
    return Command("move", goal, toward=True, by=who).line if goal else None


def _harm(game: Game, state: State, who: Combatant, target: Combatant, arm: Arm | None = None) -> float:
    arm = arm or arm_of(game, state, who)
    chance = chance_to_hit(Play(game, state, {}), who, target, arm)
    return expected_harm(game.powers, state, target, arm.damage + Sheet(who).forca, chance)
