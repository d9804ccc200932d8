"""Asking for dice, and recording tests."""

from ultenor_tui.core.dice import Expression
from ultenor_tui.core.rules.questions import Roll, Throw
from ultenor_tui.core.rules.rolls.throwing import Result, throw_all
from ultenor_tui.core.rules.ruleset import Rule
from ultenor_tui.core.state.events import Rolled
from ultenor_tui.core.state.state import Combatant, Odds, Outcome, Term
from ultenor_tui.core.text.words import Phrase, Text, Words, private

NARRATOR_TERM = Phrase("term.mod", "modifier")


def term(value: int, label: Words, of: Combatant | None = None) -> Term:
    """A part of the number needed. One that comes from a sheet is secret unless that is a hero's."""
    return Term(value, label, secret=of is not None and not of.is_hero)


def told_of(who: Combatant, words: Words) -> Words:
    """Words that give away a sheet, which players read only when it is a hero's."""
    return words if who.is_hero else private(words)


def roll(who: Combatant | None, count: int, sides: int, prompt: Words, by_app: bool = False) -> Rule[Throw]:
    """Dice of which only the total matters, so it is always there."""
    totals = (count, count * sides)
    throw: Throw = yield Roll(
        "dice", who.mention if who else None, prompt, count, sides, None, totals, by_app
    )
    return throw


def roll_faces(
    who: Combatant | None, count: int, sides: int, prompt: Words, by_app: bool = False
) -> Rule[Throw]:
    """Dice whose faces matter, so they are always there."""
    throw: Throw = yield Roll("dice", who.mention if who else None, prompt, count, sides, by_app=by_app)
    return throw


def roll_expression(
    who: Combatant | None, expression: Expression, prompt: Words, by_app: bool = False
) -> Rule[tuple[int, Text]]:
    """The total, and its working."""
    result = yield from roll_dice(who, expression, prompt, by_app)
    return result.total, result.working


def roll_dice(
    who: Combatant | None, expression: Expression, prompt: Words, by_app: bool = False
) -> Rule[Result]:
    """As `roll_expression`, with what its first dice showed as well."""
    return throw_all(expression, Roll("dice", who.mention if who else None, prompt, 0, 0, by_app=by_app))


def roll_test(
    who: Combatant, expression: Expression, odds: Odds, key: str = "test", graded: bool = False
) -> Rule[Result]:
    """As `throw_for`, for any roll. A total that someone gives is that of its first dice."""
    return throw_all(expression, Roll(key, who.mention, odds.title, 0, 0, odds, graded=graded))


def shown(throw: Throw) -> str:
    """The faces, or the total when they are unknown or too many to read."""
    return "+".join(map(str, throw.faces)) if 0 < len(throw.faces) <= 20 else str(throw.total)


def throw_for(
    who: Combatant, odds: Odds, count: int, sides: int, key: str = "test", most: int = 0, graded: bool = False
) -> Rule[Throw]:
    """A test's dice. `total=` and `result=` answer it, so faces, and even the total, may be missing.

    A lone `result=` goes to every test with the same key as the first, so a reaction needs its own.
    """
    totals = (count, most or count * sides)
    throw: Throw = yield Roll(key, who.mention, odds.title, count, sides, odds, totals, graded=graded)
    return throw


def record(
    who: Combatant, odds: Odds, throw: Throw, success: bool, verdict: Words = "", working: Words = ""
) -> Rule[Outcome]:
    """The log shows the throw's faces, or the `working` of a roll that had more dice than those."""
    outcome = Outcome(who.mention, odds, success, throw.total, throw.faces, verdict, working)
    yield Rolled(outcome)
    return outcome
