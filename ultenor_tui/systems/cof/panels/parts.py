"""What the panels have in common."""

from collections.abc import Sequence

from ultenor_tui.api.state import Combatant
from ultenor_tui.api.table import distance

LONGEST_NAME = 16


def enemies_first(everyone: Sequence[Combatant], attacker: Combatant) -> list[Combatant]:
    """Whom it might aim at, the nearest enemy first."""
    others = [who for who in everyone if who.id != attacker.id] or [attacker]
    return sorted(
        others,
        key=lambda who: (
            bool(who.out),
            not who.opposes(attacker),
            not who.visible,
            distance(attacker, who) or 0,
        ),
    )
