"""What holds of every state, whatever the game."""

from collections.abc import Hashable, Sequence
from itertools import groupby

from ultenor_tui.core.spelling import fold
from ultenor_tui.core.state import State


def check_state(state: State) -> None:
    everyone = list(state.combatants.values())
    effects = [effect for who in everyone for effect in who.effects]
    _require_distinct(
        "ids", [*state.combatants, *(due.id for due in state.due), *(each.id for each in effects)]
    )
    _require_distinct("names", [fold(who.name) for who in everyone])
    _require_distinct("labels", [who.label for who in everyone])
    for who in everyone:
        _require_distinct(f"the effects on {who.name}", [(each.what, each.secret) for each in who.effects])
        assert who.at is None or state.table.holds(who.at), f"{who.name} is off the table"
        assert not (who.provisional and who.visible), f"{who.name} is seen under a provisional name"
        assert all(count > 0 for count in who.actions.values()), f"{who.name} has spent {who.actions}"
    _check_queue(state)


def _check_queue(state: State) -> None:
    _require_distinct("places in the order", list(state.order))
    assert state.active is None or state.active in state.order, "the one who has the turn is not in the order"
    assert state.fighting or not state.order, "there is an order with no fight"
    runs = groupby(state.combatants[id_].group for id_ in state.order)
    _require_distinct("groups in the order", [group for group, _members in runs if group is not None])


def _require_distinct(what: str, values: Sequence[Hashable]) -> None:
    assert len(set(values)) == len(values), f"{what} repeat: {values}"
