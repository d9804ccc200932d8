"""What the heroes take with them from one encounter to the next."""

from collections.abc import Iterator

from msgspec.structs import replace

from ultenor_tui.core.game import Game
from ultenor_tui.core.state.events import (
    EffectEnded,
    EffectSet,
    EncounterSet,
    Event,
    Joined,
    MemoSet,
    OptionSet,
    Owed,
    TimePassed,
)
from ultenor_tui.core.state.state import Combatant, Effect, State, Timer, TurnTimer
from ultenor_tui.core.values.fields import FOG


def carried_over(game: Game, ended: State) -> Iterator[Event]:
    """From a state with no fight running. The clock goes on, so that every timer keeps its meaning."""
    if ended.clock:
        yield TimePassed(ended.clock)
    if ended.first_midnight is not None:
        yield EncounterSet("first_midnight", ended.first_midnight)
    if ended.campaign:
        yield EncounterSet("campaign", ended.campaign)
    yield from map(MemoSet, ended.memos)
    for key, value in ended.options.items():
        if key != FOG.id:  # Fog belongs to the map that is left behind.
            yield OptionSet(key, value)
    heroes = {who.id: who for who in ended.combatants.values() if who.is_hero}
    for who in heroes.values():
        yield Joined(_arriving(game, who))
    for who in heroes.values():
        for effect in who.effects:
            ends, ticks = _rehung(effect.ends, heroes), _rehung(effect.ticks, heroes)
            yield EffectSet(who.id, replace(effect, ends=ends, ticks=ticks))
    for entry in ended.due:
        if entry.who in heroes:
            yield Owed(replace(entry, when="now", round=0))
    if heroes:
        yield from _using_up_ids(ended, next(iter(heroes)))


def _arriving(game: Game, who: Combatant) -> Combatant:
    """One who fled or hid is with the party again; one who is dead or senseless still is so."""
    return Combatant(
        who.id, who.name, who.label, who.side, who.kind, who.sheet, who.marks,
        group=who.group, out=game.exit_for(who),
    )  # fmt: skip


def _rehung(timer: Timer | None, heroes: dict[int, Combatant]) -> Timer | None:
    """A timer that hung on someone left behind hangs on the round."""
    return (
        replace(timer, anchor=None) if isinstance(timer, TurnTimer) and timer.anchor not in heroes else timer
    )


def _using_up_ids(ended: State, who: int) -> Iterator[Event]:
    """What the rules remember may name those left behind by id, so no newcomer may be given one of theirs."""
    passing = Effect(ended.last_id + 1, "", secret=True)
    yield EffectSet(who, passing)
    yield EffectEnded(who, passing.id)
