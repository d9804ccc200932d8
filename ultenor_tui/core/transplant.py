"""Carries the difference between two past states over to the present, keeping all that came since."""

from msgspec.structs import replace

from ultenor_tui.core.changes import review_exit, set_mark, set_own
from ultenor_tui.core.debts import settle
from ultenor_tui.core.events import (
    Captioned,
    CombatantKey,
    EffectEnded,
    EffectSet,
    Moved,
    OptionSet,
    Owed,
    Painted,
    SheetSet,
)
from ultenor_tui.core.fields import find_field
from ultenor_tui.core.kinds import Whole
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.state import Combatant, State, Value, Values

_OWN: tuple[CombatantKey, ...] = ("side", "hidden", "out")


def transplant(play: Play, old: State, new: State) -> Rule[None]:
    """Counters move by the difference. Anything else changes only if nothing has changed it since."""
    same_round = play.state.fighting and (play.state.round, play.state.clock) == (old.round, old.clock)
    for id_, was in old.combatants.items():
        if id_ in new.combatants and id_ in play.state.combatants and was != new.combatants[id_]:
            yield from _combatant(play, was, new.combatants[id_], same_round)
    yield from _dues(play, old, new)
    for key, value in _rebased(play.state.marks, old.marks, new.marks).items():
        yield from set_mark(play, None, key, value)
    for key, value in _rebased(play.state.options, old.options, new.options).items():
        yield OptionSet(key, value)
    yield from _ground(play, old, new)
    yield from _captions(play, old, new)


def _combatant(play: Play, old: Combatant, new: Combatant, same_round: bool) -> Rule[None]:
    before = play.now(old)
    for key, value in _rebased(before.sheet, old.sheet, new.sheet, counts=True).items():
        yield SheetSet(old.id, key, _within_range(play, key, value))
    for key, value in _rebased(before.marks, old.marks, new.marks).items():
        yield from set_mark(play, old, key, value)
    yield from _effects(play, old, new)
    if same_round:
        counts = {
            kind: before.actions.get(kind, 0) + new.actions.get(kind, 0) - old.actions.get(kind, 0)
            for kind in before.actions | new.actions
        }
        yield from set_own(play, old, "actions", {kind: n for kind, n in counts.items() if n > 0})
    if old.at != new.at and before.at == old.at and (new.at is None or play.state.table.holds(new.at)):
        yield Moved(old.id, (new.at,) if new.at else ())
    for own in _OWN:
        # An exit that the sheet calls for follows the sheet as it is now, not as it was then.
        follows_sheet = own == "out" and (play.game.exit_for(old) or play.game.exit_for(new))
        if getattr(before, own) == getattr(old, own) and not follows_sheet:
            yield from set_own(play, old, own, getattr(new, own))
    yield from review_exit(play, before)


def _effects(play: Play, old: Combatant, new: Combatant) -> Rule[None]:
    for what in dict.fromkeys(effect.what for effect in (*old.effects, *new.effects)):
        was, wanted, present = old.effect(what), new.effect(what), play.now(old).effect(what)
        if was == wanted or (was and not present) or (present and (not was or present.id != was.id)):
            continue
        if wanted:
            yield EffectSet(old.id, replace(wanted, id=present.id if present else play.new_id()))
        elif present:
            yield EffectEnded(old.id, present.id)


def _dues(play: Play, old: State, new: State) -> Rule[None]:
    gone = {due.id for due in old.due if due not in new.due}
    yield from settle(due for due in play.state.due if due.id in gone)
    for due in new.due:
        if due not in old.due and due.who in play.state.combatants:
            yield Owed(replace(due, id=play.new_id()))


def _ground(play: Play, old: State, new: State) -> Rule[None]:
    present = play.state.table
    if len({(table.width, table.height) for table in (present, old.table, new.table)}) > 1:
        return
    cells: dict[str, list[tuple[int, int, int]]] = {}
    for y, (now, was, wanted) in enumerate(zip(present.rows, old.table.rows, new.table.rows, strict=True)):
        for x in range(len(now) if was != wanted else 0):
            if now[x] == was[x] != wanted[x]:
                spans = cells.setdefault(wanted[x], [])
                runs_on = spans and spans[-1][0] == y and spans[-1][2] == x - 1
                spans.append((y, spans.pop()[1] if runs_on else x, x))
    for ground, spans in cells.items():
        yield Painted(ground, tuple(spans))


def _captions(play: Play, old: State, new: State) -> Rule[None]:
    table, was, wanted = play.state.table, old.table.captions, new.table.captions
    kept = [each for each in table.captions if each in wanted or each not in was]
    added = [each for each in wanted if each not in (*was, *kept) and table.holds(each.at)]
    if (*kept, *added) != table.captions:
        yield Captioned((*kept, *added))


def _rebased(present: Values, old: Values, new: Values, counts: bool = False) -> Values:
    changes = {}
    for key in old | new:
        now, was, wanted = present.get(key), old.get(key), new.get(key)
        if was == wanted:
            continue
        if now == was:
            changes[key] = wanted
        elif counts and all(type(value) is int for value in (now, was, wanted)):
            changes[key] = present[key] + new[key] - old[key]
        elif isinstance(now, dict) and isinstance(was, dict) and isinstance(wanted, dict):
            merged = now | _rebased(now, was, wanted, counts)
            changes[key] = {name: value for name, value in merged.items() if value is not None}
    return changes


def _within_range(play: Play, key: str, value: Value) -> Value:
    field = find_field(play.game.sheet_fields(play.state), key)
    if field is None or type(value) is not int:
        return value
    if isinstance(field.kind, Whole):
        return max(field.kind.least, min(field.kind.most, value))
    return value
