"""Where one command's answers come from: its own arguments, people, the dice, or defaults."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from ultenor_tui.core.dice import SeededDice, read_face
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.questions import Answer, Choose, Question, Roll, Throw
from ultenor_tui.core.state import State
from ultenor_tui.core.text import _


class Overtaken(Refusal):
    """The encounter changed under a command that was waiting for an answer."""

    def __init__(self) -> None:
        super().__init__(_("The encounter has changed since that command was given. Give it again."))


class Answers:
    """Remembers each answer, so that the command can be decided again from the top as more arrive."""

    def __init__(
        self,
        args: Mapping[str, Any],
        dice: SeededDice,
        asks_someone: Callable[[Question], bool] = lambda question: False,
    ) -> None:
        self.given: list[tuple[Question, Answer]] = []
        self.state: State | None = None
        """As the command has left it so far, with anyone whom it has just brought in."""
        self._args, self._dice, self._asks_someone = args, dice, asks_someone
        self._faces: deque[str] = deque(args.get("dice") or ())
        self._finals: deque[str] = deque([*(args.get("total") or ()), *(args.get("result") or ())])
        self._repeated: tuple[str, str] | None = None
        self._next = 0

    def rewind(self) -> None:
        self._next = 0

    def to(self, question: Question) -> Answer | None:
        """The answer, or None when it must come from a person."""
        if self._next == len(self.given):
            answer = self._from_arguments(question)
            if answer is None and self._asks_someone(question):
                return None
            self.give(question, answer)
        asked, answer = self.given[self._next]
        if asked != question:
            raise Overtaken
        self._next += 1
        return answer

    def give(self, question: Question, answer: Answer | None) -> None:
        """Records an answer. None leaves it to the app's dice, or to the default."""
        self.given.append((question, self._unaided(question) if answer is None else answer))

    def check_all_used(self) -> None:
        if self._next < len(self.given):
            raise Overtaken
        if self._faces:
            raise Malformed(_("Dice left over: {faces}. The rules asked for fewer.", faces=list(self._faces)))
        if self._finals:
            raise Malformed(_("No test was left to take “{value}”.", value=self._finals[0]))

    def _from_arguments(self, question: Question) -> Answer | None:
        if isinstance(question, Choose):
            typed = self._args.get(question.key)
            return None if typed is None else question.read(str(typed))
        if question.odds and (final := self._final_for(question)):
            is_result = final in ("pass", "fail")
            return Throw(success=final == "pass") if is_result else question.with_total(final)
        if not self._faces:
            return None
        faces = tuple(self._next_face(question.sides) for _die in range(question.count))
        return Throw(faces, sum(faces))

    def _next_face(self, sides: int) -> int:
        return read_face(self._faces.popleft(), sides) if self._faces else self._dice.roll(sides)

    def _final_for(self, roll: Roll) -> str | None:
        """Several totals or results go to the tests in turn; a lone result, to all tests like the first."""
        if self._finals:
            if len(self._args.get("result") or ()) == 1 and not self._args.get("total"):
                self._repeated = (roll.key, self._finals[0])
            return self._finals.popleft()
        return self._repeated[1] if self._repeated and self._repeated[0] == roll.key else None

    def _unaided(self, question: Question) -> Answer:
        if isinstance(question, Roll):
            faces = tuple(self._dice.roll(question.sides) for _die in range(question.count))
            return Throw(faces, sum(faces), by_app=True)
        if question.default is None:
            raise Malformed(
                _(
                    "This needs an answer: give {key}= one of {choices}.",
                    key=question.key,
                    choices=[choice.id for choice in question.choices],
                )
            )
        return question.default
