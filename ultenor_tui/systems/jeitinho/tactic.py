"""How a forecast plays a turn."""

from functools import partial

from ultenor_tui.api.game import Game
from ultenor_tui.api.powers import better_use, expected_harm, spare_weapon
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import closing_in, enemy_to_approach, weakest_in_reach
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import _
from ultenor_tui.systems.jeitinho.rules.attack_odds import Blow, attack_check
from ultenor_tui.systems.jeitinho.rules.reactions import standing_answer
from ultenor_tui.systems.jeitinho.rules.turn import room_for
from ultenor_tui.systems.jeitinho.rules.weapons import UNARMED, Arm, arm_of
from ultenor_tui.systems.jeitinho.sheet.fields import Sheet

SUMMARY = _(
    "Each closes in, and attacks the weakest enemy in range with its usual weapon, "
    "or uses a power or item if that does more. "
    "Those who would be asked for an answer defend. Nobody guards, spares or flees."
)


def tactic(game: Game, state: State, who: Combatant) -> str | None:
    if not room_for(state, who, "standard"):
        return None
    arm = arm_of(game, state, who)
    if spare := spare_weapon(who, arm.traits.ammo, UNARMED):
        arm = arm_of(game, state, who, spare)
    target = weakest_in_reach(state, who, lambda enemy: Sheet(enemy).pv or 0, arm.reach)
    threat = partial(_harm, game)
    if use := better_use(
        game.powers, state, who, lambda: threat(state, who, target, arm) if target else 0, threat
    ):
        return use.line
    if target:
        react = "defend" if standing_answer(target) == "ask" else None
        return Command("attack", target, with_=spare, react=react).line
    return closing_in(who, [goal]) if not who.actions and (goal := enemy_to_approach(state, who)) else None


def _harm(game: Game, state: State, who: Combatant, target: Combatant, arm: Arm | None = None) -> float:
    blow = Blow(who, target, arm or arm_of(game, state, who))
    chance = attack_check(state, blow).odds().chance
    return expected_harm(game.powers, state, blow.target, blow.arm.damage, chance)
