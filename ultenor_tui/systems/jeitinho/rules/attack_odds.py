"""One attack before any die falls, and the roll that it needs."""

from collections.abc import Callable
from typing import NamedTuple

from ultenor_tui.api.dice import Term, term
from ultenor_tui.api.effects import terms_of
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.words import Phrase, Text, joined
from ultenor_tui.systems.jeitinho.rules.conditions import CONDITIONS, Figure
from ultenor_tui.systems.jeitinho.rules.rolls.checks import Check, percentile
from ultenor_tui.systems.jeitinho.rules.weapons import UNARMED, Arm
from ultenor_tui.systems.jeitinho.sheet import body
from ultenor_tui.systems.jeitinho.sheet.fields import STATES, Sheet, tens
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE, fitted, housed

_ATTACKS = Phrase("jeitinho.attacks", "{who} attacks {target}")
_AIMS = Phrase("jeitinho.aims", "{who} aims at {target}")
_COUNTERS = Phrase("jeitinho.counters", "{who} counter-attacks {target}")
_NO_EASIER = Phrase("jeitinho.no-easier", "no easier than the body")()


class Blow(NamedTuple):
    attacker: Combatant
    target: Combatant
    arm: Arm
    target_state: str = "still"
    part: body.Part = body.TORSO
    """Any other part makes it a called shot."""
    nonlethal: bool = False
    is_counter: bool = False

    @property
    def called(self) -> bool:
        return self.part is not body.TORSO


def state_of(target: Combatant) -> str:
    standing = Sheet(target).state
    return "moving" if standing == "still" and CONDITIONS.holds(target, Figure.ON_THE_RUN) else standing


def attack_check(state: State, blow: Blow, modified: Callable[[Check], Check] = lambda check: check) -> Check:
    """`modified` adds the line's own modifiers, which weigh five times as much on a d20 as on a d100."""
    check = modified(_plain_check(state, blow))
    if not (blow.called and blow.arm.dt) or blow.arm.traits.firearm:
        return check
    at_the_body = modified(_plain_check(state, blow._replace(part=body.TORSO)))
    most = at_the_body.passing_faces * check.sides // at_the_body.sides
    if check.needed <= most:
        return check
    return check._replace(terms=(*check.terms, term(most - check.value, _NO_EASIER, blow.attacker)))


def _plain_check(state: State, blow: Blow) -> Check:
    who, arm = blow.attacker, blow.arm
    edge = bool(blow.called and arm.traits.firearm) - _is_awkward(blow)
    if blow.called:
        return percentile(_title(blow), _called_terms(blow), edge)
    if arm.dt:
        return Check(_title(blow), _aim_terms(state, blow), edge=edge)
    return Check(
        _title(blow), (Term(10), *terms_of(who, lambda each: tens(Sheet(each).agi), "AGI", -1)), edge=edge
    )


def _aim_terms(state: State, blow: Blow) -> tuple[Term, ...]:
    house, who = HOUSE.of(state), blow.attacker
    is_secret = blow.target_state == "moving" and any(
        each.secret for each in CONDITIONS.terms(blow.target, Figure.ON_THE_RUN)
    )
    motion = STATES.show(blow.target_state)
    return (
        term(blow.arm.dt, "DT", who),
        Term(
            getattr(house.states, blow.target_state),
            motion if blow.target_state == "still" else housed(motion),
            is_secret,
        ),
        *terms_of(who, lambda each: house.fitted.aim_bonus[tens(Sheet(each).jet)], fitted("JET"), -1),
    )


def _called_terms(blow: Blow) -> tuple[Term, ...]:
    penalty, field = body.penalty(blow.target, blow.part), Sheet.jet if blow.arm.dt else Sheet.agi
    if blow.arm.traits.firearm:
        penalty //= 2
    return *terms_of(blow.attacker, field.on, field.label), Term(-penalty, blow.part.label)


def _is_awkward(blow: Blow) -> bool:
    who, arm = blow.attacker, blow.arm
    if blow.is_counter and (
        not CONDITIONS.holds(who, Figure.BUFFED)
        or arm.traits.two_handed
        or CONDITIONS.holds(who, Figure.WEARY)
    ):
        return True
    is_unwieldy = arm.dt and (arm.traits.versatile or not arm.traits.too_fast_to_see)
    return bool(is_unwieldy) and CONDITIONS.holds(who, Figure.ON_THE_RUN)


def _title(blow: Blow) -> Text:
    verb = _COUNTERS if blow.is_counter else _AIMS if blow.arm.dt else _ATTACKS
    title = verb(who=blow.attacker, target=blow.target)
    how = ("" if blow.arm.name == UNARMED else blow.arm.name, blow.part.label if blow.called else "")
    return joined(title, " (", joined(*how, by=", "), ")", by="") if any(how) else title
