"""How much searching one command may do. Work is counted, never timed, so a busy machine refuses no more.

A unit is about a microsecond. What an earlier search has left in a cache is free.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import _

GLANCE = 60_000
"""What a preview may do, since every key may ask for another."""


class TooMuchWork(Refusal):
    def __init__(self) -> None:
        super().__init__(
            _("That way takes too long to work out. Give a nearer place, fewer waypoints or fewer movers.")
        )


class Budget:
    def __init__(self, most: float) -> None:
        self.most, self.spent = most, 0.0


_budget: ContextVar[Budget | None] = ContextVar("budget", default=None)


@contextmanager
def limited_to(most: float) -> Iterator[Budget]:
    budget = Budget(most)
    token = _budget.set(budget)
    try:
        yield budget
    finally:
        _budget.reset(token)


def charge(work: float) -> None:
    """Raises `TooMuchWork` past the limit, if one is in force."""
    if budget := _budget.get():
        budget.spent += work
        if budget.spent > budget.most:
            raise TooMuchWork
