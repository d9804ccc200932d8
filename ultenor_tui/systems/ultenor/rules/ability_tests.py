"""Tests that the narrator calls for: of an attribute, a skill or a save, at once or as a long task."""

from ultenor_tui.api.dice import Outcome
from ultenor_tui.api.effects import Effect, after_rounds, after_seconds, end_effect, give_effect
from ultenor_tui.api.kinds import Malformed, Wording
from ultenor_tui.api.rules import Play, Rule, Said, spend
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import TEST, Arguments, Command, StandingArgs, Verb, flag, pair, word
from ultenor_tui.api.words import Phrase, _, joined, private, spelled_time
from ultenor_tui.systems.ultenor.rules.conditions import CONDITIONS, VANTAGE, Figure
from ultenor_tui.systems.ultenor.rules.courage_triggers import frighten
from ultenor_tui.systems.ultenor.rules.degrees import ChartArgs, read_degree, reads_degrees, suggested_chart
from ultenor_tui.systems.ultenor.rules.initiative import risk_discovery
from ultenor_tui.systems.ultenor.rules.reactions import impose
from ultenor_tui.systems.ultenor.rules.rest import TIME
from ultenor_tui.systems.ultenor.rules.rolls.checks import Check, burden_terms, check, own_terms
from ultenor_tui.systems.ultenor.rules.rolls.difficulty import (
    AGAINST,
    Against,
    CircumstanceArgs,
    Difficulty,
    TraitName,
    difficulty_terms,
    narrator_terms,
    opponent,
)
from ultenor_tui.systems.ultenor.sheet.fields import Sheet
from ultenor_tui.systems.ultenor.sheet.ranks import RerollArgs
from ultenor_tui.systems.ultenor.sheet.sheet import rank_in
from ultenor_tui.systems.ultenor.sheet.traits import Trait

TESTS = Phrase("ultenor.tests", "{who} tests {what}")
MAY_RESIST = Phrase("ultenor.may-resist", "{who} may spend an action to resist")
TASK_BEGINS = Phrase("ultenor.task-begins", "{who} sets to work for {time}: {what}")
TASK_ENDS = (
    Phrase("ultenor.task-failed", "{who} ends the task in failure: {what}"),
    Phrase("ultenor.task-done", "{who} completes the task: {what}"),
)
_SNEAKING = (Sheet.furtividade, Sheet.camuflagem)


class _SubjectArgs(StandingArgs):
    what = word(TraitName(), _("WHAT"), spills=True)
    against = word(Difficulty(), _("DIFFICULTY"), spills=True, after=("vs",), narrator_only=True)


class TrialArgs(_SubjectArgs, CircumstanceArgs, ChartArgs, RerollArgs):
    free = Arguments.free


class TestArgs(TrialArgs):
    morale = flag()


class TaskArgs(TrialArgs):
    time = word(TIME, _("TIME"), spills=True, after=("for",))
    name = pair(Wording(60), _("LABEL"))


def is_action(state: State, who: Combatant, trait: Trait, args: Arguments) -> bool:
    return state.has_turn(who) and not trait.is_save and not args.free


def trial(state: State, who: Combatant, trait: Trait, against: Against, args: Arguments) -> Check:
    title, other = TESTS(who=who, what=trait.label), opponent(against)
    if other:
        title = joined(
            title, AGAINST(other=other) if other.visible else private(AGAINST(other=other)), by=" "
        )
    terms = [*difficulty_terms(against, trait), *own_terms(who, trait.attribute), *narrator_terms(args)]
    if not trait.is_save:
        terms += burden_terms(state, who, is_action(state, who, trait, args))
        terms += CONDITIONS.terms(who, Figure.TEST, sign=-1)
    return check(who, title, terms, rank_in(who, trait.id), warns=True)


def test(play: Play[TestArgs]) -> Rule[None]:
    trait, other = play.args.what, opponent(play.args.against)
    if play.args.morale and other is None:
        raise Malformed(_("“morale” needs someone to test against, as in: vs Orc"))
    heard = []
    for who in play.args.who:
        outcome = yield from _attempt(play, who)
        if not trait.is_save:
            yield from read_degree(play, who, outcome, suggested_chart(trait), other)
        if outcome.success and other and not trait.is_save:
            yield from _prevail(play, who, other, outcome)
        if not outcome.success and trait in _SNEAKING:
            heard.append(who)
    if heard:
        yield from risk_discovery(play, heard[0])


def task(play: Play[TaskArgs]) -> Rule[None]:
    trait = play.args.what
    what = play.args.name or str(trait.label)
    for who in play.args.who:
        outcome = yield from _attempt(play, who)
        row = yield from read_degree(play, who, outcome, suggested_chart(trait))
        seconds = max(1, round(play.args.time * (row.time if row else 1)))
        rounds, odd = divmod(seconds, play.game.round_seconds(play.state))
        ends = after_seconds(play, seconds) if odd else after_rounds(play, rounds)
        yield Said(TASK_BEGINS(who=who, time=spelled_time(seconds), what=what))
        yield from give_effect(play, who, what, ends, task=outcome.success)


def announce_end(who: Combatant, effect: Effect) -> Rule[None]:
    if (success := effect.data.get("task")) is not None:
        yield Said(TASK_ENDS[success](who=who, what=effect.what), "good" if success else "bad")


def _attempt(play: Play[TrialArgs], who: Combatant) -> Rule[Outcome]:
    who, trait, against = play.now(who), play.args.what, play.args.against
    attempt = trial(play.state, who, trait, against, play.args)
    if is_action(play.state, who, trait, play.args):
        yield from spend(play, who)
    elif who.out and not trait.is_save:
        yield from play.forbid(_("{who} is out of the fight.", who=who))
    if not trait.is_save:
        yield from end_effect(play, who, VANTAGE.id, quietly=True)
    may_be_resisted = opponent(against) is not None and trait.attribute is Sheet.porte
    return (yield from attempt.roll(play, total_matters=reads_degrees(play) or may_be_resisted))


def _prevail(play: Play[TestArgs], who: Combatant, other: Combatant, outcome: Outcome) -> Rule[None]:
    yield from impose(play, other, outcome, play.args.morale)
    if play.args.morale:
        yield from frighten(play, [other], "intimidated", who)
    if play.args.what.attribute is Sheet.porte and play.game.can_act(other):
        yield Said(MAY_RESIST(who=other), secret=not other.is_hero, offer=Command("resist", other).line)


VERBS = (
    TEST.played_by(test, example="test Ana furtividade vs Guarda.percepcao", for_players=False),
    Verb(
        "task",
        _("Begin a long task: one roll, and its end is announced"),
        task,
        example="task Ana crafts vs hard for 2h",
        tests=True,
    ),
)
