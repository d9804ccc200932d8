"""One roll of a d20 or a d100: the number needed, its exact chance, and how well it went."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from msgspec.structs import replace

from ultenor_tui.api.dice import NARRATOR_TERM, Odds, Roll, Term, Throw, record
from ultenor_tui.api.rules import Play, Rule
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.words import Phrase, Text, Words, joined
from ultenor_tui.systems.jeitinho.rules.arguments import EdgeArgs

LAST_SUCCESS = 96
"""Above this, a d100 is a Desastre whatever the value."""

EDGES = {
    1: Phrase("jeitinho.advantage", "advantage")(),
    -1: Phrase("jeitinho.disadvantage", "disadvantage")(),
}
CRITICAL = Phrase("jeitinho.critical", "critical")()
_MODIFIER = NARRATOR_TERM()
_LIMIT = Phrase("jeitinho.limit", "limit of the die")()


class Grade(IntEnum):
    """A d100's level of success. From Normal to Extremo, the value is what it adds to mercy."""

    DESASTRE = -1
    FALHA = 0
    NORMAL = 1
    BOM = 2
    OTIMO = 3
    EXTREMO = 4
    CRITICO = 5

    @property
    def label(self) -> str:
        return {Grade.OTIMO: "Ótimo", Grade.CRITICO: "Crítico"}.get(self, self.name.title())

    def highest_face(self, value: int) -> int:
        """The most that a d100 may show for this level of success or a better one."""
        if self is Grade.CRITICO:
            return 1
        return max(1, min(LAST_SUCCESS, value // _SHARES[self]))


_SHARES = {Grade.NORMAL: 1, Grade.BOM: 2, Grade.OTIMO: 3, Grade.EXTREMO: 5}
SUCCESSES = tuple(grade for grade in Grade if grade >= Grade.NORMAL)


class Check(NamedTuple):
    title: Words
    terms: tuple[Term, ...]
    sides: int = 20
    under: bool = False
    edge: int = 0
    """1 keeps the better of two dice, and -1 the worse."""
    least: Grade = Grade.NORMAL
    """The level that a d100 must reach."""

    @property
    def value(self) -> int:
        return sum(term.value for term in self.terms)

    @property
    def needed(self) -> int:
        """A critical always succeeds, so this is never beyond the die's best face."""
        if self.sides == 100:
            return self.least.highest_face(self.value)
        return max(1, self.value) if self.under else min(self.sides, self.value)

    @property
    def passing_faces(self) -> int:
        return min(self.sides, self.needed if self.under else self.sides + 1 - self.needed)

    @property
    def chance(self) -> float:
        one = self.passing_faces / self.sides
        return one if not self.edge else one * (2 - one) if self.edge > 0 else one * one

    def helped(self, amount: int, label: Words) -> "Check":
        """A bonus helps, whichever way the die is read."""
        if not amount:
            return self
        return self._replace(terms=(*self.terms, Term(amount if self.under else -amount, label)))

    def odds(self, remark: Words = "") -> Odds:
        needed, terms = max(1, min(self.sides, self.needed)), self.terms
        if cut := needed - self.value:
            terms += (Term(cut, _LIMIT if self.least is Grade.NORMAL else self.least.label),)
        edge = EDGES.get(self.edge, "")
        remark = joined(edge, remark, by=", ") if edge and remark else edge or remark
        title = self.title if isinstance(self.title, Text) else joined(self.title)
        return Odds(title, needed, self.chance, terms, "<=" if self.under else ">=", remark)

    def showing(self, face: int) -> "Result":
        return Result(self, face <= self.needed if self.under else face >= self.needed, face)

    def results(self) -> Iterator[tuple["Result", float]]:
        """Every face that may be kept, with its chance."""
        for face in range(1, self.sides + 1):
            worse = self.sides - face if self.under else face - 1
            beaten = worse if self.edge > 0 else self.sides - 1 - worse
            yield self.showing(face), (2 * beaten + 1) / self.sides**2 if self.edge else 1 / self.sides


class Result(NamedTuple):
    check: Check
    success: bool
    face: int | None
    """None when real dice were reported only as a success or a failure."""

    @property
    def from_best(self) -> int | None:
        """How many faces it fell short of a critical."""
        if self.face is None:
            return None
        return self.face - 1 if self.check.under else self.check.sides - self.face

    @property
    def critical(self) -> bool:
        return self.from_best == 0

    @property
    def margin(self) -> int:
        """By how much it passed. With no face, it only just passed or failed."""
        if self.face is None:
            return 0 if self.success else -1
        return self.check.needed - self.face if self.check.under else self.face - self.check.needed

    @property
    def grade(self) -> Grade:
        if self.face is None:
            return self.check.least if self.success else Grade.FALHA
        if self.face > LAST_SUCCESS:
            return Grade.DESASTRE
        value = self.check.value
        reached = (grade for grade in SUCCESSES if self.face <= grade.highest_face(value))
        return max(reached, default=Grade.FALHA)


def percentile(title: Text, terms: Iterable[Term], edge: int = 0) -> Check:
    """A d100 at or under the sum of the terms."""
    return Check(title, tuple(terms), 100, True, edge)


def with_edge(check: Check, *more: int) -> Check:
    """However many there are of each, advantage and disadvantage cancel."""
    edges = (check.edge, *more)
    edge = (1 in edges) - (-1 in edges)
    return check if edge == check.edge else check._replace(edge=edge)


def as_typed(play: Play, check: Check) -> Check:
    """With the command's own `mod=`, `advantage` and `disadvantage`."""
    typed = EdgeArgs(play.args)
    return with_edge(check, typed.advantage, -typed.disadvantage).helped(play.mod, _MODIFIER)


def attempt(
    who: Combatant,
    check: Check,
    key: str = "test",
    remark: Words = "",
    verdicts: tuple[Words, Words] = ("", ""),
) -> Rule[Result]:
    """Rolls it and logs it. `verdicts` are the words for failure and for success on a d20."""
    odds = check.odds(remark)
    throw = yield from _kept_die(who, check, odds, key)
    result = Result(check, bool(throw.success), None) if throw.total is None else check.showing(throw.total)
    yield from record(who, odds, throw, result.success, _verdict(result, verdicts[result.success]))
    return result


def _kept_die(who: Combatant, check: Check, odds: Odds, key: str) -> Rule[Throw]:
    count, totals = 2 if check.edge else 1, (1, check.sides)
    throw: Throw = yield Roll(key, who.mention, odds.title, count, check.sides, odds, totals, graded=True)
    if len(throw.faces) < 2:
        return throw
    return replace(throw, total=(min if (check.edge > 0) == check.under else max)(throw.faces))


def _verdict(result: Result, plain: Words) -> Words:
    if result.check.sides == 20 or result.face is None:
        return CRITICAL if result.critical else plain
    if result.success or result.grade < Grade.NORMAL:
        return joined(plain, result.grade.label, by=", ") if plain else result.grade.label
    return plain
