"""The questions that a browser's player must answer."""

from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.rules.questions import Answer, Choose, Roll
from ultenor_tui.core.text.words import _
from ultenor_tui.core.views.odds import describe_odds
from ultenor_tui.runner.pending import Pending
from ultenor_tui.runner.seat_view import SeatView
from ultenor_tui.serve.web.messages import Asked, Reply
from ultenor_tui.ui.text.voice import Voice


class _Put(NamedTuple):
    answered: int
    """How many of its command's questions came before it."""
    asked: Asked


class Questions:
    """Each has an id for as long as it reads the same, so a second tap cannot answer the next one."""

    def __init__(self, seat_view: SeatView, voice: Voice) -> None:
        self._seat_view, self._voice = seat_view, voice
        self._put: dict[Pending, _Put] = {}
        self._ids = count(1)

    def open(self) -> list[Asked]:
        before, self._put = self._put, {}
        for pending in filter(self._seat_view.is_mine, self._seat_view.waiting()):
            old, answered = before.get(pending), len(pending.answers.given)
            put = _Put(answered, self._worded(pending, old.asked.id if old else ""))
            self._put[pending] = (
                put if put == old else _Put(answered, replace(put.asked, id=str(next(self._ids))))
            )
        return [put.asked for put in self._put.values()]

    def answer(self, id_: str, typed: str | None) -> None:
        pending = self._pending(id_)
        question = self._seat_view.question(pending)
        if isinstance(question, Roll):
            answer: Answer | None = question.read(typed) if typed and typed.strip() else None
        elif typed in [choice.id for choice in question.choices]:
            answer = typed
        else:
            raise Malformed(_("Choose one of the answers."))
        self._seat_view.answer(pending, answer, making_way=True)

    def cancel(self, id_: str) -> None:
        self._seat_view.give_up(self._pending(id_))

    def _pending(self, id_: str) -> Pending:
        self.open()
        for pending, put in self._put.items():
            if put.asked.id == id_:
                return pending
        raise Refusal(_("That question is no longer open."))

    def _worded(self, pending: Pending, id_: str) -> Asked:
        question, voice, seat = self._seat_view.question(pending), self._voice, self._seat_view.seat
        prompt, may_cancel = voice(question.prompt), pending.seat is seat and not pending.has_thrown
        if isinstance(question, Choose):
            usual = None if question.grave else question.default
            replies = [Reply(each.id, voice(each.label), each.id == usual) for each in question.choices]
            return Asked(id_, prompt, list(filter(None, map(voice, question.details))), may_cancel, replies)
        odds = voice(describe_odds(question.odds)) if question.odds else ""
        dice = f"{question.count}d{question.sides}"
        return Asked(id_, prompt, [odds] if odds else [], may_cancel, dice=dice, typed=seat.trusted)
