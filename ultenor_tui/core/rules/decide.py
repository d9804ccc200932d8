"""Runs a command's rule against a state, until it is done or needs an answer that nobody has given."""

from msgspec import Struct

from ultenor_tui.core.rules.questions import Answer, Answers, Choose, Question, Roll, Throw
from ultenor_tui.core.rules.queue import fill_queue
from ultenor_tui.core.rules.ruleset import Play, Rule, Ruleset
from ultenor_tui.core.rules.secret_stamps import has_secret_effects, stamped, veiled
from ultenor_tui.core.rules.verbs import Call
from ultenor_tui.core.rules.visibility import update_visibility
from ultenor_tui.core.state.events import Event, Thrown
from ultenor_tui.core.state.evolve import evolve
from ultenor_tui.core.state.state import State


class Decision(Struct, frozen=True):
    events: tuple[Event, ...]
    state: State
    question: Question | None = None
    """What it stopped at. Its events then only show how far it got."""


def decide(game: Ruleset, state: State, call: Call, answers: Answers, whole: bool = True) -> Decision:
    """One that is not `whole` is part of a larger command, which sees to all that follows from it."""
    assert call.verb.rule is not None
    play = Play(game, state, call.arguments)
    rule = _with_aftermath(play, call) if whole else call.verb.rule(play)
    events: list[Event] = []
    answer: Answer | None = None
    answers.rewind()

    def decision(question: Question | None = None) -> Decision:
        moments = (state, play.state)
        is_plain = not any(map(has_secret_effects, moments))
        told = events if is_plain else [veiled(game, lambda: moments, event) for event in events]
        return Decision(tuple(told), play.state, question)

    while True:
        try:
            item = rule.send(answer)
        except StopIteration:
            answers.check_all_used()
            return decision()
        if isinstance(item, (Roll, Choose)):
            answers.state = play.state
            answer = answers.to(item)
            if answer is None:
                return decision(item)
            if isinstance(item, Roll) and isinstance(answer, Throw) and call.verb.tests:
                events.append(_thrown(item, answer))
        else:
            answer = None
            events.append(stamped(play.state, item))
            play.state = evolve(play.state, events[-1])


def _thrown(roll: Roll, throw: Throw) -> Thrown:
    who = roll.who.id if roll.who else None
    return Thrown(who, roll.key, roll.count, roll.sides, throw.faces, throw.total, throw.success)


def _with_aftermath(play: Play, call: Call) -> Rule[None]:
    before = play.state
    assert call.verb.rule is not None
    yield from call.verb.rule(play)
    yield from update_visibility(play, before)
    noticed = play.state
    yield from play.game.notice(play, before)
    if play.state is not noticed:
        yield from update_visibility(play, noticed)
    yield from fill_queue(play)
