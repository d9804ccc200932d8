"""The questions that a rule may put, a roll or a choice, and where their answers come from."""

import re
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from msgspec import Struct

from ultenor_tui.core.dice.faces import SeededDice, read_face, read_fudge_face
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.state.state import Odds, State
from ultenor_tui.core.text.words import Name, Words, _, _n
from ultenor_tui.core.values.kinds import Member, OneOf, Whole

RESULT = OneOf(
    Member("pass", _("success"), ("hit", "success")),
    Member("fail", _("failure"), ("miss", "failure")),
    called="result",
)


class Throw(Struct, frozen=True):
    """The answer to a `Roll`. With no faces it is final: someone gave the total, or only the result."""

    faces: tuple[int, ...] = ()
    total: int | None = None
    success: bool | None = None
    by_app: bool = False

    def meets(self, odds: Odds) -> bool:
        if self.total is None or odds.needed is None:
            return bool(self.success)
        return self.total >= odds.needed if odds.compare == ">=" else self.total <= odds.needed


class Roll(Struct, frozen=True):
    key: str
    who: Name | None
    """Whose dice they are. None is the narrator."""
    prompt: Words
    count: int
    sides: int
    odds: Odds | None = None
    """Set on the first roll of a test, which may then be answered with just pass or fail."""
    totals: tuple[int, int] | None = None
    """The least and the most that a typed total may be. None when the faces matter."""
    by_app: bool = False
    """The app rolls these even for those who have real dice."""
    graded: bool = False
    """What the dice show matters even when the result is certain."""
    fudge: bool = False
    """The three faces are typed as `-`, `0` and `+`."""

    @property
    def dice(self) -> str:
        return f"{self.count}d{'F' if self.fudge else self.sides}"

    def face(self, typed: str) -> int:
        return read_fudge_face(typed) if self.fudge else read_face(typed, self.sides)

    @property
    def needs_nobody(self) -> bool:
        """Whether the app rolls it without asking, whoever's dice are real."""
        is_foregone = self.odds is not None and self.odds.chance in (0, 1) and not self.graded
        return self.by_app or is_foregone

    def with_total(self, typed: str) -> Throw:
        is_one_face = self.totals == (1, self.sides) or (self.count == 1 and not self.fudge)
        if is_one_face and re.fullmatch("0+", typed):
            return Throw(total=read_face(typed, self.sides))
        return Throw(total=Whole(*(self.totals or (self.count, self.count * self.sides))).read(typed))

    def read(self, typed: str) -> Throw:
        """Faces (`4 2`), a total (`6`), or for a test its result (`hit`)."""
        if self.odds and (result := RESULT.find(typed)):
            return Throw(success=result.value == "pass")
        parts = re.split(r"[\s,;+]+", typed.strip())
        if self.fudge:
            signs = "".join(typed.split())
            is_signs = len(signs) == self.count and not signs.strip("+-0")
            parts = list(signs) if is_signs else re.split(r"[\s,;]+", typed.strip())
        if len(parts) == 1 and self.totals and (self.count > 1 or self.totals[1] > self.sides):
            return self.with_total(parts[0])
        if len(parts) != self.count:
            raise Malformed(_n("Give {count} face.", "Give {count} faces.", count=self.count))
        faces = tuple(map(self.face, parts))
        return Throw(faces, sum(faces))


class Choice(Struct, frozen=True):
    id: str
    label: Words
    key: str = ""
    """The key that picks it; its place in the list, from 1, if none is given."""
    holds: bool = False
    """Whoever picks it is asked no more questions with the same key in this command."""


class Choose(Struct, frozen=True):
    """Answered with a choice's id. An argument named as `key` answers it beforehand."""

    key: str
    who: Name | None
    """Whose player chooses. None is the narrator."""
    prompt: Words
    choices: tuple[Choice, ...]
    default: str | None
    """Taken by Enter and by scripts. None makes a script refuse."""
    details: tuple[Words, ...] = ()
    grave: bool = False
    """The default, such as a hero's death, is too grave for Enter. Scripts take it all the same."""

    def keys(self) -> dict[str, Choice]:
        return {choice.key or str(place): choice for place, choice in enumerate(self.choices, 1)}

    def read(self, typed: str) -> str:
        if choice := self.keys().get(typed):
            return choice.id
        return str(OneOf(*(choice.id for choice in self.choices)).read(typed))

    def answer_in(self, args: Mapping[str, Any]) -> str | None:
        """What a command's own argument answers. One such as `react=ask` answers nothing."""
        typed = args.get(self.key)
        if typed is None or (typed == "ask" and all(choice.id != typed for choice in self.choices)):
            return None
        return self.read(str(typed))


Question: TypeAlias = Roll | Choose
Answer: TypeAlias = Throw | str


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
            return question.answer_in(self._args)
        if question.odds and (final := self._final_for(question)):
            is_result = final in ("pass", "fail")
            return Throw(success=final == "pass") if is_result else question.with_total(final)
        if not self._faces:
            return None
        faces = tuple(self._next_face(question) for _die in range(question.count))
        return Throw(faces, sum(faces))

    def _next_face(self, roll: Roll) -> int:
        return roll.face(self._faces.popleft()) if self._faces else self._dice.roll(roll.sides)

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
