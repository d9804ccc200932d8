"""An attack from start to finish: the roll, the target's answer, and the damage."""

from functools import partial

from ultenor_tui.api.kinds import Malformed, OneOf
from ultenor_tui.api.powers import spend_ammo, why_no_ammo
from ultenor_tui.api.rules import Play, Refusal, Rule, Said, costs_actions, require_able, spend
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.table import can_reach, pair_off, require_range, target_for
from ultenor_tui.api.verbs import ATTACK, AttackArgs, pair
from ultenor_tui.api.words import Phrase, Words, _
from ultenor_tui.systems.jeitinho.rules import health, reactions, shields
from ultenor_tui.systems.jeitinho.rules.arguments import EdgeArgs
from ultenor_tui.systems.jeitinho.rules.attack_odds import Blow, attack_check, state_of
from ultenor_tui.systems.jeitinho.rules.conditions import CONDITIONS, Figure
from ultenor_tui.systems.jeitinho.rules.damage import land
from ultenor_tui.systems.jeitinho.rules.empathy import why_lethal
from ultenor_tui.systems.jeitinho.rules.rolls.checks import Result, as_typed, attempt
from ultenor_tui.systems.jeitinho.rules.turn import room_for
from ultenor_tui.systems.jeitinho.rules.weapons import arm_of
from ultenor_tui.systems.jeitinho.sheet import body
from ultenor_tui.systems.jeitinho.sheet.fields import ANSWERS, STATES, Sheet

_MISS_OR_HIT = (Phrase("jeitinho.miss", "miss")(), Phrase("jeitinho.hit", "hit")())
_TOO_FAR = Phrase("jeitinho.too-far", "{who} cannot reach {target}")
_DODGED = Phrase("jeitinho.dodged", "{who} gets out of the way")
_TOO_SLOW = Phrase("jeitinho.too-slow", "The attack beats the answer of {who}")


class BlowArgs(AttackArgs):
    react = pair(
        OneOf(*ANSWERS, called="reaction"),
        names=Sheet.react.names,
        narrator_only=True,
        standing=_("When I am attacked"),
    )
    part = pair(body.PART, _("PART"))
    parry = pair(body.PART, _("PART"), narrator_only=True)
    state = pair(STATES, names=Sheet.state.names, narrator_only=True)
    nonlethal = health.DamageArgs.nonlethal


def attack(play: Play[BlowArgs]) -> Rule[None]:
    attackers, targets = play.actors(), play.args.target
    pairs = [(who, target) for who, target in pair_off(attackers, targets) if who.id != target.id]
    if not pairs:
        raise Refusal(_("{who} cannot be on both sides of this.", who=attackers[0]))
    if len(pairs) == 1:
        yield from _attack(play, (yield from _declare(play, *pairs[0])))
        return
    is_horde, has_struck = len(attackers) > 1, False
    for who, meant in pairs:
        standing = [each for each in map(play.now, targets if is_horde else [meant]) if not each.out]
        if not standing or play.now(who).out or (is_horde and not _is_ready(play, who)):
            continue
        if target := target_for(who, meant, standing, partial(_is_in_range, play, who)):
            yield from _attack(play, (yield from _declare(play, who, target)))
            has_struck = True
        else:
            yield Said(_TOO_FAR(who=who, target=standing[0] if play.now(meant).out else meant))
    if not has_struck:
        # Declaring the first attack gives the reason why nobody could.
        yield from _attack(play, (yield from _declare(play, *pairs[0])))


def _is_ready(play: Play[BlowArgs], who: Combatant) -> bool:
    who = play.now(who)
    has_room = play.args.force or not costs_actions(play) or room_for(play.state, who, "standard") > 0
    ammo = arm_of(play.game, play.state, who, play.args.with_).traits.ammo
    return has_room and play.game.can_act(who) and (play.args.force or not why_no_ammo(who, ammo))


def _is_in_range(play: Play[BlowArgs], who: Combatant, target: Combatant) -> bool:
    reach = arm_of(play.game, play.state, who, play.args.with_).reach
    return play.args.force or can_reach(play.state, who, target, reach)


def _blow(play: Play[BlowArgs], who: Combatant, target: Combatant, weapon: str | None = None) -> Blow:
    """The attack that it makes when nothing else is said."""
    who, target = play.now(who), play.now(target)
    arm = arm_of(play.game, play.state, who, weapon)
    nonlethal = Sheet(who).nonlethal and not why_lethal(who, arm)
    return Blow(who, target, arm, state_of(target), nonlethal=nonlethal)


def _declare(play: Play[BlowArgs], who: Combatant, target: Combatant) -> Rule[Blow]:
    """All that can refuse the attack comes here, before any die is seen."""
    args, usual = play.args, _blow(play, who, target, play.args.with_)
    blow = usual._replace(
        target_state=args.state or usual.target_state,
        part=body.PARTS[args.part or "torso"],
        nonlethal=args.nonlethal or usual.nonlethal,
    )
    if args.parry and args.react not in (None, "defend"):
        raise Malformed(_("parry= goes only with react=defend."))
    yield from require_able(play, who)
    if blow.target.out:
        yield from play.forbid(_("{who} is out of the fight.", who=target))
    if args.nonlethal and (reason := why_lethal(who, blow.arm)):
        yield from play.forbid(reason)
    if args.react and (reason := reactions.obstacle(play.state, blow, args.react)):
        yield from play.forbid(reason)
    yield from require_range(play, who, target, blow.arm.reach)
    yield from spend(play, who)
    yield from spend_ammo(play, who, blow.arm.traits.ammo)
    return blow


def _attack(play: Play[BlowArgs], blow: Blow) -> Rule[None]:
    state, target = play.state, blow.target
    check, answer = attack_check(state, blow, partial(as_typed, play)), _declared_answer(play, blow)
    remark: Words = ""
    if answer in reactions.EVASIONS and not CONDITIONS.holds(target, Figure.SHIELDED):
        evasion = reactions.answer_check(state, blow, answer)
        remark = reactions.landing_remark(blow, check, evasion, answer == "shield")
    result = yield from attempt(blow.attacker, check, remark=remark, verdicts=_MISS_OR_HIT)
    if (yield from _meets_guard(play, blow, result)):
        return
    if answer == "ask":
        answer = (yield from reactions.ask_answer(state, blow, result)) if result.success else "none"
    if result.success and answer != "shield":
        yield from shields.end_run(play, target)
    if answer in reactions.EVASIONS:
        yield from _evade(play, blow, result, answer)
        return
    defence, parry = None, body.PARTS.get(play.args.parry or "")
    if answer == "defend":
        defence = yield from attempt(target, reactions.defence_check(state, target, parry), "react")
    if result.success:
        yield from land(
            play, blow, result, defence, parry if parry and defence and defence.success else blow.part
        )


def _declared_answer(play: Play[BlowArgs], blow: Blow) -> str:
    """One whose standing answer is impossible defends instead."""
    if typed := play.args.react or (play.args.parry and "defend"):
        return typed
    if not play.game.can_act(blow.target):
        return "none"
    answer = reactions.standing_answer(blow.target)
    return "defend" if reactions.obstacle(play.state, blow, answer) else answer


def _meets_guard(play: Play[BlowArgs], blow: Blow, attack: Result) -> Rule[bool]:
    """Whether the target is on guard, and that is the end of the attack."""
    if not CONDITIONS.holds(blow.target, Figure.SHIELDED):
        return False
    if attack.critical:
        yield Said(shields.IGNORED(who=blow.target), "warning")
        return False
    if attack.success:
        yield from shields.absorb(play, blow, attack)
    return True


def _evade(play: Play[BlowArgs], blow: Blow, attack: Result, answer: str) -> Rule[None]:
    target, by_shield = blow.target, answer == "shield"
    check = reactions.answer_check(play.state, blow, answer)
    evasion = yield from attempt(
        target, check, "react", reactions.avoiding_remark(blow, attack, check, by_shield)
    )
    if (yield from reactions.judge(blow, attack, evasion, by_shield)):
        if evasion.success:
            yield Said((shields.IGNORED if by_shield and attack.critical else _TOO_SLOW)(who=target))
        yield from land(play, blow, attack, None, blow.part)
        return
    if attack.success and by_shield:
        yield from shields.absorb(play, blow, attack)
    elif attack.success:
        yield Said(_DODGED(who=target), "good")
    if answer == "counter" and evasion.success:
        yield from _counter(play, _blow(play, target, blow.attacker)._replace(is_counter=True))


def _counter(play: Play[BlowArgs], blow: Blow) -> Rule[None]:
    """It costs no action, and cannot be answered in its turn."""
    if not can_reach(play.state, blow.attacker, blow.target, blow.arm.reach):
        yield Said(_TOO_FAR(who=blow.attacker, target=blow.target))
        return
    if why_no_ammo(blow.attacker, blow.arm.traits.ammo):
        return
    yield from spend_ammo(play, blow.attacker, blow.arm.traits.ammo)
    result = yield from attempt(
        blow.attacker, attack_check(play.state, blow), "counter", verdicts=_MISS_OR_HIT
    )
    if not (yield from _meets_guard(play, blow, result)) and result.success:
        yield from land(play, blow, result, None, blow.part)


VERBS = (ATTACK.played_by(attack, *EdgeArgs.declared, example="attack Capanga react=dodge"),)
