"""How each event changes the state. There are no rules here, so a rule's fix never alters a save."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec import convert
from msgspec.structs import replace

from ultenor_tui.core.state import events as e
from ultenor_tui.core.state.state import Combatant, Effect, Memo, OwedEntry, State, Value, Values
from ultenor_tui.core.table.shapes import resized
from ultenor_tui.core.table.terrain import UNKNOWN, Caption, blank_table

Listed = TypeVar("Listed", bound=Effect | Memo | OwedEntry)


def evolve(state: State, event: e.Event) -> State:
    return _CHANGES[type(event)](state, event)


def take_step(state: State, step: e.Step) -> State:
    for event in step.events:
        state = _CHANGES[type(event)](state, event)
    return replace(state, step=state.step + 1, seen_step=state.seen_step + (not step.secret))


def _with(state: State, who: Combatant) -> State:
    combatants = state.combatants.copy()
    combatants[who.id] = who
    return replace(state, combatants=combatants)


def _put(values: Values, key: str, value: Value) -> Values:
    if value is None:
        return {other: kept for other, kept in values.items() if other != key}
    return {**values, key: value}


def _listed(items: tuple[Listed, ...], new: Listed) -> tuple[Listed, ...]:
    if any(item.id == new.id for item in items):
        return tuple(new if item.id == new.id else item for item in items)
    return (*items, new)


def _counted(state: State, used_id: int) -> State:
    return replace(state, last_id=used_id) if used_id > state.last_id else state


def _joined(state: State, event: e.Joined) -> State:
    return _counted(_with(state, event.combatant), event.combatant.id)


def _left(state: State, event: e.Left) -> State:
    return replace(
        state,
        combatants={id_: who for id_, who in state.combatants.items() if id_ != event.who},
        order=tuple(id_ for id_ in state.order if id_ != event.who),
        due=tuple(entry for entry in state.due if entry.who != event.who),
        active=None if state.active == event.who else state.active,
    )


def _queued(state: State, event: e.Queued) -> State:
    return replace(state, order=event.order, passed=frozenset(event.passed))


def _round_began(state: State, event: e.RoundBegan) -> State:
    rested = {id_: replace(who, actions={}) if who.actions else who for id_, who in state.combatants.items()}
    return replace(state, round=event.round, passed=frozenset(), begun=frozenset(), combatants=rested)


def _turn_began(state: State, event: e.TurnBegan) -> State:
    return replace(
        state,
        active=event.who,
        turns=state.turns + 1,
        passed=state.passed.union(event.reached),
        begun=state.begun.union(event.reached),
    )


def _moved(state: State, event: e.Moved) -> State:
    return _with(state, replace(state.combatants[event.who], at=event.path[-1] if event.path else None))


def _effect_set(state: State, event: e.EffectSet) -> State:
    who = state.combatants[event.who]
    return _counted(_with(state, replace(who, effects=_listed(who.effects, event.effect))), event.effect.id)


def _effect_ended(state: State, event: e.EffectEnded) -> State:
    who = state.combatants[event.who]
    return _with(state, replace(who, effects=tuple(kept for kept in who.effects if kept.id != event.id)))


def _owed(state: State, event: e.Owed) -> State:
    return _counted(replace(state, due=_listed(state.due, event.due)), event.due.id)


def _settled(state: State, event: e.Settled) -> State:
    return replace(state, due=tuple(entry for entry in state.due if entry.id not in event.ids))


def _memo_set(state: State, event: e.MemoSet) -> State:
    memos = tuple(memo for memo in _listed(state.memos, event.memo) if not memo.done)
    return _counted(replace(state, memos=memos), event.memo.id)


def _combatant_set(state: State, event: e.CombatantSet) -> State:
    return _with(state, replace(state.combatants[event.who], **{str(event.key): event.value}))


def _sheet_set(state: State, event: e.SheetSet) -> State:
    who = state.combatants[event.who]
    return _with(state, replace(who, sheet=_put(who.sheet, event.key, event.value)))


def _mark_set(state: State, event: e.MarkSet) -> State:
    if event.who is None:
        return replace(state, marks=_put(state.marks, event.key, event.value))
    who = state.combatants[event.who]
    return _with(state, replace(who, marks=_put(who.marks, event.key, event.value)))


def _fog_set(state: State, event: e.FogSet) -> State:
    unseen = blank_table(state.table.width, state.table.height, UNKNOWN)
    return replace(state, remembered=unseen if event.on else None)


def _ground_seen(state: State, event: e.GroundSeen) -> State:
    return replace(state, remembered=state.remembered and state.remembered.painted(event.ground, event.spans))


def _resized(state: State, event: e.Resized) -> State:
    return replace(state, table=resized(state.table, event.width, event.height))


def _edited(state: State, event: e.Edited) -> State:
    if event.part == "captions":
        captions = _with_edits(state.table.captions, event, Caption)
        return replace(state, table=replace(state.table, captions=tuple(captions)))
    if event.part == "order":
        return replace(state, order=tuple(_with_edits(state.order, event, int)))
    if event.part == "passed":
        return replace(state, passed=frozenset(_with_edits(sorted(state.passed), event, int)))
    if event.part == "sheet" and event.who is not None:
        old = state.combatants[event.who].sheet.get(event.key)
        return _sheet_set(state, e.SheetSet(event.who, event.key, _edited_value(old, event)))
    old = (state.marks if event.who is None else state.combatants[event.who].marks).get(event.key)
    return _mark_set(state, e.MarkSet(event.who, event.key, _edited_value(old, event)))


def _edited_value(old: Value, event: e.Edited) -> Value:
    if isinstance(old, dict):
        return dict(_with_edits(old.items(), event, tuple[str, Any]))
    return _with_edits(old, event, Any)


def _with_edits(old: Iterable[Any], event: e.Edited, item_type: Any) -> list[Any]:
    items = list(old)
    for edit in event.edits:
        if not 0 <= edit.at <= edit.at + edit.drop <= len(items):
            raise IndexError("an edit lies outside its list")
        items[edit.at : edit.at + edit.drop] = [convert(item, item_type) for item in edit.add]
    return items


_CHANGES: dict[type, Callable[[State, Any], State]] = {
    e.Joined: _joined,
    e.Left: _left,
    e.Queued: _queued,
    e.RoundBegan: _round_began,
    e.TurnBegan: _turn_began,
    e.Moved: _moved,
    e.TimePassed: lambda state, event: replace(state, clock=state.clock + event.seconds),
    e.EffectSet: _effect_set,
    e.EffectEnded: _effect_ended,
    e.Owed: _owed,
    e.Settled: _settled,
    e.MemoSet: _memo_set,
    e.EncounterSet: lambda state, event: replace(state, **{event.key: event.value}),
    e.OptionSet: lambda state, event: replace(state, options=_put(state.options, event.key, event.value)),
    e.CombatantSet: _combatant_set,
    e.SheetSet: _sheet_set,
    e.MarkSet: _mark_set,
    e.TableLaid: lambda state, event: replace(state, table=event.table),
    e.Painted: lambda state, event: replace(state, table=state.table.painted(event.ground, event.spans)),
    e.Captioned: lambda state, event: replace(state, table=replace(state.table, captions=event.captions)),
    e.Resized: _resized,
    e.Edited: _edited,
    e.FogSet: _fog_set,
    e.GroundSeen: _ground_seen,
    e.Said: lambda state, event: state,
    e.Rolled: lambda state, event: state,
    e.Thrown: lambda state, event: state,
}
