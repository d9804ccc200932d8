"""How a game's log is said aloud: the part that each line plays in an action."""

from ultenor_tui.core.views.log_parts import (
    Attack,
    Brief,
    Defence,
    Harm,
    LogLine,
    Part,
    Preamble,
    Sequel,
    damage_points,
    parts_of,
)

__all__ = [
    "Attack", "Brief", "Defence", "Harm", "LogLine", "Part", "Preamble", "Sequel", "damage_points",
    "parts_of",
]  # fmt: skip
