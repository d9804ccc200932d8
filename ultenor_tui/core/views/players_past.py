"""The past as the players may look back on it.

A narrator lays things out first and hides them afterwards. So of the time before a fight, players keep only
what was still public when the fight began, or is still public now if it has not begun.
"""

from collections.abc import Sequence
from functools import cache, cached_property, reduce
from typing import Any, Protocol

from msgspec.structs import replace

from ultenor_tui.core.rules.ruleset import Ruleset
from ultenor_tui.core.rules.secret_stamps import veiled
from ultenor_tui.core.state import events as e
from ultenor_tui.core.state.evolve import take_step
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.table.terrain import SECRET_DOOR, UNKNOWN, Point, Table, blank_table
from ultenor_tui.core.text.words import Name, Text, mentioned
from ultenor_tui.core.views.secrecy import known_to_players

_FEW_STEPS = 20


class History(Protocol):
    @property
    def steps(self) -> Sequence[e.Step]: ...

    def at(self, step: int) -> State: ...

    def lull_around(self, step: int) -> tuple[int, int] | None: ...


class PlayersPast:
    """It holds for as long as the history does not change."""

    def __init__(self, game: Ruleset, history: History) -> None:
        self._game, self._history = game, history
        self._set_ups: dict[tuple[int, int], _SetUp] = {}
        self._reached: State | None = None
        self._events: dict[int, tuple[e.Event, ...]] = {}

    def state(self, whole: State) -> State:
        set_up = self._set_up(whole.step)
        if set_up is None or whole.step == set_up.last:
            return known_to_players(self._game, whole)
        return set_up.state(whole)

    def events(self, number: int) -> tuple[e.Event, ...]:
        """A step's events, fit for the players' log. An old save's are veiled as today's rules would."""
        if number not in self._events:
            history = self._history
            set_up = self._set_up(number - 1) and self._set_up(number)
            moments = cache(lambda: (self._at(number - 1), self._at(number)))
            events = tuple([veiled(self._game, moments, each) for each in history.steps[number - 1].events])
            self._events[number] = set_up.events(events) if set_up else events
        return self._events[number]

    def _at(self, number: int) -> State:
        """An export reads in order, and for that a few steps on from the last state beat a fresh seek."""
        state = self._reached
        if state is None or not 0 <= number - state.step <= _FEW_STEPS:
            state = self._history.at(number)
        self._reached = reduce(take_step, self._history.steps[state.step : number], state)
        return self._reached

    def _set_up(self, number: int) -> "_SetUp | None":
        lull = self._history.lull_around(number)
        if lull and lull not in self._set_ups:
            self._set_ups[lull] = _SetUp(self._game, self._history, *lull)
        return self._set_ups[lull] if lull else None


class _SetUp:
    """The steps before a fight. What an earlier fight left in plain view stays known."""

    def __init__(self, game: Ruleset, history: History, first: int, last: int) -> None:
        self._game, self._history, self._first, self.last = game, history, first, last

    def state(self, whole: State) -> State:
        kept = {id_: self._as_known(who) for id_, who in whole.combatants.items() if id_ in self._cast}
        whole = replace(whole, combatants=kept)
        seen = known_to_players(self._game, whole)
        if seen.title != self._before.title:
            seen = replace(seen, title=self._end.title)
        if seen.table == self._before.table:
            return seen
        placed = {
            id_: who if self._is_charted(who.at) else replace(who, at=None)
            for id_, who in seen.combatants.items()
        }
        return replace(seen, table=self._table, combatants=placed)

    def events(self, events: tuple[e.Event, ...]) -> tuple[e.Event, ...]:
        if any(map(self._was_withdrawn, events)):
            return ()
        return tuple([self._renamed(event) for event in events if self._may_be_told(event)])

    @cached_property
    def _end(self) -> State:
        return self._history.at(self.last)

    @cached_property
    def _table(self) -> Table:
        return known_to_players(self._game, self._end).table

    @cached_property
    def _before(self) -> State:
        if self._first:
            return known_to_players(self._game, self._history.at(self._first))
        return State(self._game.id, table=blank_table())

    @cached_property
    def _cast(self) -> dict[int, Combatant]:
        lasting = {id_: who for id_, who in self._end.combatants.items() if who.visible}
        return lasting | self._before.combatants

    def _as_known(self, who: Combatant) -> Combatant:
        effects = tuple([each for each in who.effects if not self._became_secret(who.id, each.what)])
        if who.id in self._before.combatants:
            return replace(who, effects=effects)
        known = self._cast[who.id]
        return replace(who, effects=effects, name=known.name, kind=known.kind, side=known.side)

    def _became_secret(self, id_: int, what: str) -> bool:
        then, now = self._before.combatants.get(id_), self._end.combatants.get(id_)
        return bool(now and now.conceals(what) and not (then and then.has(what)))

    def _is_charted(self, point: Point | None) -> bool:
        return point is not None and self._table.holds(point) and self._table.ground(point) != UNKNOWN

    def _was_withdrawn(self, event: e.Event) -> bool:
        """Whether it laid out something that is no longer public, which its step's lines would tell."""
        match event:
            case e.EffectSet(who, effect):
                return not effect.secret and self._became_secret(who, effect.what)
            case e.EffectEnded(who, id_):
                return (who, id_) in self._withdrawn_effects
            case e.SheetSet(who):
                return who in self._turncoats
            case e.EncounterSet("title", title):
                return bool(title != self._end.title)
            case e.Painted(_, spans):
                cells = [(first, y) for y, first, _last in spans]
                return not any(
                    self._is_charted(cell) and self._end.table.ground(cell) != SECRET_DOOR for cell in cells
                )
        return False

    @cached_property
    def _happenings(self) -> list[e.Event]:
        return [event for step in self._history.steps[self._first : self.last] for event in step.events]

    @cached_property
    def _withdrawn_effects(self) -> set[tuple[int, int]]:
        given = (event for event in self._happenings if isinstance(event, e.EffectSet))
        return {(event.who, event.effect.id) for event in given if self._was_withdrawn(event)}

    @cached_property
    def _turncoats(self) -> set[int]:
        """Those who left the heroes' side, and so have closed their sheets."""
        moved = (
            each.who for each in self._happenings if isinstance(each, e.CombatantSet) and each.key == "side"
        )
        return {id_ for id_ in moved if id_ in self._cast and not self._cast[id_].is_hero}

    def _may_be_told(self, event: e.Event) -> bool:
        match event:
            case e.Said(text):
                return all(name.id in self._cast for name in mentioned(text))
            case e.Rolled(outcome):
                names = mentioned((outcome.who, outcome.odds.title, outcome.odds.remark, outcome.verdict))
                return all(name.id in self._cast for name in names)
            case e.Moved(_, path):
                return all(map(self._is_charted, path))
        return True

    def _renamed(self, event: e.Event) -> e.Event:
        if isinstance(event, e.Said):
            return replace(event, text=self._with_last_names(event.text))
        if isinstance(event, e.Rolled):
            outcome = event.outcome
            odds = replace(outcome.odds, title=self._with_last_names(outcome.odds.title))
            return replace(event, outcome=replace(outcome, who=self._with_last_names(outcome.who), odds=odds))
        return event

    def _with_last_names(self, words: Any) -> Any:
        if isinstance(words, Name) and words.id in self._cast and words.id not in self._before.combatants:
            return self._cast[words.id].mention
        if isinstance(words, Text):
            return replace(words, args={key: self._with_last_names(each) for key, each in words.args.items()})
        return tuple(map(self._with_last_names, words)) if isinstance(words, tuple) else words
