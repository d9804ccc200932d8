"""Plays a past command again as things then stood, with the dice that fell."""

from ultenor_tui.core.changes import COMES_BACK, GOES_OUT
from ultenor_tui.core.events import Rolled, Said, Thrown
from ultenor_tui.core.evolve import evolve
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.questions import Answer, Choose, Question, Roll, Throw
from ultenor_tui.core.stamping import stamped
from ultenor_tui.core.state import State
from ultenor_tui.core.verbs import Call, PastStep

# Who is out depends on all that came since, so the present has the last word on it.
_SAID_BY_THE_PRESENT = (GOES_OUT.key, COMES_BACK.key)


def rerun(play: Play, past: PastStep, call: Call) -> Rule[State]:
    """The state that the call would have left. Only its log and any new questions reach the present."""
    then = Play(play.game, past.before, call.args)
    fallen = [event for event in past.step.events if isinstance(event, Thrown)]
    rule = _with_notice(then, call)
    answer: Answer | None = None
    while True:
        try:
            item = rule.send(answer)
        except StopIteration:
            return then.state
        if isinstance(item, (Roll, Choose)):
            answer = _answered_before(item, call, fallen) or (yield item)
            continue
        answer, event = None, stamped(then.state, item)
        then.state = evolve(then.state, event)
        if isinstance(event, Rolled) or (
            isinstance(event, Said) and event.text.key not in _SAID_BY_THE_PRESENT
        ):
            yield event


def _with_notice(then: Play, call: Call) -> Rule[None]:
    before = then.state
    assert call.verb.rule is not None
    yield from call.verb.rule(then)
    yield from then.game.notice(then, before)


def _answered_before(question: Question, call: Call, fallen: list[Thrown]) -> Answer | None:
    """An actor keeps its dice, and a new defender rolls its own. With no actor, the dice change hands."""
    if isinstance(question, Choose):
        typed = call.args.get(question.key)
        return None if typed is None else question.read(str(typed))
    roller = question.who.id if question.who else None
    for thrown in fallen:
        is_same_roll = (thrown.key, thrown.count, thrown.sides) == (
            question.key,
            question.count,
            question.sides,
        )
        if is_same_roll and (thrown.who == roller or not call.verb.acts) and _will_do(thrown, question):
            fallen.remove(thrown)
            return Throw(thrown.faces, thrown.total, thrown.success)
    return None


def _will_do(thrown: Thrown, roll: Roll) -> bool:
    """Someone may have given only a total or a result, where this roll needs more."""
    if thrown.total is None:
        return roll.odds is not None
    return bool(thrown.faces) or roll.totals is not None
