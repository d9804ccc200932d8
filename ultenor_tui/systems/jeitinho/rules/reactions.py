"""How a target meets an attack: defending, dodging, raising a shield or countering."""

from functools import lru_cache

from ultenor_tui.api.dice import Term, number_needed, percent, term
from ultenor_tui.api.effects import terms_of
from ultenor_tui.api.rules import Choice, Choose, Rule
from ultenor_tui.api.sheets import ODDS
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.words import Phrase, Text, Words, _, joined, private, told_of
from ultenor_tui.systems.jeitinho.rules import shields
from ultenor_tui.systems.jeitinho.rules.attack_odds import Blow
from ultenor_tui.systems.jeitinho.rules.conditions import CONDITIONS, Figure
from ultenor_tui.systems.jeitinho.rules.rolls.checks import Check, Result
from ultenor_tui.systems.jeitinho.rules.rolls.opposed import ask_who_won, bare
from ultenor_tui.systems.jeitinho.sheet import body
from ultenor_tui.systems.jeitinho.sheet.defaults import usual_answer
from ultenor_tui.systems.jeitinho.sheet.fields import ANSWERS, Sheet, tens
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE, fitted, housed
from ultenor_tui.systems.jeitinho.sheet.options import Options

_DEFENDS = Phrase("jeitinho.defends", "{who} defends")
_DODGES = Phrase("jeitinho.dodges", "{who} tries to dodge")
_RAISES = Phrase("jeitinho.raises", "{who} raises the shield")
_DEFENCE = Phrase("jeitinho.defence", "defence")()
_GAP = Phrase("jeitinho.gap", "gap")()
_BULLET = Phrase("jeitinho.bullet", "bullet")()
_SHIELD = Phrase("jeitinho.shield", "shield")()
_LANDS = Phrase("jeitinho.lands", "{chance} to land")
_AVOIDS = Phrase("jeitinho.avoids", "{chance} to avoid this blow")

EVASIONS = ("dodge", "shield", "counter")


def standing_answer(who: Combatant) -> str:
    return Sheet(who).react or usual_answer(who.side)


def obstacle(state: State, blow: Blow, answer: str) -> Text | None:
    """Why the target cannot answer so, if it cannot."""
    if answer == "shield" and not shields.is_usable(state, blow.target):
        return _("{who} has no shield that is whole.", who=blow.target)
    is_elusive = blow.target_state == "evading" or CONDITIONS.holds(blow.target, Figure.ON_THE_RUN)
    if answer in EVASIONS and blow.arm.traits.too_fast_to_see and not is_elusive:
        return _(
            "{weapon} is too fast to dodge, except on the run or with state=evading.", weapon=blow.arm.name
        )
    return None


def answer_check(state: State, blow: Blow, answer: str, parry: body.Part | None = None) -> Check:
    if answer == "defend":
        return defence_check(state, blow.target, parry)
    check = _missile_dodge(state, blow) if blow.arm.dt else _melee_dodge(state, blow)
    if answer == "shield":
        return check._replace(title=_RAISES(who=blow.target)).helped(shields.bonus(blow.target), _SHIELD)
    return check


def defence_check(state: State, who: Combatant, parry: body.Part | None = None) -> Check:
    house = HOUSE.of(state)
    terms = terms_of(who, lambda each: house.fitted.defence[tens(Sheet(each).defence)], fitted(_DEFENCE))
    if parry:
        terms.append(Term(getattr(house.parry, parry.zone), housed(parry.label)))
    # A lone term is not spelled out in the log, so the title carries its mark.
    return Check(_DEFENDS(who=who) if parry else fitted(_DEFENDS(who=who)), tuple(terms))


def _agility_terms(who: Combatant) -> list[Term]:
    return terms_of(who, lambda each: Sheet(each).number, "AGI")


def _melee_dodge(state: State, blow: Blow) -> Check:
    who, attacker = blow.target, blow.attacker
    own = Sheet(who).number
    gap = HOUSE.of(state).fitted.dodge_gap[max(0, own - Sheet(attacker).number)]
    terms = (*_agility_terms(who), Term(gap, fitted(_GAP), not (who.is_hero and attacker.is_hero)))
    return Check(_DODGES(who=who), terms if gap else terms[:-1], under=Options(state).dodge == "under")


def _missile_dodge(state: State, blow: Blow) -> Check:
    who = blow.target
    if blow.arm.traits.firearm:
        return Check(housed(_DODGES(who=who)), (Term(HOUSE.of(state).attack.bullet_dodge, _BULLET),))
    return Check(_DODGES(who=who), (term(blow.arm.dt, "DT", blow.attacker), *_agility_terms(who)))


def gets_through(attack: Result, evasion: Result, by_shield: bool) -> bool:
    if not attack.success:
        return False
    if not evasion.success or (by_shield and attack.critical):
        return True
    if evasion.critical:
        return False
    # A called shot's d100 is five times as wide as the d20 that it is compared with.
    lead = attack.margin * 20 // attack.check.sides - evasion.margin
    return lead > 0 or (lead == 0 and attack.critical)


def judge(blow: Blow, attack: Result, evasion: Result, by_shield: bool) -> Rule[bool]:
    """As `gets_through`, but the narrator is asked when real dice left a margin unknown."""
    is_decided = evasion.critical or (by_shield and attack.critical)
    unknown = None in (attack.face, evasion.face) and not is_decided
    if attack.success and evasion.success and unknown:
        prompt = _("Both succeeded. Who had the wider margin?")
        return (yield from ask_who_won(blow.attacker, blow.target, prompt)) is blow.attacker
    return gets_through(attack, evasion, by_shield)


def chance_to_land(attack: Check, evasion: Check, by_shield: bool) -> float:
    return _chance_to_land(bare(attack), bare(evasion), by_shield)


def chance_to_avoid(attack: Result, evasion: Check, by_shield: bool) -> float:
    return sum(chance for result, chance in evasion.results() if not gets_through(attack, result, by_shield))


def landing_remark(blow: Blow, attack: Check, evasion: Check, by_shield: bool) -> Words:
    return told_of(blow.target, _LANDS(chance=percent(chance_to_land(attack, evasion, by_shield))))


def avoiding_remark(blow: Blow, attack: Result, evasion: Check, by_shield: bool) -> Words:
    if not attack.success or attack.face is None:
        return ""
    return told_of(blow.attacker, _AVOIDS(chance=percent(chance_to_avoid(attack, evasion, by_shield))))


def ask_answer(state: State, blow: Blow, attack: Result) -> Rule[str]:
    choices = tuple(
        Choice(member.value, joined(member.label, _prospect(state, blow, attack, member.value), by=" "))
        for member in ANSWERS
        if not obstacle(state, blow, member.value)
    )
    prompt = _("{attacker} hits. How does {who} answer?", attacker=blow.attacker, who=blow.target)
    answer: str = yield Choose("react", blow.target.mention, prompt, choices, "none")
    return answer


def _prospect(state: State, blow: Blow, attack: Result, answer: str) -> Words:
    if answer == "none":
        return ""
    check = answer_check(state, blow, answer)
    chance: Words = percent(check.chance)
    if answer in EVASIONS and attack.face is not None:
        # It depends on the attacker's margin, which would give a foe's number away.
        chance = told_of(blow.attacker, percent(chance_to_avoid(attack, check, answer == "shield")))
    words = joined("(", joined(number_needed(check.odds()), chance, by=", "), ")", by="")
    return words if blow.target.is_hero and ODDS.of(state) == "shown" else private(words)


@lru_cache(maxsize=512)
def _chance_to_land(attack: Check, evasion: Check, by_shield: bool) -> float:
    return sum(
        chance * (1 - chance_to_avoid(result, evasion, by_shield)) for result, chance in attack.results()
    )
