"""A step that sets something large is saved as what changed in it, so that a save grows in proportion."""

from collections.abc import Iterable

from msgspec.json import encode
from msgspec.structs import replace

from ultenor_tui.core.state import events as e
from ultenor_tui.core.state.evolve import evolve
from ultenor_tui.core.state.state import State, Value
from ultenor_tui.core.table.shapes import resized

_SHORT = 200
"""Bytes. Such an event is left as it is, which is easier to read."""
_WHOLES = (e.Captioned, e.Queued, e.SheetSet, e.MarkSet, e.TableLaid)


def shortened(state: State, step: e.Step) -> e.Step:
    """A step that leads to the same state. Rules set whole values, and need not know of this."""
    if not any(map(_is_long, step.events)):
        return step
    events: list[e.Event] = []
    for event in step.events:
        changes = _as_changes(state, event) if _is_long(event) else []
        events += changes if changes and len(encode(changes)) < len(encode(event)) else [event]
        state = evolve(state, event)
    return replace(step, events=tuple(events))


def _is_long(event: e.Event) -> bool:
    return isinstance(event, _WHOLES) and len(encode(event)) > _SHORT


def _as_changes(state: State, event: e.Event) -> list[e.Event]:
    """Nothing if it cannot be told as a change."""
    match event:
        case e.Captioned(captions):
            return [e.Edited("captions", _edits(state.table.captions, captions))]
        case e.Queued(order, passed):
            return [
                e.Edited("order", _edits(state.order, order)),
                e.Edited("passed", _edits(sorted(state.passed), sorted(passed))),
            ]
        case e.SheetSet(who, key, value):
            return _edited("sheet", who, key, state.combatants[who].sheet.get(key), value)
        case e.MarkSet(owner, key, value):
            marks = state.marks if owner is None else state.combatants[owner].marks
            return _edited("mark", owner, key, marks.get(key), value)
        case e.TableLaid(table) if table == resized(state.table, table.width, table.height):
            return [e.Resized(table.width, table.height)]
    return []


def _edited(part: e.Part, who: int | None, key: str, old: Value, new: Value) -> list[e.Event]:
    if isinstance(old, dict) and isinstance(new, dict):
        return [e.Edited(part, _edits(old.items(), new.items()), who, key)]
    if isinstance(old, list) and isinstance(new, list):
        return [e.Edited(part, _edits(old, new), who, key)]
    return []


def _edits(old: Iterable[Value], new: Iterable[Value]) -> tuple[e.Edit, ...]:
    """The last comes first, so that none moves the place of the next."""
    items = tuple(new)
    was, now = list(map(encode, old)), list(map(encode, items))
    if now[: len(was)] == was:  # By far the most usual change, and quick to see.
        return (e.Edit(len(was), add=items[len(was) :]),)
    from difflib import SequenceMatcher  # a start does not pay for the import

    differences = reversed(SequenceMatcher(None, was, now).get_opcodes())
    return tuple(
        e.Edit(at, end - at, items[first:last])
        for kind, at, end, first, last in differences
        if kind != "equal"
    )
