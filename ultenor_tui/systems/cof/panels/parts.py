"""What the panels have in common."""

from collections.abc import Sequence

from ultenor_tui.core.rules.placement import distance
from ultenor_tui.core.state.state import Combatant, Odds
from ultenor_tui.core.text.spelling import shorten
from ultenor_tui.core.text.words import Cell, _
from ultenor_tui.core.views.odds import number_needed, percent
from ultenor_tui.core.views.panels import Inputs, Page, Pick, Row, Section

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
