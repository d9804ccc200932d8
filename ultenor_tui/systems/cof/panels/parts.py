"""What the panels have in common."""

from collections.abc import Sequence

from ultenor_tui.api.dice import Odds, number_needed, percent
from ultenor_tui.api.panels import Cell, Inputs, Page, Pick, Row, Section
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.table import distance
from ultenor_tui.api.words import _, shorten

NOBODY = Page(
    (Section("", (Row((Cell(_("Nobody is here yet. Press Esc, then i to add someone."), "dim"),)),)),)
)


def picked(
    inputs: Inputs, name: str, among: Sequence[Combatant], otherwise: Combatant | None = None
) -> Combatant:
    return next((who for who in among if str(who.id) == inputs.get(name)), otherwise or among[0])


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


def name_cell(who: Combatant) -> Cell:
    return Cell(shorten(who.name, 16), "dim" if who.out else who.side)


def pick_rows(name: str, among: Sequence[Combatant], chosen: Combatant, *clears: str) -> tuple[Row, ...]:
    return tuple(
        Row((name_cell(who),), Pick(name, str(who.id), who.id == chosen.id, clears)) for who in among
    )


def odds_cells(odds: Odds) -> tuple[Cell, Cell]:
    return Cell(number_needed(odds)), Cell(percent(odds.chance), "strong")
