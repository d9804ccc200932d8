"""Dice and formulas: how they are written, what they come to, and their exact odds."""

from ultenor_tui.core.dice.expression import Dice, Expression, is_roll, parse_dice
from ultenor_tui.core.dice.faces import SeededDice, read_face
from ultenor_tui.core.dice.odds import chance_at_least, ways_to_total
from ultenor_tui.core.dice.tree import MOST_DICE, MOST_SIDES

__all__ = [
    "MOST_DICE", "MOST_SIDES", "Dice", "Expression", "SeededDice", "chance_at_least", "is_roll", "parse_dice",
    "read_face", "ways_to_total",
]  # fmt: skip
