"""Asking for dice, and recording tests."""

from ultenor_tui.core.dice import Expression
from ultenor_tui.core.rules.questions import Roll, Throw
from ultenor_tui.core.rules.ruleset import Rule
from ultenor_tui.core.state.events import Rolled
from ultenor_tui.core.state.state import Combatant, Odds, Outcome, Term
from ultenor_tui.core.text.words import Phrase, Text, Words, joined, private, signed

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
    total, parts = expression.bonus, []
    for number, sides in expression.dice:
        throw = yield from roll(who, abs(number), sides, prompt, by_app)
        assert throw.total is not None
        total += throw.total if number > 0 else -throw.total
        parts.append(f"+{shown(throw)}" if number > 0 else f"−({shown(throw)})")
    if expression.bonus or not parts:
        parts.append(signed(expression.bonus))
    return total, joined("".join(parts).removeprefix("+"))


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


def record(who: Combatant, odds: Odds, throw: Throw, success: bool, verdict: Words = "") -> Rule[Outcome]:
    outcome = Outcome(who.mention, odds, success, throw.total, throw.faces, verdict)
    yield Rolled(outcome)
    return outcome
