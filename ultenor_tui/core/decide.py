"""Runs a command's rule against a state, until it is done or needs an answer that nobody has given."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from ultenor_tui.core.answers import Answers
from ultenor_tui.core.events import Event, Owed, Rolled, Said
from ultenor_tui.core.evolve import evolve
from ultenor_tui.core.fields import ODDS
from ultenor_tui.core.game import Game
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.questions import Answer, Choose, Question, Roll
from ultenor_tui.core.queue import fill_queue
from ultenor_tui.core.state import State
from ultenor_tui.core.text import Name, mentioned
from ultenor_tui.core.verbs import Call
from ultenor_tui.core.visibility import update_visibility


class Decision(Struct, frozen=True):
    events: tuple[Event, ...]
    state: State
    question: Question | None = None
    """What it stopped at. Its events then only show how far it got."""


def decide(game: Game, state: State, call: Call, answers: Answers) -> Decision:
    play = Play(game, state, call.args)
    rule = _with_aftermath(play, call)
    events: list[Event] = []
    answer: Answer | None = None
    answers.rewind()
    while True:
        try:
            item = rule.send(answer)
        except StopIteration:
            answers.check_all_used()
            return Decision(tuple(events), play.state)
        if isinstance(item, (Roll, Choose)):
            answer = answers.to(item)
            if answer is None:
                return Decision(tuple(events), play.state, item)
        else:
            answer = None
            events.append(_stamped(play.state, item))
            play.state = evolve(play.state, events[-1])


def names_unseen(state: State, names: Iterable[Name]) -> bool:
    return any(name.id in state.combatants and not state.combatants[name.id].visible for name in names)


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


def _stamped(state: State, event: Event) -> Event:
    """Whatever names someone unseen is secret. It is done here so that no rule can forget it."""
    if isinstance(event, Said) and names_unseen(state, mentioned(event.text)):
        return replace(event, secret=True)
    if isinstance(event, Owed) and names_unseen(state, mentioned(event.due.cause)):
        return Owed(replace(event.due, secret=True))
    if isinstance(event, Rolled):
        outcome = event.outcome
        named = [outcome.who, *mentioned((outcome.odds.title, outcome.odds.remark, outcome.verdict))]
        roller = state.combatants.get(outcome.who.id)
        return replace(
            event,
            secret=event.secret or names_unseen(state, named),
            secret_odds=not (roller and roller.is_hero) or ODDS.of(state) == "hidden",
        )
    return event
