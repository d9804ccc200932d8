"""The attack command: who strikes whom, with what, and at what cost."""

from functools import partial

from ultenor_tui.api.kinds import WeaponName
from ultenor_tui.api.powers import spend_ammo, why_no_ammo
from ultenor_tui.api.rules import Play, Refusal, Rule, Said, costs_actions, spend
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.table import pair_off, target_for
from ultenor_tui.api.verbs import ATTACK, AttackArgs, pair
from ultenor_tui.api.words import Phrase, Text, _
from ultenor_tui.systems.cof.rules.attack_odds import Blow, obstacle
from ultenor_tui.systems.cof.rules.conditions import ATTAQUE_RISQUEE, CONDITIONS, Figure, sees_in
from ultenor_tui.systems.cof.rules.damage import SharedDamage, StrikeArgs, strike
from ultenor_tui.systems.cof.rules.rolls.checks import LuckArgs
from ultenor_tui.systems.cof.rules.spell_weapons import attack_with_spell
from ultenor_tui.systems.cof.rules.styles import DEUX_ARMES, NORMALE, RISQUEE, STYLE, STYLES
from ultenor_tui.systems.cof.rules.turn import can_afford, take_stance
from ultenor_tui.systems.cof.rules.weapons import in_off_hand, named_arm, needs_casting, usual_arm

NO_ACTION = Phrase("cof.no-action", "{who} has no action for this attack.")
PASSED_OVER = Phrase("cof.passed-over", "No attack: {why}")


class StyledAttackArgs(AttackArgs):
    style = pair(STYLE, default=NORMALE.id)
    off = pair(WeaponName(), _("WEAPON"))


def attack(play: Play[StyledAttackArgs]) -> Rule[None]:
    attackers, targets = play.actors(), play.args.target
    if len(attackers) == 1:
        yield from _attack_with_one(play, attackers[0], targets)
        return
    pairs = [(who, target) for who, target in pair_off(attackers, targets) if who.id != target.id]
    if not pairs:
        raise Refusal(_("{who} cannot be their own target.", who=attackers[0]))
    has_struck = False
    for who, meant in pairs:
        standing = [each for each in targets if each.id != who.id and (each.out or not play.now(each).out)]
        if not standing:
            continue
        usual = meant if meant in standing else standing[0]
        target = target_for(who, meant, standing, partial(_is_in_range, play, who)) or usual
        if not play.args.force and (why := _hitch(play, _blow(play, who, target))):
            yield Said(PASSED_OVER(why=why))
        else:
            yield from _attack_with_one(play, who, [target])
            has_struck = True
    if not has_struck and (why := _hitch(play, _blow(play, *pairs[0]))):
        yield from play.forbid(why)


def misfit(blow: Blow) -> Text | None:
    """Why the arm does not suit the style, or is not in hand, if so."""
    if blow.style is RISQUEE and blow.arm.at_range:
        return _("An attaque risquée is made in melee.")
    if blow.style is DEUX_ARMES and not blow.arm.suits_two_weapons:
        return _("Fighting with two weapons takes one-handed melee weapons.")
    is_disarmed = CONDITIONS.holds(blow.attacker, Figure.NO_USUAL_WEAPON)
    if is_disarmed and blow.arm.name == usual_arm(blow.attacker).name:
        return _("{who} is Désarmé: pick the weapon up with “pickup”, or name another.", who=blow.attacker)
    return None


def require_aim(play: Play, blow: Blow) -> Rule[None]:
    if blow.target.id == blow.attacker.id:
        raise Refusal(_("{who} cannot be their own target.", who=blow.attacker))
    if reason := misfit(blow) or obstacle(play.state, blow):
        yield from play.forbid(reason)
    is_blind = blow.arm.kind == "magic" and sees_in(play.state, blow.attacker) == "dark"
    if is_blind and not StrikeArgs(play.args).sightless:
        yield from play.forbid(
            _("It is too dark for a spell that needs sight. Add “sightless” if it does not.")
        )


def _attack_with_one(
    play: Play[StyledAttackArgs], attacker: Combatant, targets: list[Combatant]
) -> Rule[None]:
    blows = [_blow(play, attacker, target) for target in targets]
    first = blows[0]
    if first.style is DEUX_ARMES:
        blows = [first, _off_hand_blow(play, blows)]
    if needs_casting(first.arm.stats):
        raise Refusal(_("{spell} is no plain attack: use “cast”.", spell=first.arm.name))
    is_area = bool(first.arm.stats.auto)
    shared: SharedDamage | None = {} if is_area else None
    for blow in blows:
        yield from require_aim(play, blow)
    for paid, *others in [blows] if is_area or first.style is DEUX_ARMES else [[each] for each in blows]:
        if paid.arm.stats.rank:
            caught, plain = ([paid], others) if first.style is DEUX_ARMES else ([paid, *others], [])
            yield from attack_with_spell(play, paid, [each.target for each in caught if _stands(play, each)])
        else:
            yield from spend(play, attacker, paid.cost)
            yield from spend_ammo(play, attacker, paid.arm.stats.ammo)
            plain = [paid, *others]
        for blow in plain:
            if _stands(play, blow):
                yield from strike(play, blow, shared)
    if first.style is RISQUEE:
        yield from take_stance(play, attacker, ATTAQUE_RISQUEE)


def _stands(play: Play, blow: Blow) -> bool:
    """False once an earlier blow of the same command has felled its target."""
    return bool(blow.target.out) or not play.now(blow.target).out


def _off_hand_blow(play: Play[StyledAttackArgs], blows: list[Blow]) -> Blow:
    if len(blows) > 2:
        raise Refusal(_("Two weapons strike two targets at most."))
    attacker, name = blows[0].attacker, play.args.off
    named = named_arm(play, attacker, name) if name else None
    return blows[-1]._replace(arm=in_off_hand(attacker, blows[0].arm, named))


def _blow(play: Play[StyledAttackArgs], attacker: Combatant, target: Combatant) -> Blow:
    attacker = play.now(attacker)
    arm = named_arm(play, attacker, play.args.with_)
    return Blow(attacker, play.now(target), arm, STYLES[play.args.style])


def _is_in_range(play: Play[StyledAttackArgs], attacker: Combatant, target: Combatant) -> bool:
    return not obstacle(play.state, _blow(play, attacker, target))


def _hitch(play: Play[StyledAttackArgs], blow: Blow) -> Text | None:
    """What keeps one of several attackers from striking, while the others do."""
    who = blow.attacker
    affordable = not costs_actions(play) or can_afford(play.state, who, blow.cost)
    is_unarmed = CONDITIONS.holds(who, Figure.NO_USUAL_WEAPON) and not play.args.with_
    if not affordable or not play.game.can_act(who) or is_unarmed or why_no_ammo(who, blow.arm.stats.ammo):
        return NO_ACTION(who=who)
    return obstacle(play.state, blow)


VERB = ATTACK.played_by(attack, *StrikeArgs.declared, *LuckArgs.declared, example="attack orc1 style=assuree")
