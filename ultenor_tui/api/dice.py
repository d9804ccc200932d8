"""Dice, the number that a test needs, and its odds in words."""

from ultenor_tui.core.dice import Dice, Expression, chance_at_least, parse_dice
from ultenor_tui.core.rules.questions import Roll, Throw
from ultenor_tui.core.rules.rolling import (
    NARRATOR_TERM,
    record,
    roll,
    roll_expression,
    roll_faces,
    shown,
    term,
    throw_for,
)
from ultenor_tui.core.state.state import Odds, Outcome, Term
from ultenor_tui.core.views.odds import brief_odds, describe_odds, number_needed, percent

__all__ = [
    "NARRATOR_TERM", "Dice", "Expression", "Odds", "Outcome", "Roll", "Term", "Throw", "brief_odds",
    "chance_at_least", "describe_odds", "number_needed", "parse_dice", "percent", "record", "roll",
    "roll_expression", "roll_faces", "shown", "term", "throw_for",
]  # fmt: skip
