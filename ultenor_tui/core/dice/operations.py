"""What each operator and function does to values that are known."""

import math
import operator
from collections.abc import Callable
from typing import Any

from ultenor_tui.core.dice.tree import LARGEST, FormulaError
from ultenor_tui.core.text.spelling import shorten
from ultenor_tui.core.text.words import _


def number(value: object) -> float:
    """The value, if it is a number within bounds. A rounding error off a whole one is mended."""
    if not isinstance(value, (int, float)):
        raise FormulaError(_("“{text}” is not a number.", text=shorten(str(value))))
    if not -LARGEST <= value <= LARGEST:
        raise FormulaError(_("A number in a formula may not pass {most}.", most=LARGEST))
    if type(value) is int:
        return value
    return round(value) if abs(value - round(value)) < 1e-10 else value


def whole(value: object) -> int:
    return math.floor(number(value))


def _on_two(work: Callable[[float, float], float]) -> Callable[[object, object], float]:
    def checked(left: object, right: object) -> float:
        try:
            return number(work(number(left), number(right)))
        except ZeroDivisionError:
            raise FormulaError(_("It divides by zero.")) from None

    return checked


def _ordering(work: Callable[[float, float], bool]) -> Callable[[object, object], bool]:
    return lambda left, right: work(number(left), number(right))


def _items(value: object) -> list[object] | tuple[object, ...]:
    """Text is a list with commas between its items, and a field that is not set has none."""
    if isinstance(value, (list, tuple)):
        return value
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return [value] if value else []


OPERATIONS: dict[str, Callable[..., Any]] = {
    "*": _on_two(operator.mul),
    "/": _on_two(operator.truediv),
    "//": _on_two(operator.floordiv),
    "%": _on_two(operator.mod),
    "==": operator.eq,
    "!=": operator.ne,
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    "in": lambda item, items: item in _items(items),
    "not in": lambda item, items: item not in _items(items),
    "not": operator.not_,
    "list": lambda *items: items,
    "min": lambda *values: min(map(number, values)),
    "max": lambda *values: max(map(number, values)),
    "floor": whole,
    "ceil": lambda value: math.ceil(number(value)),
    "round": lambda value: whole(number(value) + 0.5),
    "abs": lambda value: abs(number(value)),
    "clamp": lambda value, least, most: max(number(least), min(number(value), number(most))),
    "count": lambda items: len(_items(items)),
}

CHOICES = ("if", "and", "or")
"""These work out their first operand, and then at most one other."""

FUNCTIONS = {"min": 0, "max": 0, "floor": 1, "ceil": 1, "round": 1, "abs": 1, "clamp": 3, "count": 1, "if": 3}
"""How many arguments each takes, where 0 is one or more."""


def chosen(choice: str, first: object) -> int:
    """Which operand gives the value of one of the `CHOICES`."""
    if choice == "if":
        return 1 if first else 2
    return int(bool(first) == (choice == "and"))
