"""The values that follow from a sheet."""

from ultenor_tui.api.state import Combatant, Side, State, Values
from ultenor_tui.systems.jeitinho.sheet.fields import _DEFAULTS, AGI, CON, ESF
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE


def completed(state: State, side: Side, given: Values) -> Values:
    """The sheet with a value for all that has a default, some of which follow from the rest."""
    house = HOUSE.of(state)
    most = given.get("pv_max") or given.get("pv") or house.sheet.pv
    usual = {"pv": most, "pv_max": most, "sal": house.sheet.sal, "dm": house.sheet.dm}
    usual["react"] = "ask" if side == "heroes" else "none"
    if given.get("shield", "none") != "none":
        usual["durability"] = getattr(house.shields.durability, given["shield"])
    return _DEFAULTS | usual | given


def sheet_of(state: State, who: Combatant) -> Values:
    return completed(state, who.side, who.sheet)


def tens(value: int) -> int:
    return value // 10


def number(value: int) -> int:
    """What an attribute becomes on a d20: 68 is 4."""
    return 10 - tens(value)


def defence(who: Combatant) -> int:
    return int(CON.on(who) + ESF.on(who)) // 2


def running(who: Combatant) -> int:
    return int(AGI.on(who) + ESF.on(who)) // 2


def strength(who: Combatant) -> int:
    """Força, from 0 to 10."""
    return (tens(CON.on(who) + 5) + tens(ESF.on(who) + 5)) // 2
