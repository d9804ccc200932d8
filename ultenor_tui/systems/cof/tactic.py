"""How everyone fights in a forecast."""

from functools import partial

from ultenor_tui.api.game import Game
from ultenor_tui.api.powers import better_use, expected_harm, spare_weapon
from ultenor_tui.api.rules import Play
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import closing_in, enemy_to_approach, weakest_in_reach
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import _
from ultenor_tui.systems.cof.rules.attack_odds import AimArgs, Blow, attack_check
from ultenor_tui.systems.cof.rules.casting_cost import BARE_HANDS, why_no_spell
from ultenor_tui.systems.cof.rules.conditions import DESARME, RENVERSE
from ultenor_tui.systems.cof.rules.turn import can_afford, speed
from ultenor_tui.systems.cof.rules.weapons import Arm, named_arm, own_arms, usual_arm
from ultenor_tui.systems.cof.sheet.sheet import PV, Sheet

TACTIC_SUMMARY = _(
    "Each closes in, and attacks the weakest enemy in range with their usual weapon, "
    "or uses a spell, power or item if that does more. Nobody uses styles or PC."
)


def next_line(game: Game, state: State, who: Combatant) -> str | None:
    for what, verb in ((RENVERSE, "stand"), (DESARME, "pickup")):
        if who.has(what.id):
            return verb if can_afford(state, who, "M") else None
    # Whoever has an A left could take an M in its place.
    if not can_afford(state, who, "A") or not state.enemies(who):
        return None
    arm = usual_arm(who)
    is_spent = arm.stats.rank and why_no_spell(state, who, arm.rank)
    if spare := _plain_weapon(who) if is_spent else spare_weapon(who, arm.stats.ammo, BARE_HANDS):
        arm = named_arm(Play(game, state, {}), who, spare)
    threat = partial(_harm, game)
    blows = [blow for each in (arm, *_spells(state, who)) if (blow := _blow_with(state, who, each))]

    def harm_of(blow: Blow) -> float:
        return threat(state, who, blow.target, blow.arm)

    best = max(blows, key=harm_of) if len(blows) > 1 else next(iter(blows), None)
    if use := better_use(game.powers, state, who, lambda: harm_of(best) if best else 0, threat):
        return use.plus(luck="no" if use.verb == "use" else None).line
    if best:
        attack = Command("attack", best.target, with_=spare if best.arm is arm else best.arm.name, luck="no")
        return attack.line if can_afford(state, who, best.cost) else None
    goal = enemy_to_approach(state, who) if speed(state, who) else None
    return closing_in(who, [goal]) if goal else None


def _plain_weapon(who: Combatant) -> str:
    return next((arm.name for arm in own_arms(who) if not arm.stats.rank), BARE_HANDS)


def _spells(state: State, who: Combatant) -> list[Arm]:
    """Those kept as weapons that deal DM, and that it can cast now."""
    if not any(stats.rank for stats in Sheet(who).weapons.values()):
        return []
    spells = (arm for arm in own_arms(who) if arm.stats.rank and not why_no_spell(state, who, arm.rank))
    return [arm for arm in spells if can_afford(state, who, Blow(who, who, arm).cost)]


def _blow_with(state: State, who: Combatant, arm: Arm) -> Blow | None:
    target = weakest_in_reach(state, who, PV.left, Blow(who, who, arm).farthest)
    return Blow(who, target, arm) if target else None


def _harm(game: Game, state: State, who: Combatant, target: Combatant, arm: Arm | None = None) -> float:
    blow = Blow(who, target, arm or usual_arm(who))
    chance = 1 if blow.is_certain else attack_check(state, blow, AimArgs({})).odds().chance
    return expected_harm(game.powers, state, target, blow.arm.damage or 0, chance)
