"""Whether a step can be applied. Writer and reader ask alike, so whatever is written can be reopened."""

from typing import get_type_hints

import msgspec

from ultenor_tui.core import events as e
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.evolve import take_step
from ultenor_tui.core.state import Combatant, State
from ultenor_tui.core.table.terrain import Table
from ultenor_tui.core.text import _

# These events carry any JSON at all into a typed field, so decoding has not checked them.
_FIELD_TYPES = {e.CombatantSet: get_type_hints(Combatant), e.EncounterSet: get_type_hints(State)}
_MISFITS = IndexError, ValueError, TypeError, OverflowError, MemoryError, msgspec.MsgspecError


def checked_step(state: State, step: e.Step) -> State:
    try:
        after = take_step(state, step)
        for event in step.events:
            if type(event) is e.CombatantSet or type(event) is e.EncounterSet:
                msgspec.convert(event.value, _FIELD_TYPES[type(event)][event.key])
        _require_whole(state, after)
    except KeyError as error:
        raise Refusal(_("it names combatant {id}, who is not there.", id=str(error))) from error
    except _MISFITS as error:
        raise Refusal(_("it cannot be applied ({detail}).", detail=str(error))) from error
    return after


def _require_whole(before: State, after: State) -> None:
    """Raises for what would only fail later, on screen. It looks only at what the step changed."""
    present = after.combatants
    if after.order is not before.order:
        for who in after.order:
            if who not in present:
                raise KeyError(who)
    if after.due is not before.due:
        for due in after.due:
            if due.who not in present:
                raise KeyError(due.who)
    if after.table is not before.table:
        _require_rectangle(after.table)
    if after.remembered is not before.remembered and after.remembered:
        _require_rectangle(after.remembered)


def _require_rectangle(table: Table) -> None:
    if len(set(map(len, table.rows))) != 1 or not table.width:
        raise ValueError("the table is not a rectangle")
