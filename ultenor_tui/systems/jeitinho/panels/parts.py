"""Lists from which a panel's user picks one."""

from collections.abc import Sequence

from ultenor_tui.api.panels import Cell, Inputs, Page, Pick, Row, Section, View, text_rows
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.words import Words


def able(view: View) -> list[Combatant]:
    """Those in the fight whose sheets this viewer may read."""
    return [who for who in view.lineup if not who.out and view.knows(who)]


def picked(inputs: Inputs, name: str, among: Sequence[Combatant], usual: Combatant | None) -> Combatant:
    by_id = {str(who.id): who for who in among}
    return by_id.get(inputs.get(name, "")) or by_id.get(str(usual.id) if usual else "") or among[0]


def pick_row(name: str, who: Combatant, chosen: Combatant, *more: Cell | Words, clears: str = "") -> Row:
    pick = Pick(name, str(who.id), who.id == chosen.id, (clears,) if clears else ())
    return Row((Cell(who.name, "dim" if who.out else who.side), *more), pick)


def notice(words: Words) -> Page:
    return Page((Section("", text_rows([words])),))
