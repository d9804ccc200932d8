"""What stands in for the values that a sheet leaves blank."""

from typing import NamedTuple

from ultenor_tui.api.state import Combatant, Side, State, Values
from ultenor_tui.systems.jeitinho.sheet.fields import Sheet
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE


class Reserves(NamedTuple):
    """What a fight wears down, with the house's figures wherever the sheet is blank."""

    pv: int
    pv_max: int
    sal: int
    durability: int


def reserves_of(state: State, who: Combatant | Values) -> Reserves:
    sheet, house = Sheet(who), HOUSE.of(state)
    pv, sal, durability = sheet.pv, sheet.sal, sheet.durability
    most = sheet.pv_max or pv or house.sheet.pv
    return Reserves(
        most if pv is None else pv,
        most,
        house.sheet.sal if sal is None else sal,
        getattr(house.shields.durability, sheet.shield, 0) if durability is None else durability,
    )


def usual_answer(side: Side) -> str:
    return "ask" if side == "heroes" else "none"


def completed(state: State, side: Side, given: Values) -> Values:
    """The sheet with a value for all that has a default, some of which follow from the rest."""
    pv, most, sal, durability = reserves_of(state, given)
    usual: Values = {Sheet.pv.id: pv, Sheet.pv_max.id: most, Sheet.sal.id: sal}
    usual |= {Sheet.dm.id: HOUSE.of(state).sheet.dm, Sheet.react.id: usual_answer(side)}
    if Sheet(given).shield != "none":
        usual[Sheet.durability.id] = durability
    return Sheet.defaults | usual | given


def overlaid(creature: Values, typed: Values) -> Values:
    """Typed PV replace both of a creature's figures, and a typed shield is a new one."""
    sheet = creature | typed
    if Sheet.pv.id in typed or Sheet.pv_max.id in typed:
        most = Sheet(typed).pv_max or Sheet(typed).pv or Sheet(creature).pv_max
        sheet |= {Sheet.pv_max.id: most, Sheet.pv.id: typed.get(Sheet.pv.id, most)}
    if Sheet.shield.id in typed:
        sheet[Sheet.durability.id] = Sheet(typed).durability
    return {key: value for key, value in sheet.items() if value is not None}
