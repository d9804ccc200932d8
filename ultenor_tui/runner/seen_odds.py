"""The odds that players read, which are those of the same command where no effect is secret.

To leave a number out wherever a secret bears on it would tell them that one does.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from ultenor_tui.commands.parse import rebind
from ultenor_tui.core.dice import SeededDice
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.decide import Decision, decide
from ultenor_tui.core.rules.questions import Answer, Answers, Choose, Question, Roll
from ultenor_tui.core.rules.ruleset import Ruleset
from ultenor_tui.core.rules.secret_stamps import has_secret_effects
from ultenor_tui.core.rules.verbs import Call, PastStep
from ultenor_tui.core.state.events import Event, Rolled
from ultenor_tui.core.state.state import Outcome, State
from ultenor_tui.core.views.secrecy import without_secret_effects


class _SameAnswers(Answers):
    """Another decision's answers, for as long as the same things are asked."""

    def __init__(self, answers: Answers) -> None:
        super().__init__({}, SeededDice(0, 0))
        self._others = iter(answers.given)

    def to(self, question: Question) -> Answer | None:
        asked, answer = next(self._others, (None, None))
        if asked is None or _subject(asked) != _subject(question):
            return None
        is_no_choice = isinstance(question, Choose) and answer not in [each.id for each in question.choices]
        return None if is_no_choice else answer


def without_secrets(game: Ruleset, state: State, call: Call, answers: Answers) -> Decision:
    """How far the same answers take it where no effect is secret. That is nowhere, if it is refused there."""
    plain = without_secret_effects(state)
    try:
        return decide(game, plain, rebind(call, plain), _SameAnswers(answers))
    except Refusal:
        return Decision((), plain)


def with_seen_odds(game: Ruleset, state: State, call: Call, answers: Answers, real: Decision) -> Decision:
    """The decision with the odds that players read on each roll, and with its question as they get it."""
    has_odds = real.question or any(isinstance(event, Rolled) for event in real.events)
    # A step that is played again is played on the state of its own time, so its odds are withheld instead.
    past = (each.before for each in call.args.values() if isinstance(each, PastStep))
    had_secrets = any(map(has_secret_effects, past))
    if not has_odds or not (had_secrets or has_secret_effects(state)):
        return real
    seen = Decision((), state) if had_secrets else without_secrets(game, state, call, answers)
    outcomes = (event.outcome for event in seen.events if isinstance(event, Rolled))
    events = tuple([_seen_event(event, outcomes) for event in real.events])
    return Decision(events, real.state, real.question and _seen_question(real.question, seen.question))


def _seen_event(event: Event, outcomes: Iterator[Outcome]) -> Event:
    if not isinstance(event, Rolled):
        return event
    real, seen = event.outcome, next(outcomes, None)
    # Where a secret has changed the result, a number that the dice belie would only look like a mistake.
    if seen is None or _result(seen) != _result(real):
        return replace(event, secret_odds=True)
    return event if seen.odds == real.odds else replace(event, seen_odds=seen.odds)


def _seen_question(real: Question, seen: Question | None) -> Question:
    if seen and _subject(seen) != _subject(real):
        seen = None
    if isinstance(real, Choose):
        labels = {each.id: each.label for each in seen.choices} if isinstance(seen, Choose) else {}
        choices = (replace(each, label=labels.get(each.id, each.label)) for each in real.choices)
        return replace(real, choices=tuple(choices))
    if isinstance(seen, Roll) and seen.odds and real.odds:
        return replace(real, odds=seen.odds)
    return replace(real, odds=real.odds and replace(real.odds, needed=None, chance=None, terms=(), remark=""))


def _subject(question: Question) -> object:
    return question.key, question.who, isinstance(question, Roll) and (question.count, question.sides)


def _result(outcome: Outcome) -> object:
    return outcome.who, outcome.success, outcome.total, outcome.faces
