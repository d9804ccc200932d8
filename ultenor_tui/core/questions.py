"""The questions that a rule may put, a roll or a choice, and their answers."""

import re
from typing import TypeAlias

from msgspec import Struct

from ultenor_tui.core.dice import read_face
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.kinds import Member, OneOf, Whole
from ultenor_tui.core.state import Odds
from ultenor_tui.core.text import Name, Words, _, _n

RESULT = OneOf(
    Member("pass", _("success"), ("hit", "success", "sucesso", "acerto", "passou", "réussite", "touché")),
    Member("fail", _("failure"), ("miss", "failure", "falha", "erro", "errou", "échec", "raté")),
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

    @property
    def needs_nobody(self) -> bool:
        """Whether the app rolls it without asking, whoever's dice are real."""
        is_foregone = self.odds is not None and self.odds.chance in (0, 1) and not self.graded
        return self.by_app or is_foregone

    def with_total(self, typed: str) -> Throw:
        is_one_face = self.count == 1 or self.totals == (1, self.sides)
        if is_one_face and re.fullmatch("0+", typed):
            return Throw(total=read_face(typed, self.sides))
        return Throw(total=Whole(*(self.totals or (self.count, self.count * self.sides))).read(typed))

    def read(self, typed: str) -> Throw:
        """Faces (`4 2`), a total (`6`), or for a test its result (`hit`)."""
        if self.odds and (result := RESULT.find(typed)):
            return Throw(success=result.value == "pass")
        parts = re.split(r"[\s,;+]+", typed.strip())
        if len(parts) == 1 and self.totals and (self.count > 1 or self.totals[1] > self.sides):
            return self.with_total(parts[0])
        if len(parts) != self.count:
            raise Malformed(_n("Give {count} face.", "Give {count} faces.", count=self.count))
        faces = tuple(read_face(part, self.sides) for part in parts)
        return Throw(faces, sum(faces))


class Choice(Struct, frozen=True):
    id: str
    label: Words
    key: str = ""
    """The key that picks it; its place in the list, from 1, if none is given."""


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

    def keys(self) -> dict[str, Choice]:
        return {choice.key or str(place): choice for place, choice in enumerate(self.choices, 1)}

    def read(self, typed: str) -> str:
        if choice := self.keys().get(typed):
            return choice.id
        return str(OneOf(*(choice.id for choice in self.choices)).read(typed))


Question: TypeAlias = Roll | Choose
Answer: TypeAlias = Throw | str
