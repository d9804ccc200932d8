"""A command that waits for an answer. It is only data, so any number can wait and none blocks the table."""

from msgspec import Struct

from ultenor_tui.core.answers import Answers
from ultenor_tui.core.events import Event
from ultenor_tui.core.questions import Question, Roll
from ultenor_tui.core.state import Combatant, State
from ultenor_tui.core.verbs import Call
from ultenor_tui.runner.seats import Seat


class Pending(Struct, eq=False):
    line: str
    seat: Seat
    answers: Answers
    parties: tuple[int | None, ...]
    question: Question | None = None
    events: tuple[Event, ...] = ()
    """What has come of it so far. None of it is in force yet."""

    @property
    def has_thrown(self) -> bool:
        return any(isinstance(question, Roll) for question, _answer in self.answers.given)


def parties_to(state: State, call: Call) -> tuple[int | None, ...]:
    """Its actor and all whom it names. If these change while it waits, it is no longer the same command."""
    values = [
        item for value in call.args.values() for item in (value if isinstance(value, list) else [value])
    ]
    actor = [state.active] if call.verb.acts and not call.args["by"] else []
    return (*actor, *(value.id for value in values if isinstance(value, Combatant)))
