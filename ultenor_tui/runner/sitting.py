"""The runner as one seat has it: its view, and the questions that concern it."""

from msgspec.structs import replace

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.fields import ODDS
from ultenor_tui.core.log import Entry, entries
from ultenor_tui.core.questions import Answer, Choose, Question, Roll
from ultenor_tui.core.stamping import names_unseen
from ultenor_tui.core.state import Odds
from ultenor_tui.core.text import _, mentioned, without_private
from ultenor_tui.core.view import View
from ultenor_tui.core.working import for_players
from ultenor_tui.runner.pending import Pending
from ultenor_tui.runner.runner import Done, Runner
from ultenor_tui.runner.seats import Seat


class Sitting:
    def __init__(self, runner: Runner, seat: Seat) -> None:
        self.runner, self.seat = runner, seat

    @property
    def view(self) -> View:
        return self.runner.view(self.seat.audience)

    def submit(self, line: str) -> Done | Pending:
        return self.runner.submit(line, self.seat, asking=True)

    def odds_of(self, line: str) -> Odds | None:
        """Those of the line's first test, before anything is rolled. Raises `Refusal` as the line would."""
        decision = self.runner.preview(line, self.seat)
        question = self._as_shown(decision.question) if decision and decision.question else None
        return question.odds if isinstance(question, Roll) else None

    def awaited_player(self, pending: Pending) -> Seat | None:
        """None when the question is the narrator's."""
        question = pending.question
        if question is None or names_unseen(self.runner.state, mentioned((question.who, *_words(question)))):
            return None
        return self.runner.player_of(question)

    def is_mine(self, pending: Pending) -> bool:
        """Whether the question should simply be put to this seat, as opposed to being offered."""
        player = self.awaited_player(pending)
        return player is self.seat if player else pending.seat is self.seat and self.seat.narrates

    def may_answer(self, pending: Pending) -> bool:
        return self.seat.narrates or self.is_mine(pending)

    def question(self, pending: Pending) -> Question:
        assert pending.question is not None
        return self._as_shown(pending.question)

    def so_far(self, pending: Pending) -> list[Entry]:
        return entries(pending.events, self.seat.audience)

    def answer(self, pending: Pending, answer: Answer | None) -> Done | Pending:
        if not self.may_answer(pending):
            raise Refusal(_("That question is not yours to answer."))
        return self.runner.answer(pending, answer)

    def _as_shown(self, question: Question) -> Question:
        if self.seat.narrates:
            return question
        if isinstance(question, Choose):
            choices = tuple(replace(each, label=without_private(each.label)) for each in question.choices)
            return replace(
                question,
                prompt=without_private(question.prompt),
                details=without_private(question.details),
                choices=choices,
            )
        roller = self.view.state.combatants.get(question.who.id) if question.who else None
        withheld = ODDS.of(self.view.state) == "hidden" or not (roller and roller.is_hero)
        odds = question.odds and for_players(question.odds, withheld)
        return replace(question, prompt=without_private(question.prompt), odds=odds)


def _words(question: Question) -> tuple[object, ...]:
    if isinstance(question, Choose):
        return (question.prompt, question.details, *(choice.label for choice in question.choices))
    return (question.prompt, question.odds.remark if question.odds else "")
