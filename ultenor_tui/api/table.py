"""Distance, sight, moving and picking a target."""

from ultenor_tui.commands.points import spelled
from ultenor_tui.commands.targeting import (
    can_reach,
    closing_in,
    enemy_to_approach,
    open_enemies,
    room_in_a_ring,
    target_for,
    weakest_in_reach,
)
from ultenor_tui.commands.verbs.combat import pair_off
from ultenor_tui.commands.verbs.table.moving import follow, nearest_first, walk
from ultenor_tui.core.rules.placement import (
    MELEE,
    adjacent,
    base_of,
    base_size,
    distance,
    is_measured,
    measured_bearing,
    obstacles,
    require_range,
)
from ultenor_tui.core.table.fleeing import Flight, flee, hide

__all__ = [
    "MELEE", "Flight", "adjacent", "base_of", "base_size", "can_reach", "closing_in", "distance",
    "enemy_to_approach", "flee", "follow", "hide", "is_measured", "measured_bearing", "nearest_first",
    "obstacles", "open_enemies", "pair_off", "require_range", "room_in_a_ring", "spelled", "target_for",
    "walk", "weakest_in_reach",
]  # fmt: skip
