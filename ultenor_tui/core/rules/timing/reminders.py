"""What the narrator asked to be told as a turn or a round starts. Players learn nothing of it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ultenor_tui.core.rules.changes import set_mark
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.words import Phrase, Text, joined

DUE = Phrase("reminder.due", "Reminder: {text}")
AT_TURN = Phrase("reminder.at-turn", "next turn of {who}")
AT_ROUND = Phrase("reminder.at-round", "round {round}")
_MARK = "reminders"


class Reminder(NamedTuple):
    """It waits either for a combatant's turn or for a round."""

    text: str
    who: int | None = None
    round: int | None = None

    def moment(self, state: State) -> Text:
        return AT_ROUND(round=self.round) if self.who is None else AT_TURN(who=state.combatants[self.who])


def reminders(state: State) -> list[Reminder]:
    """Those that are waiting, oldest first. One goes with its combatant."""
    kept = (Reminder(**each) for each in state.marks.get(_MARK, ()))
    return [each for each in kept if each.who is None or each.who in state.combatants]


def keep_reminders(play: Play, waiting: Iterable[Reminder]) -> Rule[None]:
    return set_mark(play, None, _MARK, [each._asdict() for each in waiting] or None)


def remind_of_turn(play: Play, group: list[Combatant]) -> Rule[None]:
    """Their place has come up, whether or not they can act."""
    return _tell(play, lambda reminder: any(who.id == reminder.who for who in group))


def remind_of_round(play: Play) -> Rule[None]:
    return _tell(play, lambda reminder: reminder.round is not None and reminder.round <= play.state.round)


def _tell(play: Play, is_due: Callable[[Reminder], bool]) -> Rule[None]:
    if _MARK not in play.state.marks:
        return
    waiting = reminders(play.state)
    for each in filter(is_due, waiting):
        who = "" if each.who is None else play.state.combatants[each.who]
        yield Said(DUE(text=joined(who, each.text)), "warning", secret=True)
    yield from keep_reminders(play, (each for each in waiting if not is_due(each)))
