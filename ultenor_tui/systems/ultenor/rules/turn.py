"""The standard actions of a round are free of cost; each one more is harder, shorter and tiring."""

from ultenor_tui.api.effects import owe
from ultenor_tui.api.game import Stride
from ultenor_tui.api.kinds import YES_OR_NO
from ultenor_tui.api.rules import Play, Rule, Said, spend
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import adjacent, is_measured, nearest_first, walk
from ultenor_tui.api.verbs import MOVE, Arguments, MoveArgs, Verb, pair
from ultenor_tui.api.words import Phrase, _
from ultenor_tui.systems.ultenor.rules.courage_triggers import count_heads
from ultenor_tui.systems.ultenor.sheet.fields import Sheet
from ultenor_tui.systems.ultenor.sheet.options import Options

STANDARD_ACTIONS = Sheet.standard_actions.default
ROUNDS_IN_TURNO = 3
TURNO_SECONDS = 30
PENALTY_STEP = 2
SHORTER_BY = 5

TAKES_EXTRA = Phrase(
    "ultenor.extra", "{who} takes action {number}: −{penalty}, and a fatigue test when the round ends"
)
ONLY_TIRING = Phrase("ultenor.only-tiring", "{who} takes action {number}: a fatigue test when the round ends")
ONLY_HARDER = Phrase("ultenor.only-harder", "{who} takes action {number}: −{penalty}")
NTH_ACTION = Phrase("ultenor.nth-action", "action {number}")


class OpportunityArgs(Arguments):
    opportunity = pair(YES_OR_NO, narrator_only=True, standing=_("Attack of opportunity"))


class AdvanceArgs(MoveArgs, OpportunityArgs):
    """Those of `move`, with the answer to an attack of opportunity."""


def is_extra(state: State, who: Combatant) -> bool:
    """Whether its next action owes a fatigue test, wherever the penalties begin."""
    return state.fighting and who.actions_used >= Sheet.standard_actions.on(who)


def penalty(state: State, who: Combatant, ahead: int = 1) -> int:
    """That of its next action, or of one further ahead."""
    beyond = who.actions_used + ahead - Sheet.standard_actions.on(who)
    if beyond <= 0 or not state.fighting:
        return 0
    return PENALTY_STEP * max(0, STANDARD_ACTIONS + beyond + 1 - Options(state).extra_actions_from)


def pay(play: Play, who: Combatant) -> Rule[None]:
    if is_extra(play.state, who):
        number, cost = who.actions_used + 1, penalty(play.state, who)
        if Sheet.tireless.on(who):
            if cost:
                yield Said(ONLY_HARDER(who=who, number=number, penalty=cost), "warning")
            return
        news = (
            TAKES_EXTRA(who=who, number=number, penalty=cost) if cost else ONLY_TIRING(who=who, number=number)
        )
        yield Said(news, "warning")
        yield from owe(play, who, "fatigue", NTH_ACTION(number=number), "round", penalty=cost)


def strides(state: State, who: Combatant) -> tuple[Stride, Stride]:
    mobility = Sheet(who).mobility
    first, second = (max(0, mobility - SHORTER_BY * bool(penalty(state, who, ahead))) for ahead in (1, 2))
    return Stride("move", _("move"), first), Stride("advance", _("advance"), first + second)


def advance(play: Play[AdvanceArgs]) -> Rule[None]:
    for who in nearest_first(play):
        length = strides(play.state, play.now(who))[1].length
        covered = yield from walk(play, who, play.args.goals, length, _spend_two(play, who))
        if _has_charged(play.state, play.now(who), covered):
            yield from count_heads(play)


def _spend_two(play: Play, who: Combatant) -> Rule[None]:
    yield from spend(play, who)
    yield from spend(play, who)


def _has_charged(state: State, who: Combatant, covered: float) -> bool:
    """An advance is a charge if it ends on an enemy, or if the table cannot tell where it ends."""
    is_known = who.at and is_measured(state)
    return not is_known or (covered > 0 and any(adjacent(state, who, enemy) for enemy in state.enemies(who)))


VERBS = (
    MOVE.taking(*OpportunityArgs.declared),
    Verb(
        "advance",
        _("Go up to twice the mobility, for two actions"),
        advance,
        key="A",
        example="advance 40,12",
        acts=True,
        for_players=True,
    ),
)
