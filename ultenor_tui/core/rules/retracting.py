"""For `retract` and `retarget`: playing a past command again, and bringing the difference to the present."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from ultenor_tui.core.rules.changes import (
    COMES_BACK,
    GOES_OUT,
    bring_back,
    put_out,
    review_exit,
    set_mark,
    set_own,
)
from ultenor_tui.core.rules.owed_tests import settle
from ultenor_tui.core.rules.questions import Answer, Choose, Question, Roll, Throw
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.secret_stamps import stamped
from ultenor_tui.core.rules.verbs import Call, PastStep
from ultenor_tui.core.state.events import (
    Captioned,
    CombatantKey,
    EffectEnded,
    EffectSet,
    MemoSet,
    Moved,
    OptionSet,
    Owed,
    Painted,
    Rolled,
    Said,
    SheetSet,
    Thrown,
)
from ultenor_tui.core.state.evolve import evolve
from ultenor_tui.core.state.state import Combatant, State, Value, Values
from ultenor_tui.core.table.terrain import Span
from ultenor_tui.core.values.fields import find_field
from ultenor_tui.core.values.kinds import Whole

# Who is out depends on all that came since, so the present has the last word on it.
_SAID_BY_THE_PRESENT = (GOES_OUT.key, COMES_BACK.key)


def rerun(play: Play, past: PastStep, call: Call) -> Rule[State]:
    """The state that the call would have left. Only its log and any new questions reach the present."""
    then = Play(play.game, past.before, call.arguments)
    fallen = [event for event in past.step.events if isinstance(event, Thrown)]
    rule = _with_notice(then, call)
    answer: Answer | None = None
    while True:
        try:
            item = rule.send(answer)
        except StopIteration:
            return then.state
        if isinstance(item, (Roll, Choose)):
            answer = _answered_before(item, call, fallen) or (yield item)
            continue
        answer, event = None, stamped(then.state, item)
        then.state = evolve(then.state, event)
        if isinstance(event, Rolled) or (
            isinstance(event, Said) and event.text.key not in _SAID_BY_THE_PRESENT
        ):
            yield event


def _with_notice(then: Play, call: Call) -> Rule[None]:
    before = then.state
    assert call.verb.rule is not None
    yield from call.verb.rule(then)
    yield from then.game.notice(then, before)


def _answered_before(question: Question, call: Call, fallen: list[Thrown]) -> Answer | None:
    """An actor keeps its dice, and a new defender rolls its own. With no actor, the dice change hands."""
    if isinstance(question, Choose):
        return question.answer_in(call.args)
    roller = question.who.id if question.who else None
    for thrown in fallen:
        is_same_roll = (thrown.key, thrown.count, thrown.sides) == (
            question.key,
            question.count,
            question.sides,
        )
        if is_same_roll and (thrown.who == roller or not call.verb.acts) and _will_do(thrown, question):
            fallen.remove(thrown)
            return Throw(thrown.faces, thrown.total, thrown.success)
    return None


def _will_do(thrown: Thrown, roll: Roll) -> bool:
    """Someone may have given only a total or a result, where this roll needs more."""
    if thrown.total is None:
        return roll.odds is not None
    return bool(thrown.faces) or roll.totals is not None


_OWN: tuple[CombatantKey, ...] = ("side", "hidden", "delay")


def apply_difference(play: Play, old: State, new: State) -> Rule[None]:
    """Counters move by the difference. Anything else changes only if nothing has changed it since."""
    same_round = play.state.fighting and (play.state.round, play.state.clock) == (old.round, old.clock)
    for id_, was in old.combatants.items():
        if id_ in new.combatants and id_ in play.state.combatants and was != new.combatants[id_]:
            yield from _combatant(play, was, new.combatants[id_], same_round)
    yield from _owed_entries(play, old, new)
    yield from _memos(play, old, new)
    for key, value in _rebased(play.state.marks, old.marks, new.marks).items():
        yield from set_mark(play, None, key, value)
    for key, value in _rebased(play.state.options, old.options, new.options).items():
        yield OptionSet(key, value)
    yield from _ground(play, old, new)
    yield from _captions(play, old, new)


def _combatant(play: Play, old: Combatant, new: Combatant, same_round: bool) -> Rule[None]:
    before = play.now(old)
    was, wanted = (_counters(play, before, old, each) | each.sheet for each in (old, new))
    for key, value in _rebased(before.sheet, was, wanted, counts=True).items():
        yield SheetSet(old.id, key, _within_range(play, key, value))
    for key, value in _rebased(before.marks, old.marks, new.marks).items():
        yield from set_mark(play, old, key, value)
    yield from _effects(play, old, new)
    if same_round:
        yield from set_own(play, old, "actions", _actions(before, old, new))
    if old.at != new.at and before.at == old.at and (new.at is None or play.state.table.holds(new.at)):
        yield Moved(old.id, (new.at,) if new.at else ())
    for own in _OWN:
        if getattr(before, own) == getattr(old, own):
            yield from set_own(play, old, own, getattr(new, own))
    yield from play.game.amended(play, before, new)
    yield from _exit(play, old, new)
    yield from review_exit(play, before)


def _counters(play: Play, present: Combatant, old: Combatant, then: Combatant) -> Values:
    """Those that have moved since, as they stood then: one that was never drawn on may not be stored."""
    sheet = play.game.full_sheet(play.state, then)
    passing = (field.id for field in play.game.sheet_fields(play.state) if field.passing)
    return {
        key: sheet[key] for key in passing if key in sheet and present.sheet.get(key) != old.sheet.get(key)
    }


def _actions(present: Combatant, old: Combatant, new: Combatant) -> dict[str, int]:
    counts = Counter(present.actions) + Counter(new.actions) - Counter(old.actions)
    return dict(counts)


def _exit(play: Play, old: Combatant, new: Combatant) -> Rule[None]:
    """An exit by someone's word is carried over. Any other follows the sheet as it is now, not as it was."""
    if old.out == new.out or play.now(old).out != old.out:
        return
    by_word = new.out if new.out != play.game.exit_for(new) else ""
    if why := by_word or play.game.exit_for(play.now(old)):
        yield from put_out(play, old, why)
    elif old.out:
        yield from bring_back(play, old)


def _effects(play: Play, old: Combatant, new: Combatant) -> Rule[None]:
    for key in dict.fromkeys((effect.what, effect.secret) for effect in (*old.effects, *new.effects)):
        was, wanted, present = old.effect(*key), new.effect(*key), play.now(old).effect(*key)
        is_untouched_since = (was and was.id) == (present and present.id)
        if was == wanted or not is_untouched_since:
            continue
        if wanted:
            yield EffectSet(old.id, replace(wanted, id=present.id if present else play.new_id()))
        elif present:
            yield EffectEnded(old.id, present.id)


def _owed_entries(play: Play, old: State, new: State) -> Rule[None]:
    gone = {entry.id for entry in old.due if entry not in new.due}
    yield from settle(entry for entry in play.state.due if entry.id in gone)
    for entry in new.due:
        if entry not in old.due and entry.who in play.state.combatants:
            yield Owed(replace(entry, id=play.new_id()))


def _memos(play: Play, old: State, new: State) -> Rule[None]:
    for memo in play.state.memos:
        if memo in old.memos and memo not in new.memos:
            yield MemoSet(replace(memo, done=True))
    yield from (MemoSet(memo) for memo in new.memos if memo not in old.memos)


def _ground(play: Play, old: State, new: State) -> Rule[None]:
    present = play.state.table
    if len({(table.width, table.height) for table in (present, old.table, new.table)}) > 1:
        return
    spans: dict[str, list[Span]] = {}
    for y, rows in enumerate(zip(present.rows, old.table.rows, new.table.rows, strict=True)):
        for ground, first, last in _repainted(*rows):
            spans.setdefault(ground, []).append((y, first, last))
    for ground, runs in spans.items():
        yield Painted(ground, tuple(runs))


def _repainted(present: str, old: str, new: str) -> Iterator[tuple[str, int, int]]:
    """The runs of one row that change: each one's ground, first x and last x."""
    if old == new:
        return
    changes = [
        wanted if now == was != wanted else "" for now, was, wanted in zip(present, old, new, strict=True)
    ]
    x = 0
    for ground, run in groupby(changes):
        length = len(list(run))
        if ground:
            yield ground, x, x + length - 1
        x += length


def _captions(play: Play, old: State, new: State) -> Rule[None]:
    table, was, wanted = play.state.table, old.table.captions, new.table.captions
    kept = [each for each in table.captions if each in wanted or each not in was]
    added = [each for each in wanted if each not in (*was, *kept) and table.holds(each.at)]
    if (*kept, *added) != table.captions:
        yield Captioned((*kept, *added))


def _rebased(present: Values, old: Values, new: Values, counts: bool = False) -> Values:
    """The values that change, with None for one that goes."""
    changed = (key for key in old | new if old.get(key) != new.get(key))
    merged = {key: _merged(present.get(key), old.get(key), new.get(key), counts) for key in changed}
    return {key: value for key, value in merged.items() if value != present.get(key)}


def _merged(now: Value, was: Value, wanted: Value, counts: bool) -> Value:
    if now == was:
        return wanted
    if counts and all(type(value) is int for value in (now, was, wanted)):
        return now + wanted - was
    if _all_are(dict, now, was, wanted):
        merged = now | _rebased(now, was or {}, wanted or {}, counts)
        return {key: value for key, value in merged.items() if value is not None}
    if _all_are(list, now, was, wanted):
        was, wanted = was or [], wanted or []
        kept = [item for item in now if item in wanted or item not in was]
        return kept + [item for item in wanted if item not in was and item not in kept]
    return now


def _all_are(kind: type, now: Value, was: Value, wanted: Value) -> bool:
    """One that did not exist yet counts as empty."""
    return isinstance(now, kind) and all(each is None or isinstance(each, kind) for each in (was, wanted))


def _within_range(play: Play, key: str, value: Value) -> Value:
    field = find_field(play.game.sheet_fields(play.state), key)
    if field and isinstance(field.kind, Whole) and type(value) is int:
        return max(field.kind.least, min(field.kind.most, value))
    return value
