"""The roll behind every test and attack: one die against a number, with naturals and luck."""

from typing import NamedTuple

from msgspec.structs import replace

from ultenor_tui.api.dice import Odds, Roll, Term, Throw, record
from ultenor_tui.api.kinds import YES_OR_NO
from ultenor_tui.api.rules import Choice, Choose, Play, Rule, Said
from ultenor_tui.api.sheets import ODDS, set_field
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import Arguments, flag, pair
from ultenor_tui.api.words import Phrase, Text, Words, _, joined
from ultenor_tui.systems.cof.sheet.sheet import PC, Sheet

LUCK_BONUS = 10
SPENDS_LUCK = Phrase("cof.luck", "{who} spends 1 PC for +10 ({left} left)")
ON_A_D12 = Phrase("cof.d12", "on a d12")()
BETTER_OF_TWO = Phrase("cof.superior", "better of two dice")()
ONE_FAILS = Phrase("cof.term.one-fails", "as a 1 fails")()
ONLY_A_TWENTY = Phrase("cof.only-twenty", "only a natural 20")()
CRITICAL = Phrase("cof.critical", "critical success")()
FUMBLE = Phrase("cof.fumble", "critical failure, with a mishap")()


class LuckArgs(Arguments):
    luck = pair(YES_OR_NO, standing=_("Spend a point of luck"))
    lucky = flag(names=("luck",))


class Check(NamedTuple):
    title: Text
    terms: tuple[Term, ...]
    sides: int = 20
    dice: int = 1
    """Of two, the better is kept."""
    critical: int | None = 20
    """The lowest face on which a success is critical."""
    verdicts: tuple[Words, Words] = ("", "")
    """What to call a plain failure and a plain success."""

    @property
    def needed(self) -> int:
        return sum(term.value for term in self.terms)

    @property
    def remark(self) -> Words:
        parts = [ON_A_D12] * (self.sides == 12) + [BETTER_OF_TWO] * (self.dice > 1)
        return joined(*parts, by=", ") if parts else ""

    def chance_of(self, face: int) -> float:
        return float((face**self.dice - (face - 1) ** self.dice) / self.sides**self.dice)

    def odds(self) -> Odds:
        """What the die must show stops at 2, since a 1 fails whatever is added."""
        face = max(2, self.needed)
        failing = min(face - 1, 19, self.sides)
        chance = (self.sides**self.dice - failing**self.dice) / self.sides**self.dice
        odds = self.needing(face, chance)
        if face > self.sides == 20:
            return replace(odds, remark=joined(ONLY_A_TWENTY, odds.remark, by=", "))
        return odds

    def needing(self, face: int, chance: float, why: Words = ONE_FAILS) -> Odds:
        """Odds whose terms add up to `face`, with one more for what the naturals change."""
        gap = face - self.needed
        extra = (Term(gap, why),) if gap else ()
        return Odds(self.title, face, chance, (*self.terms, *extra), remark=self.remark)

    def plus(self, *terms: Term) -> "Check":
        return self._replace(terms=(*self.terms, *terms))

    def with_luck(self) -> "Check":
        return self.plus(Term(-LUCK_BONUS, "PC"))


class Result(NamedTuple):
    success: bool
    margin: int | None = None
    """By how much it beat the number needed. None when the die is not known."""
    critical: bool = False
    fumble: bool = False


def passes(face: int, needed: int) -> bool:
    return face == 20 or (face != 1 and face >= needed)


def roll_check(play: Play, who: Combatant, check: Check, offers_luck: bool = True) -> Rule[Result]:
    """Without `offers_luck`, a PC is spent only if the line says so."""
    odds = check.odds()
    throw = yield from throw_die(who, check, odds)
    if throw.total is None:
        yield from record(who, odds, throw, bool(throw.success), check.verdicts[bool(throw.success)])
        return Result(bool(throw.success))
    if (yield from spends_luck(play, who, throw.total, check.needed, offers_luck)):
        check = check.with_luck()
        odds = check.odds()
    return (yield from conclude(who, check, odds, throw, passes(throw.total, check.needed)))


def throw_die(who: Combatant, check: Check, odds: Odds | None) -> Rule[Throw]:
    """Its total is the die that is kept."""
    faces = (1, check.sides)
    throw: Throw = yield Roll(
        "test", who.mention, check.title, check.dice, check.sides, odds, faces, graded=True
    )
    return Throw(throw.faces, max(throw.faces), by_app=throw.by_app) if len(throw.faces) > 1 else throw


def conclude(who: Combatant, check: Check, odds: Odds, throw: Throw, success: bool) -> Rule[Result]:
    face = throw.total or 0
    critical = success and check.sides == 20 and check.critical is not None and face >= check.critical
    verdict = CRITICAL if critical else FUMBLE if face == 1 else check.verdicts[success]
    yield from record(who, odds, throw, success, verdict)
    return Result(success, face - check.needed, critical, face == 1)


def spends_luck(play: Play, who: Combatant, face: int, needed: int, offers: bool = True) -> Rule[bool]:
    """A PC is offered only where it turns a failure into a success, unless that would give the odds away."""
    is_gamble = ODDS.of(play.state) == "hidden"
    if face == 1 or passes(face, needed) or not (is_gamble or passes(face, needed - LUCK_BONUS)):
        return False
    points, args = PC.left(play.now(who)), LuckArgs(play.args)
    wish = "yes" if args.lucky else args.luck
    if wish is None and offers and who.is_hero and points:
        prompt = _("{who} rolled {face}. Spend a PC for +10, and succeed?", who=who, face=face)
        if is_gamble:
            prompt = _("{who} rolled {face}. Spend a PC for +10?", who=who, face=face)
        choices = (Choice("yes", _("Spend 1 PC of {left}", left=points)), Choice("no", _("Keep the roll")))
        wish = yield Choose("luck", who.mention, prompt, choices, "no")
    if wish != "yes":
        return False
    if not points:
        yield from play.forbid(_("{who} has no {what} left.", who=who, what="PC"))
    yield from set_field(play, who, Sheet.pc, max(0, points - 1))
    yield Said(SPENDS_LUCK(who=who, left=max(0, points - 1)), "good", secret=not who.is_hero)
    return True
