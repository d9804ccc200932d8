"""Formulas of numbers, dice and named values, such as a game's file holds."""

from ultenor_tui.core.dice.formula import Formula, Scope, Value
from ultenor_tui.core.dice.tree import FormulaError

__all__ = ["Formula", "FormulaError", "Scope", "Value"]
