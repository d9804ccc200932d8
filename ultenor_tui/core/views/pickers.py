"""Ready parts for the panels in which someone picks a combatant."""

from collections.abc import Sequence

from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.spelling import shorten_name
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.views.panels import Inputs, Page, Pick, Row, Section, text_rows


def notice_page(words: Cell | Words) -> Page:
    """A page that only says something."""
    return Page((Section("", text_rows([words])),))


NOBODY = notice_page(Cell(_("Nobody is here yet. Press Esc, then i to add someone."), "dim"))
"""The page of an encounter with no combatants."""


def picked(
    inputs: Inputs, name: str, among: Sequence[Combatant], usual: Combatant | None = None
) -> Combatant:
    """The one that this viewer picked, or else the usual one, or else the first."""
    by_id = {str(who.id): who for who in among}
    return by_id.get(inputs.get(name, "")) or by_id.get(str(usual.id) if usual else "") or among[0]


def name_cell(who: Combatant, longest: int = 60) -> Cell:
    """Its name in its side's colour, or dim when it is out."""
    return Cell(shorten_name(who.name, longest), "dim" if who.out else who.side)


def pick_row(
    name: str, who: Combatant, chosen: Combatant, *more: Cell | Words, clears: str = "", longest: int = 60
) -> Row:
    """A row that picks it, for `picked` to read back."""
    pick = Pick(name, str(who.id), who.id == chosen.id, (clears,) if clears else ())
    return Row((name_cell(who, longest), *more), pick)


def pick_rows(
    name: str, among: Sequence[Combatant], chosen: Combatant, clears: str = "", longest: int = 60
) -> tuple[Row, ...]:
    """One such row for each of them."""
    return tuple(pick_row(name, who, chosen, clears=clears, longest=longest) for who in among)
