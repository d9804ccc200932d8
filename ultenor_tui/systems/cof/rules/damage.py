"""One attack from the die to the damage."""

from collections.abc import Iterable
from typing import TypeAlias

from ultenor_tui.api.dice import Expression, Term, roll, roll_expression
from ultenor_tui.api.effects import after_rounds, end_effect, give_effect, terms_of
from ultenor_tui.api.kinds import Member, OneOf
from ultenor_tui.api.rules import Choice, Choose, Play, Rule, Said
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import flag, pair
from ultenor_tui.api.words import Phrase, PluralPhrase, Text, Words, _, joined, private, signed, told_of
from ultenor_tui.systems.cof.rules.attack_odds import AimArgs, Blow, attack_check, opening_bonus
from ultenor_tui.systems.cof.rules.conditions import ATTAQUE_CONCERTEE, AVEUGLE, CONDITIONS, DESARME, RENVERSE
from ultenor_tui.systems.cof.rules.health import hurt
from ultenor_tui.systems.cof.rules.rolls.checks import Result, roll_check
from ultenor_tui.systems.cof.rules.styles import ASSUREE, CONCERTEE, TEMPORAIRE
from ultenor_tui.systems.cof.rules.weapons import Arm, arm_from, reduction_against
from ultenor_tui.systems.cof.sheet.options import Options
from ultenor_tui.systems.cof.sheet.sheet import Sheet

NO_ROLL = Phrase("cof.no-roll", "{attack}: hits with no roll")
OPENING = Phrase("cof.opening", "The next attack on {who} has {bonus:+d}")
SUFFERS = Phrase("cof.suffers", "{who}: {what}")
BLINDED = PluralPhrase("cof.blinded", "{who}: Aveuglé for {count} round", "{who}: Aveuglé for {count} rounds")
TOO_HARD = Phrase("cof.too-hard", "The blow goes wrong: its DM are doubled, and lethal")
HOUSE_DAMAGE = Phrase("cof.house-damage", "DM 1d6, a house value")()
INCLUDING = Phrase("cof.including", "(with {amount} {what})")
ON_A_HIT = Phrase("cof.special", "{weapon}: {special}")

_CRITICAL_EFFECTS = (
    Member("double", _("double the DM")),
    Member(DESARME.id, DESARME.label, ("disarm",)),
    Member(AVEUGLE.id, AVEUGLE.label, ("blind",)),
    Member(RENVERSE.id, RENVERSE.label, ("prone",)),
)


class StrikeArgs(AimArgs):
    critical = pair(OneOf(*_CRITICAL_EFFECTS, called="critical"), narrator_only=True)
    lethal = flag()
    sightless = flag(narrator_only=True)


SharedDamage: TypeAlias = dict[Expression, tuple[int, Text]]
"""The damage already rolled for a spell or a breath, which all of its targets take."""


def strike(play: Play, blow: Blow, shared: SharedDamage | None = None) -> Rule[bool]:
    """Says whether it hit."""
    blow = blow._replace(attacker=play.now(blow.attacker), target=play.now(blow.target))
    result = yield from attack_roll(play, blow)
    if blow.style is CONCERTEE:
        if result.success:
            yield from _open_guard(play, blow, result)
        return result.success
    temporary = blow.style is TEMPORAIRE or bool(
        blow.arm.stats.temporary and not StrikeArgs(play.args).lethal
    )
    if result.success:
        yield from _land(play, blow, result.critical, temporary, shared)
    elif result.fumble and temporary and blow.arm.damage:
        yield Said(TOO_HARD(), "bad")
        yield from _deal(play, blow, doubled=True, temporary=False, shared=shared)
    return result.success


def attack_roll(play: Play, blow: Blow) -> Rule[Result]:
    has_roll = not blow.arm.stats.auto
    if blow.is_certain:
        if has_roll or not blow.arm.stats.rank:  # A spell's casting has been told already.
            yield Said(NO_ROLL(attack=blow.title))
        result = Result(True, critical=has_roll and blow.style.has_criticals)
    else:
        result = yield from roll_check(
            play, blow.attacker, attack_check(play.state, blow, AimArgs(play.args))
        )
    if has_roll and blow.style is not CONCERTEE:
        yield from end_effect(play, blow.target, ATTAQUE_CONCERTEE.id, quietly=True)
    return result


def _open_guard(play: Play, blow: Blow, result: Result) -> Rule[None]:
    is_great = result.critical or (blow.style.difficulty or 0) + (result.margin or 0) > 24
    earlier = blow.target.effect(ATTAQUE_CONCERTEE.id)
    bonus = max(4 if is_great else 2, opening_bonus(earlier) if earlier else 0)
    yield from give_effect(play, blow.target, ATTAQUE_CONCERTEE.id, bonus=bonus)
    yield Said(OPENING(who=blow.target, bonus=bonus), "good")


def _land(play: Play, blow: Blow, critical: bool, temporary: bool, shared: SharedDamage | None) -> Rule[None]:
    effect = (yield from _critical_effect(play, blow)) if critical else None
    yield from _deal(play, blow, effect == "double", temporary, shared)
    if play.now(blow.target).out:
        return
    if effect == AVEUGLE.id:
        rounds = (yield from roll(blow.attacker, 1, 6, _("Rounds of blindness"))).total or 1
        yield from give_effect(play, blow.target, effect, after_rounds(play, rounds))
        yield Said(BLINDED(who=blow.target, count=rounds), "bad")
    elif effect in (DESARME.id, RENVERSE.id):
        yield from give_effect(play, blow.target, effect)
        yield Said(SUFFERS(who=blow.target, what=CONDITIONS.label(effect)), "bad")
    if special := blow.arm.stats.special:
        yield Said(ON_A_HIT(weapon=blow.arm.name, special=special), "note", not blow.attacker.is_hero)


def _critical_effect(play: Play, blow: Blow) -> Rule[str]:
    chosen = StrikeArgs(play.args).critical
    if chosen is None and blow.attacker.is_hero and Options.criticals.of(play.state) == "ask":
        choices = tuple(Choice(each.value, each.label) for each in _CRITICAL_EFFECTS)
        chosen = yield Choose(
            "critical", None, _("What does the critical do to {who}?", who=blow.target), choices, "double"
        )
    return chosen or "double"


def _deal(play: Play, blow: Blow, doubled: bool, temporary: bool, shared: SharedDamage | None) -> Rule[None]:
    attacker, target, arm, style = blow
    if arm.damage is None:
        return
    rolled = {} if shared is None else shared
    if arm.damage not in rolled:
        prompt = _("DM to {who} ({dice})", who=target, dice=str(arm.damage))
        rolled[arm.damage] = yield from roll_expression(attacker, arm.damage, prompt)
    amount, dice = rolled[arm.damage]
    is_sum = sum(abs(each.number) for each in arm.damage.dice) + bool(arm.damage.bonus) > 1
    working: list[Words] = [
        joined("(", dice, ")", by="") if is_sum and (doubled or style is ASSUREE) else dice
    ]
    working += _changes_to(attacker, arm)
    if doubled:
        amount *= 2
        working.append("×2")
    if style is ASSUREE:
        amount //= 2
        working.append("÷2")
    toughness = terms_of(target, lambda each: Sheet(each).modifier("for"), "FOR", -1) if temporary else []
    stopped = [*toughness, *reduction_terms(target, arm)]
    amount += sum(each.value for each in stopped)
    working += spelled(stopped)
    shown = joined(joined(*working, by=" "), HOUSE_DAMAGE if arm.is_house else "", by=", ")
    yield from hurt(play, target, max(0, amount), told_of(attacker, shown), temporary)


def reduction_terms(target: Combatant, arm: Arm) -> list[Term]:
    return terms_of(target, lambda each: reduction_against(each, arm), "RD", -1)


def spelled(terms: Iterable[Term]) -> list[Words]:
    """Such as `−3 RD`, for the working of DM."""
    said = ((each, joined(signed(each.value), each.label, by=" ")) for each in terms if each.value)
    return [private(words) if each.secret else words for each, words in said]


def _changes_to(attacker: Combatant, arm: Arm) -> list[Words]:
    """What effects and items add is in the dice's bonus already, since that is what a player rolls."""

    def bonus(who: Combatant) -> int:
        dice = arm.damage if who is attacker else arm_from(who, arm.name, arm.stats).damage
        return dice.bonus if dice else 0

    notes = (
        (each.secret, INCLUDING(amount=signed(each.value), what=each.label))
        for each in terms_of(attacker, bonus, "DM")[1:]
    )
    return [private(note) if is_secret else note for is_secret, note in notes]
