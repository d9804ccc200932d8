"""Attacks: alone or as a horde, in one's turn, as a Tiro de Reação or by opportunity."""

from typing import NamedTuple

from ultenor_tui.api.dice import Term
from ultenor_tui.api.effects import terms_of
from ultenor_tui.api.powers import spend_ammo, why_no_ammo
from ultenor_tui.api.rules import (
    Choice,
    Choose,
    Play,
    Refusal,
    Rule,
    Said,
    costs_actions,
    require_able,
    spend,
)
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.table import can_reach, pair_off, require_range, target_for
from ultenor_tui.api.verbs import ATTACK, AttackArgs, WithArgs
from ultenor_tui.api.words import Phrase, _
from ultenor_tui.systems.ultenor.rules.conditions import CONDITIONS, EXITS, Figure
from ultenor_tui.systems.ultenor.rules.courage_triggers import fears, meet_in_melee
from ultenor_tui.systems.ultenor.rules.degrees import ChartArgs, read_degree, reads_degrees
from ultenor_tui.systems.ultenor.rules.health import Blow, WoundsArgs, settle_blows, weigh, will_have_fallen
from ultenor_tui.systems.ultenor.rules.initiative import risk_discovery
from ultenor_tui.systems.ultenor.rules.reactions import Defence, ReactArgs
from ultenor_tui.systems.ultenor.rules.rolls.checks import (
    Check,
    burden_terms,
    check,
    opposing_terms,
    own_terms,
)
from ultenor_tui.systems.ultenor.rules.rolls.difficulty import CircumstanceArgs, narrator_terms
from ultenor_tui.systems.ultenor.rules.weapons import Arm, arm_of, melee_arm
from ultenor_tui.systems.ultenor.sheet.fields import Sheet
from ultenor_tui.systems.ultenor.sheet.ranks import RerollArgs
from ultenor_tui.systems.ultenor.sheet.sheet import exit_for, rank_in

ATTACKS = Phrase("ultenor.attacks", "{who} attacks {target} ({weapon})")
SHOOTS = Phrase("ultenor.shoots", "{who} takes a Tiro de Reação at {target} ({weapon})")
SEIZES = Phrase("ultenor.seizes", "{who} makes an attack of opportunity on {target} ({weapon})")
VERDICTS = (Phrase("ultenor.miss", "miss")(), Phrase("ultenor.hit", "hit")())
COVER = Phrase("ultenor.cover", "cover")
UNCONSCIOUS = Phrase("ultenor.unconscious", "unconscious")
PASSED_OVER = Phrase("ultenor.passed-over", "No target for {who}")
TURNS_ON = Phrase("ultenor.turns-on", "{who} turns on {target} instead")


class StrikeArgs(AttackArgs, ReactArgs, WoundsArgs, CircumstanceArgs, ChartArgs, RerollArgs):
    """Those of every manner of attack."""


class Manner(NamedTuple):
    title: Phrase
    is_free: bool = False
    """It costs nothing and is struck in passing, so where the two now stand does not matter."""
    is_aside: bool = False
    """It happens within another command, whose totals and modifiers are not meant for it."""


USUAL, REACTION_SHOT = Manner(ATTACKS), Manner(SHOOTS)
BY_OPPORTUNITY, IN_PASSING = Manner(SEIZES, True), Manner(SEIZES, True, True)


def strike(play: Play, attackers: list[Combatant], targets: list[Combatant], manner: Manner) -> Rule[None]:
    pairs = pair_off(attackers, targets)
    defence = Defence(play, manner is REACTION_SHOT, len(attackers) > 1)
    blows: list[Blow] = []
    idle = []
    for attacker, meant in pairs:
        arm = _arm_for(play, attacker, manner)
        target = _aim(play, attacker, meant, targets, arm, manner, blows) if len(attackers) > 1 else meant
        if target is None:
            idle.append(attacker)
            continue
        if target.id != meant.id:
            yield Said(TURNS_ON(who=attacker, target=target))
        if blow := (yield from _swing(play, play.now(attacker), play.now(target), arm, manner, defence)):
            blows.append(blow)
    if len(idle) == len(pairs):
        yield from play.forbid(_("None of them can attack {target} from there.", target=targets))
    if idle:
        yield Said(PASSED_OVER(who=idle))
    yield from settle_blows(play, blows)
    yield from risk_discovery(play, attackers[0])


def offer_opportunity(play: Play, who: Combatant, enemies: list[Combatant]) -> Rule[None]:
    state = play.state
    aware = [enemy for enemy in enemies if enemy.is_hero or state.phase == "running"]
    ready = [enemy for enemy in aware if play.game.can_act(enemy) and not fears(enemy, who)]
    if not (ready and state.fighting and who.visible):
        return
    answer = yield _who_seizes(who, ready, _moves_in_company(play, who))
    if attackers := [each for each in ready if answer in ("yes", "once", f"by{each.id}")]:
        yield from strike(play, attackers, [who], IN_PASSING)


def _moves_in_company(play: Play, who: Combatant) -> bool:
    is_routed = CONDITIONS.holds(who, Figure.AFRAID) and len(play.state.group_of(who)) > 1
    return is_routed or (play.state.current is not None and len(play.actors()) > 1)


def _who_seizes(who: Combatant, ready: list[Combatant], in_company: bool) -> Choose:
    """Where several move at once, none and all answer for the rest of them too."""
    is_lone = len(ready) == 1 and not in_company
    choices = [
        Choice("no", _("no") if is_lone else _("no attacks"), "n", holds=in_company),
        Choice("yes", _("yes") if is_lone else _("all attack"), "y", holds=in_company),
    ]
    if in_company:
        choices.append(Choice("once", _("attack this one"), "a"))
        choices.append(Choice("spare", _("let this one go"), "l"))
    if len(ready) > 1:
        alone = zip("123456789", ready, strict=False)
        choices += [Choice(f"by{each.id}", _("only {who}", who=each), key) for key, each in alone]
    details = (_("The first two answers hold for all who leave reach in this move."),) if in_company else ()
    prompt = _("Attack of opportunity on {who}, by {enemies}?", who=who, enemies=ready)
    chooser = ready[0].mention if len(ready) == 1 else None
    return Choose("opportunity", chooser, prompt, tuple(choices), "no", details)


def _arm_for(play: Play, who: Combatant, manner: Manner) -> Arm:
    named = None if manner.is_aside else WithArgs(play.args).with_
    if manner.is_free and not named:
        return melee_arm(play.game, play.state, who)
    return arm_of(play.game, play.state, who, named)


def _aim(
    play: Play,
    who: Combatant,
    meant: Combatant,
    targets: list[Combatant],
    arm: Arm,
    manner: Manner,
    blows: list[Blow],
) -> Combatant | None:
    forced = play.args.force
    if not forced and (not play.game.can_act(who) or why_no_ammo(who, arm.ammo)):
        return None

    def is_fair(target: Combatant) -> bool:
        within_reach = manner.is_free or can_reach(play.state, who, target, arm.range)
        return (forced or (within_reach and not fears(who, target))) and not will_have_fallen(target, blows)

    return target_for(who, meant, targets, is_fair)


def _swing(
    play: Play, who: Combatant, target: Combatant, arm: Arm, manner: Manner, defence: Defence
) -> Rule[Blow | None]:
    has_cover = yield from _require_opening(play, who, target, arm, manner)
    attempt = _attack_check(play, who, target, arm, manner, has_cover)
    if not manner.is_free:
        yield from spend(play, who)
    yield from spend_ammo(play, who, arm.ammo)
    has_degrees, key = reads_degrees(play), "opportunity" if manner.is_aside else "test"
    outcome = yield from attempt.roll(play, key, VERDICTS, has_degrees or defence.may_react(target, arm))
    if arm.is_melee:
        yield from meet_in_melee(play, who, target)
    avoided = outcome.success and (yield from defence.avoids(target, who, arm, outcome))
    if has_degrees and not avoided:
        yield from read_degree(play, who, outcome, "combat", target)
    if avoided or not outcome.success:
        return None
    return (yield from weigh(play, who, play.now(target), arm.damage, terms_of(who, Sheet.forca.on, "Força")))


def _require_opening(play: Play, who: Combatant, target: Combatant, arm: Arm, manner: Manner) -> Rule[bool]:
    """Says whether the target has cover."""
    if who.id == target.id:
        raise Refusal(_("{who} is the attacker. Pick another target.", who=who))
    yield from require_able(play, who)
    if target.out:
        yield from play.forbid(_("{who} is out of the fight.", who=target))
    if fears(who, target):
        yield from play.forbid(_("{who} is too afraid to face {target}.", who=who, target=target))
    if manner is REACTION_SHOT and arm.is_melee:
        yield from play.forbid(_("A Tiro de Reação needs a ranged weapon."))
    if manner.is_free:
        return False
    found = yield from require_range(play, who, target, arm.range)
    return bool(found and found.cover)


def _attack_check(
    play: Play, who: Combatant, target: Combatant, arm: Arm, manner: Manner, has_cover: bool
) -> Check:
    terms = [*_agility_terms(target), *own_terms(who, Sheet.agilidade)]
    terms += terms_of(target, Sheet.defesa.on, "Defesa")
    terms += CONDITIONS.terms(target, Figure.DEFENCE)
    if has_cover:
        terms.append(Term(1, COVER()))
    terms += CONDITIONS.terms(who, Figure.ATTACK, sign=-1)
    terms += burden_terms(play.state, who, costs_actions(play) and not manner.is_free)
    if not manner.is_aside:
        terms += narrator_terms(play.args)
    title = manner.title(who=who, target=target, weapon=arm.name)
    return check(who, title, terms, rank_in(who, arm.skill), warns=who.is_hero)


def chance_to_hit(play: Play, who: Combatant, target: Combatant, arm: Arm) -> float | None:
    return _attack_check(play, who, target, arm, USUAL, False).odds.chance


def _agility_terms(target: Combatant) -> list[Term]:
    """The helpless lose their Agilidade by a term of its own, which can be as secret as its cause."""
    agility = opposing_terms(target, Sheet.agilidade)
    whole, secret = sum(each.value for each in agility), any(each.secret for each in agility)
    if exit_for(target) or target.out in (each.id for each in EXITS):
        return [*agility, Term(-whole, UNCONSCIOUS(), secret)]
    if causes := CONDITIONS.terms(target, Figure.HELPLESS):
        return [*agility, Term(-whole, causes[0].label, secret or causes[0].secret)]
    return agility


def attack(play: Play[StrikeArgs]) -> Rule[None]:
    return strike(play, play.actors(), play.args.target, USUAL)


def shot(play: Play[StrikeArgs]) -> Rule[None]:
    return strike(play, play.actors(), play.args.target, REACTION_SHOT)


def opportunity(play: Play[StrikeArgs]) -> Rule[None]:
    return strike(play, play.actors(), play.args.target, BY_OPPORTUNITY)


_ATTACK = ATTACK.played_by(attack)
VERBS = (
    _ATTACK,
    _ATTACK.played_by(
        shot,
        name="shot",
        summary=_("Take a Tiro de Reação, which only Reflexos can dodge"),
        key="",
        label="",
        example="shot Ana by=orc1",
    ),
    _ATTACK.played_by(
        opportunity,
        name="opportunity",
        summary=_("Make an attack of opportunity, for no action"),
        key="",
        label="",
        example="opportunity orc1 by=Ana",
        for_players=False,
    ),
)
