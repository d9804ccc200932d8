"""Dice, the number that a test needs, and its odds in words."""

from ultenor_tui.core.dice.expression import Dice, Expression, parse_dice
from ultenor_tui.core.dice.odds import Distribution, chance_at_least
from ultenor_tui.core.rules.questions import Roll, Throw
from ultenor_tui.core.rules.rolls.rolling import (
    NARRATOR_TERM,
    record,
    roll,
    roll_dice,
    roll_expression,
    roll_faces,
    roll_test,
    shown,
    term,
    throw_for,
)
from ultenor_tui.core.rules.rolls.throwing import Result
from ultenor_tui.core.state.state import Odds, Outcome, Term
from ultenor_tui.core.views.odds import brief_odds, describe_odds, number_needed, percent

__all__ = [
    "NARRATOR_TERM", "Dice", "Distribution", "Expression", "Odds", "Outcome", "Result", "Roll", "Term",
    "Throw", "brief_odds", "chance_at_least", "describe_odds", "number_needed", "parse_dice", "percent",
    "record", "roll", "roll_dice", "roll_expression", "roll_faces", "roll_test", "shown", "term", "throw_for",
]  # fmt: skip
