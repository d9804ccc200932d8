"""A command that waits for an answer. It is only data, so any number can wait and none blocks the table."""

from collections.abc import Iterator

from msgspec import Struct

from ultenor_tui.core.events import Event
from ultenor_tui.core.questions import Question, Roll
from ultenor_tui.core.state import Combatant, State
from ultenor_tui.core.verbs import Call
from ultenor_tui.runner.addressing import TableAnswers
from ultenor_tui.runner.permissions import is_bound_to_turn
from ultenor_tui.runner.seats import Seat


class Pending(Struct, eq=False):
    call: Call
    seat: Seat
    parties: tuple[object, ...]
    dice: str
    """What its dice derive from, with the save's seed."""
    answers: TableAnswers
    basis: State
    """The state on which it was last decided."""
    question: Question | None = None
    events: tuple[Event, ...] = ()
    """What has come of it so far. None of it is in force yet."""
    is_secret: bool = False
    """Its question names someone whom the players cannot see."""
    player: Seat | None = None
    """To whom the question was put. It waits for them through a pause, and even if they leave."""
    is_public: bool = False
    """A player gave it or has been asked about it, so the players know that it is under way."""

    @property
    def line(self) -> str:
        return self.call.line

    @property
    def has_thrown(self) -> bool:
        return any(isinstance(question, Roll) for question, _answer in self.answers.given)


def parties_to(state: State, call: Call, seat: Seat) -> tuple[object, ...]:
    """Its actor and all whom it names. If these change while it waits, it is no longer the same command."""

    def standing(id_: int | None) -> object:
        who = None if id_ is None else state.combatants.get(id_)
        return who and (who.id, bool(who.out), seat.narrates or who.visible)

    named = [standing(who.id) for who in _combatants(list(call.args.values()))]
    if is_bound_to_turn(call.verb):
        return (state.turns, standing(state.active), *named)
    if call.verb.acts and not (call.args["by"] and seat.narrates):
        return (standing(state.active), *named)
    return tuple(named)


def _combatants(value: object) -> Iterator[Combatant]:
    if isinstance(value, Combatant):
        yield value
    elif isinstance(value, (list, tuple)):
        for item in value:
            yield from _combatants(item)
