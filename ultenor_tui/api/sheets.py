"""The fields of sheets and weapons, hit points, and an encounter's options."""

from ultenor_tui.commands.verbs.weapons import BARE_HANDS, Weapon, change_weapon, weapon_of
from ultenor_tui.core.rules.changes import set_field
from ultenor_tui.core.rules.hit_points import HitPoints
from ultenor_tui.core.values.fields import (
    NOTES,
    ODDS,
    SHARED_OPTIONS,
    SIZE,
    USUAL_WEAPON,
    WEAPONS,
    Field,
    Fields,
    defaults_of,
    field,
    find_field,
    summed_changes,
    with_shared_fields,
)

__all__ = [
    "BARE_HANDS", "NOTES", "ODDS", "SHARED_OPTIONS", "SIZE", "USUAL_WEAPON", "WEAPONS", "Field", "Fields",
    "HitPoints", "Weapon", "change_weapon", "defaults_of", "field", "find_field", "set_field",
    "summed_changes", "weapon_of", "with_shared_fields",
]  # fmt: skip
