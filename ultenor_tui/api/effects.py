"""Conditions, timers, and tests that fall due later."""

from ultenor_tui.commands.verbs.owed_tests import roll_owed
from ultenor_tui.core.rules.conditions import Condition, Conditions
from ultenor_tui.core.rules.effects import (
    BEGINS,
    FOR_ROUNDS,
    after_rounds,
    after_seconds,
    at_next,
    end_effect,
    give_effect,
    leave_effect,
    pass_time,
    what_it_does,
)
from ultenor_tui.core.rules.owed_tests import owe, owed_rolls, settle
from ultenor_tui.core.rules.rolls.change_terms import terms_of
from ultenor_tui.core.rules.ruleset import OwedTest
from ultenor_tui.core.state.state import ClockTimer, Effect, OwedEntry, OwedRoll, Timer, TurnTimer, When

__all__ = [
    "BEGINS", "FOR_ROUNDS", "ClockTimer", "Condition", "Conditions", "Effect", "OwedEntry", "OwedRoll",
    "OwedTest", "Timer", "TurnTimer", "When", "after_rounds", "after_seconds", "at_next", "end_effect",
    "give_effect", "leave_effect", "owe", "owed_rolls", "pass_time", "roll_owed", "settle", "terms_of",
    "what_it_does",
]  # fmt: skip
