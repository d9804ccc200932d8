"""Powers and items: their record, the hooks through which a game plays them, and what is left of each."""

from ultenor_tui.commands.verbs.powers import USE, UseArgs
from ultenor_tui.core.rules.powers.aiming import aimed, chance_on, inside, reach_of, why_out_of_aim
from ultenor_tui.core.rules.powers.choosing import better_use, expected_harm
from ultenor_tui.core.rules.powers.hooks import Health, Hit, PowerRules, Trial, Use, Verdict, Way
from ultenor_tui.core.rules.powers.supplies import (
    hand_over,
    refill,
    spare_weapon,
    spend_ammo,
    why_no_ammo,
    write_down,
)
from ultenor_tui.core.rules.powers.using import note_improvised, pay_for, play_power, use_power, why_not
from ultenor_tui.core.rules.powers.writing import checked, described, needs
from ultenor_tui.core.values.power import (
    AMMO,
    ITEMS,
    POWERS,
    Amount,
    Power,
    dice_of,
    items_of,
    powers_of,
    usable_by,
)

__all__ = [
    "AMMO", "ITEMS", "POWERS", "USE", "Amount", "Health", "Hit", "Power", "PowerRules", "Trial", "Use",
    "UseArgs", "Verdict", "Way", "aimed", "better_use", "chance_on", "checked", "described", "dice_of",
    "expected_harm", "hand_over", "inside", "items_of", "needs", "note_improvised", "pay_for", "play_power",
    "powers_of", "reach_of", "refill", "spare_weapon", "spend_ammo", "usable_by", "use_power", "why_no_ammo",
    "why_not", "why_out_of_aim", "write_down",
]  # fmt: skip
