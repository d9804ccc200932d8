"""The passing of turns and rounds. A turn belongs to a combatant or its group, never to an index."""

from msgspec.structs import replace

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.changes import set_own
from ultenor_tui.core.rules.effects import (
    end_effect,
    fire_timers,
    fire_turn_timers,
    move_timers,
    run_clock,
    suffer_harm,
)
from ultenor_tui.core.rules.owed_tests import bring_forward
from ultenor_tui.core.rules.powers.supplies import recharge, refill_all
from ultenor_tui.core.rules.queue import clear_queue, fill_queue
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.timing.reminders import remind_of_round, remind_of_turn
from ultenor_tui.core.rules.timing.surprise import forget_the_unaware, take_by_surprise
from ultenor_tui.core.state.events import EncounterSet, Left, RoundBegan, Said, TurnBegan
from ultenor_tui.core.state.state import ClockTimer, Combatant, Phase, State, Timer, TurnTimer
from ultenor_tui.core.text.words import Phrase, _

ROUND = Phrase("round", "Round {round}")
TURN = Phrase("turn", "Turn: {who}")
GROUP_TURN = Phrase("turn.group", "Turn: {who} and its group")
SKIPPED = Phrase("turn.skipped", "{who} loses the turn: {why}")
FIGHT_ENDS = Phrase("fight.ends", "The fight is over")
# Everyone may be asleep for hours. `next` then goes on by stages, so that it always answers at once.
MOST_IDLE_ROUNDS = 10


def start_fight(play: Play, phase: Phase = "running") -> Rule[None]:
    yield from prepare_fight(play, phase)
    yield from open_fight(play)


def prepare_fight(play: Play, phase: Phase = "running") -> Rule[None]:
    """The first half of `start_fight`, for a game that has tests to call before initiative."""
    if play.state.fighting:
        raise Refusal(_("The fight has already begun."))
    if not play.state.standing():
        raise Refusal(_("There is nobody to fight. Add someone first."))
    yield from bring_forward(play)
    yield EncounterSet("phase", phase)
    yield RoundBegan(1)


def open_fight(play: Play) -> Rule[None]:
    yield from take_by_surprise(play, play.args.get("surprised") or ())
    yield from fill_queue(play)
    yield from _open_round(play)
    yield from advance(play)


def end_fight(play: Play) -> Rule[None]:
    require_fight(play)
    state, length = play.state, play.game.round_seconds(play.state)
    yield Said(FIGHT_ENDS(), "round")
    yield from play.game.fight_ended(play)
    yield from refill_all(play, "fight")
    yield from move_timers(play, lambda timer: ClockTimer(state.clock + (timer.round - state.round) * length))
    yield EncounterSet("phase", "ended")
    yield TurnBegan(None)
    yield from clear_queue(play)
    yield from forget_the_unaware(play)
    for who in state.combatants.values():
        yield from set_own(play, who, "actions", {})
        for effect in play.now(who).effects:
            if (condition := play.game.condition(effect.what)) and not condition.lasting:
                yield from end_effect(play, who, effect.what, quietly=True)
    yield from run_clock(play, length)


def require_fight(play: Play) -> None:
    if not play.state.fighting:
        raise Refusal(_("No fight is running. Type “start” to begin one."))


def anyone_will_act(play: Play) -> bool:
    """Whether someone in the queue can act, now or once their timers have run out."""
    queued = (play.state.combatants[id_] for id_ in play.state.order)
    return any(not who.out and all(each.ends for each in play.game.hindrances(who)) for who in queued)


def end_turn(play: Play) -> Rule[None]:
    if current := play.state.current:
        yield from _close(play, play.state.group_of(current))


def advance(play: Play) -> Rule[None]:
    """Gives the turn to the next who can take it, turning the round if need be."""
    last_round = play.state.round + MOST_IDLE_ROUNDS
    while anyone_will_act(play):
        if upcoming := _upcoming(play.state):
            if (yield from begin_turn(play, upcoming)):
                return
        elif play.state.round < last_round:
            yield from _turn_round(play)
        else:
            break
    if play.state.active is not None:
        yield TurnBegan(None)


def begin_turn(play: Play, who: Combatant, regardless: bool = False) -> Rule[bool]:
    """Its place comes up. Says whether it, or one of its group, takes the turn."""
    group = play.state.group_of(who)
    fresh = [member for member in group if member.id not in play.state.begun]
    yield from fire_turn_timers(play, "end", {member.id for member in fresh}, overdue=True)
    yield from fire_turn_timers(play, "start", {member.id for member in fresh})
    able = [member for member in map(play.now, group) if play.game.can_act(member)]
    lead = who if regardless else next(iter(able), None)
    yield TurnBegan(lead.id if lead else None, tuple(member.id for member in group))
    for member in group:
        yield from set_own(play, member, "delay", "")
    yield from _announce(play, lead, [who] if regardless else able, group)
    yield from remind_of_turn(play, fresh)
    for member in fresh:
        yield from suffer_harm(play, play.now(member))
        if not play.now(member).out:
            yield from recharge(play, play.now(member))
            yield from play.game.turn_began(play, play.now(member))
    if lead and not regardless and play.now(lead).out:
        lead = next((member for member in map(play.now, able) if not member.out), None)
        yield TurnBegan(lead.id if lead else None)
    if lead is None:
        yield from _close(play, group)
    return lead is not None


def withdraw(play: Play, whom: list[Combatant]) -> Rule[None]:
    """Takes combatants out of the encounter. Their timers stay at their place in the order."""
    current = play.state.current
    for who in whom:
        yield from _hand_on_timers(play, who)
        yield Left(who.id)
    if current and play.state.active is None:
        mates = [who for who in play.state.standing() if who.group is not None and who.group == current.group]
        if mates:
            yield TurnBegan(mates[0].id)
        else:
            yield from advance(play)


def _upcoming(state: State) -> Combatant | None:
    queued = [state.combatants[id_] for id_ in state.order]
    ready = [who for who in queued if who.delay == "ready"]
    return next(iter(ready or [who for who in queued if who.id not in state.passed]), None)


def _announce(
    play: Play, lead: Combatant | None, able: list[Combatant], group: list[Combatant]
) -> Rule[None]:
    seen = [member for member in able if member.visible] or able
    if len(seen) > 1:
        yield Said(GROUP_TURN(who=seen[0]), "turn")
    elif lead:
        yield Said(TURN(who=seen[0] if seen else lead), "turn")
    elif standing := [member for member in map(play.now, group) if not member.out]:
        why = min(play.game.hindrances(standing[0]), key=lambda effect: effect.secret)
        yield Said(SKIPPED(who=standing[0], why=play.game.effect_label(why)), secret=why.secret)


def _close(play: Play, group: list[Combatant]) -> Rule[None]:
    for member in group:
        if not play.now(member).out:
            yield from play.game.turn_ended(play, play.now(member))
    yield from fire_turn_timers(play, "end", {member.id for member in group})


def _turn_round(play: Play) -> Rule[None]:
    state = play.state
    waiting = {who.id for who in state.combatants.values() if who.delay}

    def left_behind(timer: Timer) -> bool:
        return isinstance(timer, TurnTimer) and timer.round <= state.round and timer.anchor not in waiting

    yield from fire_timers(play, left_behind)
    yield from play.game.round_ended(play)
    yield RoundBegan(state.round + 1)
    yield from refill_all(play, "round")
    yield from _open_round(play, play.game.round_seconds(play.state))


def _open_round(play: Play, seconds: int = 0) -> Rule[None]:
    yield Said(ROUND(round=play.state.round), "round")
    if seconds:
        yield from run_clock(play, seconds)
    yield from fire_turn_timers(play, "start", {None})
    yield from remind_of_round(play)
    yield from play.game.round_began(play)


def _hand_on_timers(play: Play, who: Combatant) -> Rule[None]:
    order = play.state.order
    mate = next((member.id for member in play.state.group_of(who) if member.id != who.id), None)
    follower = order[order.index(who.id) + 1] if who.id in order[:-1] else None

    def handed_on(timer: TurnTimer) -> Timer:
        if timer.anchor != who.id:
            return timer
        if mate is not None:
            return replace(timer, anchor=mate)
        return TurnTimer(timer.round, "end" if follower is None else "start", follower)

    return move_timers(play, handed_on)
