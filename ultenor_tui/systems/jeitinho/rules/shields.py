"""Shields: guarding, wear, the arm's fatigue, and Sal."""

from typing import NamedTuple

from ultenor_tui.api.dice import parse_dice, roll_expression
from ultenor_tui.api.effects import at_next, end_effect, give_effect
from ultenor_tui.api.rules import Play, Rule, Said, set_mark, spend
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import Verb
from ultenor_tui.api.words import Phrase, _, joined, told_of
from ultenor_tui.systems.jeitinho.rules.attack_odds import Blow
from ultenor_tui.systems.jeitinho.rules.conditions import FADIGA, GUARDING
from ultenor_tui.systems.jeitinho.rules.health import hurt
from ultenor_tui.systems.jeitinho.rules.rolls.checks import Result
from ultenor_tui.systems.jeitinho.sheet.defaults import reserves_of
from ultenor_tui.systems.jeitinho.sheet.fields import Sheet
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE, housed

_GUARDS = Phrase("jeitinho.guards", "{who} guards with the shield")
_STOPS = Phrase("jeitinho.shield.stops", "The shield of {who} stops the blow")
_WEARS = Phrase("jeitinho.shield.wears", "use {use} in a row: −{wear} durability, {left} left")
_WEAK = Phrase("jeitinho.shield.weak", "weak to it")()
_BREAKS = Phrase("jeitinho.shield.breaks", "The shield of {who} breaks")
_TIRES = Phrase("jeitinho.shield.tires", "{who}: Fadiga I in the dominant arm")
_STRAIN = Phrase("jeitinho.shield.strain", "holding the shield")()
_BASH = Phrase("jeitinho.shield.bash", "the shield is driven back")()
_SPENDS_SAL = Phrase(
    "jeitinho.shield.sal", "{who} spends {cost} Sal to stay on guard, and has {left}", tells=(GUARDING.id,)
)
IGNORED = Phrase("jeitinho.shield.ignored", "A critical gets past the shield of {who}")

_USES, _LAST_USED, _ROUNDS_ON_GUARD = "shield_uses", "shield_round", "guard_rounds"
_TIRING_USES = 3


class Shield(NamedTuple):
    bonus: int
    weak_to: tuple[str, ...]


SHIELDS = {"wood": Shield(5, ("fire", "acid", "radiation")), "lead": Shield(10, ("water", "cold", "acid"))}
_NO_SHIELD = Shield(0, ())


def bonus(who: Combatant) -> int:
    return SHIELDS.get(Sheet(who).shield, _NO_SHIELD).bonus


def is_usable(state: State, who: Combatant) -> bool:
    return Sheet(who).shield in SHIELDS and reserves_of(state, who).durability > 0


def wear_of(use: int) -> int:
    """1, 1, 3, 6, 10, 15…"""
    return max(1, use * (use - 1) // 2)


def uses_in_a_row(state: State, who: Combatant) -> int:
    """A whole round without the shield ends the run."""
    return int(who.marks.get(_USES, 0)) if who.marks.get(_LAST_USED, 0) >= state.round - 1 else 0


def end_run(play: Play, who: Combatant) -> Rule[None]:
    if _USES in play.now(who).marks:
        yield from set_mark(play, who, _USES, None)
        yield from set_mark(play, who, _LAST_USED, None)


def absorb(play: Play, blow: Blow, attack: Result) -> Rule[None]:
    """The shield stops the blow, at a price."""
    who = play.now(blow.target)
    use = uses_in_a_row(play.state, who) + 1
    yield from set_mark(play, who, _USES, use)
    yield from set_mark(play, who, _LAST_USED, play.state.round)
    yield from _wear(play, who, use, blow.arm.traits.element)
    if use >= _TIRING_USES and not who.has(FADIGA.id):
        yield Said(_TIRES(who=who), "warning")
        yield from give_effect(play, who, FADIGA.id, level=1)
    if use > _TIRING_USES:
        yield from hurt(play, who, 1, _STRAIN)
    if attack.from_best == 1 and not play.now(who).out:
        dice = parse_dice(HOUSE.of(play.state).shields.bash)
        amount, _working = yield from roll_expression(blow.attacker, dice, _BASH)
        yield from hurt(play, who, max(0, amount), joined(_BASH, housed(str(dice)), by=", "))


def _wear(play: Play, who: Combatant, use: int, element: str | None) -> Rule[None]:
    is_weak = element in SHIELDS.get(Sheet(who).shield, _NO_SHIELD).weak_to
    wear = wear_of(use) * (HOUSE.of(play.state).shields.weakness_multiplier if is_weak else 1)
    left = max(0, reserves_of(play.state, who).durability - wear)
    cost = joined(_WEARS(use=use, wear=wear, left=left), housed(_WEAK) if is_weak else "", by=", ")
    yield Said(joined(_STOPS(who=who), told_of(who, cost)), "good")
    yield from set_field(play, who, Sheet.durability, left)
    if not left:
        yield Said(_BREAKS(who=who), "warning")
        yield from end_effect(play, who, GUARDING.id, quietly=True)


def shield_changed(play: Play, who: Combatant) -> Rule[None]:
    """Another shield is a new one, unless the same command says how worn it is."""
    if Sheet(play.args.fields).durability is None:
        whole = getattr(HOUSE.of(play.state).shields.durability, Sheet(who).shield, None)
        yield from set_field(play, who, Sheet.durability, whole)
    yield from end_run(play, who)


def guard(play: Play) -> Rule[None]:
    for who in play.actors():
        if not is_usable(play.state, who):
            yield from play.forbid(_("{who} has no shield that is whole.", who=who))
        cost = HOUSE.of(play.state).shields.sal_per_round
        if who.marks.get(_ROUNDS_ON_GUARD) and reserves_of(play.state, who).sal < cost:
            yield from play.forbid(_("{who} has no Sal left to stay on guard.", who=who))
        yield from spend(play, who)
        yield Said(_GUARDS(who=who))
        yield from give_effect(play, who, GUARDING.id, at_next(play.state, "start", who))


def round_on_guard_passed(play: Play, who: Combatant) -> Rule[None]:
    rounds = who.marks.get(_ROUNDS_ON_GUARD, 0) + 1
    yield from set_mark(play, who, _ROUNDS_ON_GUARD, rounds)
    if rounds > 1 and (cost := HOUSE.of(play.state).shields.sal_per_round):
        left = max(0, reserves_of(play.state, who).sal - cost)
        yield Said(housed(_SPENDS_SAL(who=who, cost=cost, left=left)), secret=not who.is_hero)
        yield from set_field(play, who, Sheet.sal, left)


def rest_arm(play: Play, who: Combatant) -> Rule[None]:
    yield from set_mark(play, who, _ROUNDS_ON_GUARD, None)


VERBS = (
    Verb(
        "guard",
        _("Spend the action behind the shield, which then stops every blow but a critical"),
        guard,
        key="Y",
        acts=True,
        for_players=True,
    ),
)
