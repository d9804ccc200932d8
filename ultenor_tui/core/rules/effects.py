"""Effects and their timers, which hang on combatants' turns in a fight and on the clock outside one."""

from collections.abc import Callable, Iterator, Mapping
from math import ceil

from msgspec.structs import replace

from ultenor_tui.core.dice import parse_dice
from ultenor_tui.core.rules.changes import review_exit
from ultenor_tui.core.rules.rolls.rolling import roll_expression
from ultenor_tui.core.rules.ruleset import Play, Rule, Ruleset
from ultenor_tui.core.state.events import EffectEnded, EffectSet, Said, TimePassed
from ultenor_tui.core.state.state import (
    ClockTimer,
    Combatant,
    Edge,
    Effect,
    State,
    Timer,
    TurnTimer,
    Value,
    Values,
)
from ultenor_tui.core.text.words import Phrase, PluralPhrase, Words, _, joined, private
from ultenor_tui.core.values.field_changes import Changes
from ultenor_tui.core.values.fields import is_in_force

BEGINS = Phrase("effect.begins", "{who}: {what}")
FOR_ROUNDS = PluralPhrase("effect.rounds", "for {count} round", "for {count} rounds")
EACH_TURN = Phrase("effect.each-turn", "{harm} damage a turn")
HARMS = Phrase("effect.harms", "{who} suffers from {what}")
EFFECT_ENDS = Phrase("effect.ends", "{who}: {what} ends")


def after_rounds(play: Play, rounds: int) -> Timer:
    """When the present turn has come round again that many times."""
    state = play.state
    if state.fighting:
        return TurnTimer(state.round + rounds, "start", state.active)
    return ClockTimer(state.clock + rounds * play.game.round_seconds(play.state))


def after_seconds(play: Play, seconds: int) -> Timer:
    return ClockTimer(play.state.clock + seconds)


def at_next(state: State, edge: Edge, who: Combatant) -> Timer:
    """At the next start or end of that combatant's turn."""
    if not state.fighting:
        return TurnTimer(1, edge, who.id)
    still_to_end = edge == "end" and (state.has_turn(who) or bool(state.combatants[who.id].delay))
    is_next_round = who.id in state.passed and not still_to_end
    return TurnTimer(state.round + is_next_round, edge, who.id)


def rounds_left(state: State, timer: Timer, round_seconds: int) -> int:
    if isinstance(timer, ClockTimer):
        return ceil((timer.second - state.clock) / round_seconds)
    if not state.fighting:
        return timer.round
    is_to_come = timer.anchor is not None and timer.anchor not in state.passed
    return max(1, timer.round - state.round + is_to_come)


def give_effect(
    play: Play,
    who: Combatant,
    what: str,
    ends: Timer | None = None,
    *,
    every: int = 0,
    secret: bool = False,
    **data: Value,
) -> Rule[Effect]:
    """Begins an effect, or renews the one that is there. It says nothing in the log.

    A secret one stands beside a public one of its name. A public one takes the place of a secret one.
    Of its data, `change` adds to fields while it lasts, and `harm` is dealt as each of its turns starts.
    """
    before = play.now(who)
    existing = before.effect(what, secret)
    if not (secret or existing) and (revealed := before.effect(what)):
        yield EffectEnded(who.id, revealed.id)
    ticks = after_rounds(play, every) if every else None
    data = acting_data(play.game, what, data)
    effect = Effect(existing.id if existing else play.new_id(), what, ends, ticks, every, secret, data)
    yield EffectSet(who.id, effect)
    yield from review_exit(play, before)
    return effect


def leave_effect(
    play: Play,
    who: Combatant,
    what: str,
    rounds: int | None = None,
    *,
    change: Mapping[str, int] | None = None,
    harm: str | int | None = None,
    secret: bool = False,
) -> Rule[Effect]:
    """Begins an effect and says so, as the `effect` verb does. With no rounds it lasts until cleared."""
    data = acting_data(play.game, what, {"change": change, "harm": harm})
    lasting = FOR_ROUNDS(count=rounds) if rounds else ""
    yield announcement(play, who, Effect(0, what, secret=secret, data=data), lasting)
    ends = after_rounds(play, rounds) if rounds else None
    return (yield from give_effect(play, who, what, ends, secret=secret, **data))


def announcement(play: Play, who: Combatant, effect: Effect, lasting: Words) -> Said:
    """Players read its figures only on a hero."""
    figures = what_it_does(play.game, play.state, effect.data)
    bracketed = joined("(", figures, ")", by="") if figures else ""
    told = private(bracketed) if figures and not who.is_hero else bracketed
    what = joined(play.game.effect_label(effect), lasting, told, by=" ")
    return Said(BEGINS(who=who, what=what), secret=effect.secret)


def what_it_does(game: Ruleset, state: State, data: Values) -> Words:
    """An effect's or an item's `change` and `harm` in words, or nothing."""
    change, harm = data.get("change"), data.get("harm")
    if not (change or harm):
        return ""
    changes = Changes(game.sheet_fields(state)).show(change) if change else ""
    return joined(changes, EACH_TURN(harm=harm) if harm else "", by=", ")


def acting_data(game: Ruleset, what: str, given: Values) -> Values:
    """An effect's data, with its condition's `change` and `harm` wherever it gives none of its own."""
    data = {key: value for key, value in given.items() if key not in ("change", "harm")}
    condition = game.condition(what)
    if harm := given.get("harm") or (condition and condition.harm):
        data["harm"] = str(harm)
    if change := given.get("change") or (condition and condition.change):
        data["change"] = dict(change)
        if condition:
            label = condition.label
            data |= {"label": label} if isinstance(label, str) else {"phrase": label.key}
    return data


def suffer_harm(play: Play, who: Combatant) -> Rule[None]:
    """What its effects deal as its turn starts. The app rolls, so that passing the turn never waits."""
    for effect in who.effects:
        if "harm" in effect.data and is_in_force(who, effect, "harm") and not play.now(who).out:
            label, harm = play.game.effect_label(effect), parse_dice(effect.data["harm"])
            prompt = _("Harm to {who}", who=who)
            amount, dice = yield from roll_expression(who, harm, prompt, by_app=True)
            working = private(joined("(", str(harm), ": ", dice, ")", by="")) if harm.dice else ""
            yield Said(joined(HARMS(who=who, what=label), working, by=" "), "warning", effect.secret)
            yield from play.game.take_damage(play, play.now(who), max(0, amount))


def end_effect(
    play: Play, who: Combatant, what: str, quietly: bool = False, secret: bool | None = None
) -> Rule[None]:
    """Both the public one and the secret one, unless `secret` says which."""
    while effect := (before := play.now(who)).effect(what, secret):
        yield EffectEnded(who.id, effect.id)
        if not quietly:
            yield Said(EFFECT_ENDS(who=who, what=play.game.effect_label(effect)), secret=effect.secret)
        yield from review_exit(play, before)


def fire_timers(play: Play, is_up: Callable[[Timer], bool]) -> Rule[None]:
    """A timer is gone or moved on once it fires, so nothing can make it fire twice."""
    for who, effect in list(_timed(play.state)):
        if effect not in play.now(who).effects:
            continue
        if effect.ends and is_up(effect.ends):
            yield from end_effect(play, who, effect.what, secret=effect.secret)
            yield from play.game.effect_expired(play, play.now(who), effect)
        elif effect.ticks and is_up(effect.ticks):
            renewed = replace(effect, ticks=_next_tick(play, effect))
            yield EffectSet(who.id, renewed)
            yield from play.game.effect_ticked(play, play.now(who), renewed)


def fire_turn_timers(
    play: Play, edge: Edge, anchors: set[int] | set[None], overdue: bool = False
) -> Rule[None]:
    last = play.state.round - overdue
    return fire_timers(
        play,
        lambda t: isinstance(t, TurnTimer) and t.edge == edge and t.anchor in anchors and t.round <= last,
    )


def move_timers(play: Play, moved: Callable[[TurnTimer], Timer]) -> Rule[None]:
    def move(timer: Timer | None) -> Timer | None:
        return moved(timer) if isinstance(timer, TurnTimer) else timer

    for who, effect in list(_timed(play.state)):
        changed = replace(effect, ends=move(effect.ends), ticks=move(effect.ticks))
        if changed != effect:
            yield EffectSet(who.id, changed)


def run_clock(play: Play, seconds: int) -> Rule[None]:
    yield TimePassed(seconds)
    clock = play.state.clock
    yield from fire_timers(play, lambda timer: isinstance(timer, ClockTimer) and timer.second <= clock)
    yield from play.game.time_passed(play, seconds)


def pass_time(play: Play, seconds: int) -> Rule[None]:
    """Time that goes by without rounds being played, as in a rest. It wears turn timers down too."""
    yield from _tick_within(play, seconds)
    if rounds := seconds // play.game.round_seconds(play.state):
        present = play.state.round if play.state.fighting else 0
        yield from move_timers(play, lambda timer: replace(timer, round=timer.round - rounds))
        yield from fire_timers(play, lambda timer: isinstance(timer, TurnTimer) and timer.round <= present)
    yield from run_clock(play, seconds)


def _tick_within(play: Play, seconds: int) -> Rule[None]:
    """Counts each tick that is about to go by before its effect runs out, and sets the next beyond them."""
    length = play.game.round_seconds(play.state)
    for who, effect in list(_timed(play.state)):
        if not (effect.ticks and effect.every) or effect not in play.now(who).effects:
            continue
        first, place = _moment(play, effect.ticks)
        if first > seconds or (isinstance(effect.ticks, TurnTimer) and seconds < length):
            continue
        last, interval = seconds, effect.every * length
        if effect.ends:
            end, end_place = _moment(play, effect.ends)
            last = min(last, end if place < end_place else end - 1)
        rounds = ((seconds - first) // interval + 1) * effect.every
        renewed = replace(effect, ticks=_put_off(effect.ticks, rounds, length))
        yield EffectSet(who.id, renewed)
        if last >= first:
            yield from play.game.effect_ticked_often(
                play, play.now(who), renewed, (last - first) // interval + 1
            )


def _moment(play: Play, timer: Timer) -> tuple[int, tuple[int, bool]]:
    """The seconds until the timer is up, and its place among others that are up in the same round."""
    state = play.state
    if isinstance(timer, ClockTimer):
        return timer.second - state.clock, (-1, False)
    rounds, is_end = timer.round - (state.round if state.fighting else 0), timer.edge == "end"
    edge_of_round = len(state.order) if is_end else -1
    place = state.order.index(timer.anchor) if timer.anchor in state.order else edge_of_round
    return rounds * play.game.round_seconds(state), (place, is_end)


def _put_off(timer: Timer, rounds: int, round_seconds: int) -> Timer:
    if isinstance(timer, ClockTimer):
        return ClockTimer(timer.second + rounds * round_seconds)
    return replace(timer, round=timer.round + rounds)


def _next_tick(play: Play, effect: Effect) -> Timer:
    if isinstance(effect.ticks, TurnTimer) and play.state.fighting:
        return replace(effect.ticks, round=play.state.round + effect.every)
    return after_seconds(play, effect.every * play.game.round_seconds(play.state))


def _timed(state: State) -> Iterator[tuple[Combatant, Effect]]:
    for who in state.combatants.values():
        for effect in who.effects:
            if effect.ends or effect.ticks:
                yield who, effect
