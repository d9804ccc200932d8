"""What the panels have in common."""

from collections.abc import Sequence

from ultenor_tui.api.panels import Cell, Pick, Row, Section, pick_rows
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.table import distance
from ultenor_tui.api.words import Words

LONGEST_NAME = 16


def enemies_first(everyone: Sequence[Combatant], attacker: Combatant) -> list[Combatant]:
    """Whom it might aim at, the nearest enemy first."""
    others = [who for who in everyone if who.id != attacker.id] or [attacker]
    nearest_first = sorted(others, key=lambda who: distance(attacker, who) or 0)
    return sorted(nearest_first, key=lambda who: (bool(who.out), not who.opposes(attacker), not who.visible))


def pick_section(
    title: Words, name: str, among: Sequence[Combatant], chosen: Combatant, clears: str = "", column: int = 0
) -> Section:
    return Section(title, pick_rows(name, among, chosen, clears, LONGEST_NAME), column=column)


def choice_row(name: str, value: str, chosen: str, *cells: Cell | Words, clears: str = "") -> Row:
    return Row(cells, Pick(name, value, value == chosen, (clears,) if clears else ()))
