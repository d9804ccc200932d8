"""The kinds of value that people type, and the ways to refuse one."""

from ultenor_tui.commands.durations import Lasting, Rounds
from ultenor_tui.commands.names import Who, Whom, find_one
from ultenor_tui.commands.verbs.effects import EffectName, SheetChanges, conditions_of
from ultenor_tui.commands.verbs.weapons import WeaponName
from ultenor_tui.core.errors import Ambiguous, Malformed
from ultenor_tui.core.rules.verbs import Context, Lookup
from ultenor_tui.core.values.field_changes import Changes, Harm
from ultenor_tui.core.values.kinds import (
    NAME,
    ON_OFF,
    YES_NO,
    YES_OR_NO,
    DiceExpression,
    Duration,
    Kind,
    Member,
    OneOf,
    Several,
    Suggestion,
    Whole,
    Wording,
)

__all__ = [
    "NAME", "ON_OFF", "YES_NO", "YES_OR_NO", "Ambiguous", "Changes", "Context", "DiceExpression",
    "Duration", "EffectName", "Harm", "Kind", "Lasting", "Lookup", "Malformed", "Member", "OneOf", "Rounds",
    "Several", "SheetChanges", "Suggestion", "WeaponName", "Who", "Whole", "Whom", "Wording",
    "conditions_of", "find_one",
]  # fmt: skip
