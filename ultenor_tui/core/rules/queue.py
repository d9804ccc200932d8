"""Who stands where in the order. It is sorted once and only inserted into, so the narrator's changes last."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeAlias

from ultenor_tui.core.rules.changes import set_own
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.state.events import Queued
from ultenor_tui.core.state.state import Combatant, State

_Rank: TypeAlias = Callable[[int], tuple[Any, int]]


def fill_queue(play: Play) -> Rule[None]:
    """Gives initiative and a place, in the order added, to all who should have one and do not."""
    newcomers = _newcomers(play)
    if not newcomers:
        return
    order, passed = list(play.state.order), set(play.state.passed)
    rank = _ranking(play)
    for who in newcomers:
        yield from _give_initiative(play, who)
        place = _place_for(play.state, order, play.now(who), rank)
        mate = next((mate.id for mate in play.state.group_of(who) if mate.id in order), None)
        is_too_late = place < _reached(order, passed) if mate is None else mate in passed
        if is_too_late:
            passed.add(who.id)
        order.insert(place, who.id)
    yield _queued(order, passed)


def requeue(play: Play, who: Combatant, *others: Combatant) -> Rule[None]:
    """Moves each, with its group, to where its initiative now puts it. Nobody gains or loses a turn."""
    state, rank = play.state, _ranking(play)
    leaders = {
        -each.id if each.group is None else each.group: play.now(each) for each in (who, *others)
    }.values()
    blocks = [(each, block) for each in leaders if (block := _block(state, each))]
    moved = {id_ for _who, block in blocks for id_ in block}
    order = [id_ for id_ in state.order if id_ not in moved]
    for leader, block in blocks:
        place = _place_for(state, order, leader, rank)
        order[place:place] = block
    if blocks:
        yield _queued(order, state.passed)


def put_before(play: Play, who: Combatant, other: Combatant) -> Rule[None]:
    block = _block(play.state, who)
    order = [id_ for id_ in play.state.order if id_ not in block]
    place = order.index(_block(play.state, other)[0])
    yield _queued([*order[:place], *block, *order[place:]], play.state.passed)


def queue_after(play: Play, who: Combatant, other: Combatant) -> Rule[None]:
    """Gives a newcomer the place after that one's. It acts this round, unless that one's turn is over."""
    state = play.state
    place = state.order.index(_block(state, other)[-1]) + 1
    is_too_late = other.id in state.passed and not state.has_turn(other)
    passed = state.passed | {who.id} if is_too_late else state.passed
    yield _queued([*state.order[:place], who.id, *state.order[place:]], passed)


def regroup(play: Play, members: list[Combatant], number: int | None) -> Rule[None]:
    """Puts them in that group, or in none. Whoever thereby leaves the present turn has their own to come."""
    sharers = [who for who in play.state.combatants.values() if play.state.has_turn(who)]
    former = {who.group for who in members} - {None}
    for who in members:
        yield from set_own(play, who, "group", number)
    if number is not None:
        yield from _gather(play, play.now(members[0]))
    remaining = {who.group: who for who in reversed(play.state.combatants.values()) if who.group in former}
    for who in remaining.values():
        yield from _gather(play, who)
    state = play.state
    apart = {who.id for who in sharers if not state.has_turn(play.now(who))}
    owed_a_turn = {mate.id for id_ in apart for mate in state.group_of(state.combatants[id_])}
    if owed_a_turn:
        yield _queued(state.order, state.passed - owed_a_turn)


def wind_to(play: Play, who: Combatant) -> Rule[None]:
    """Makes it the next whose place comes up."""
    order = play.state.order
    yield _queued(order, order[: order.index(_block(play.state, who)[0])])


def clear_queue(play: Play) -> Rule[None]:
    yield Queued(())
    for who in list(play.state.combatants.values()):
        yield from set_own(play, who, "initiative", None)
        yield from set_own(play, who, "delay", "")


def _newcomers(play: Play) -> list[Combatant]:
    state, queued = play.state, set(play.state.order)
    if not state.fighting:
        return []
    return [who for who in state.standing() if who.id not in queued and play.game.takes_turns(state, who)]


def _gather(play: Play, first: Combatant) -> Rule[None]:
    """Brings its group together at its place."""
    state, block = play.state, _block(play.state, first)
    if not block:
        return
    anchor = first.id if first.id in block else block[0]
    others = [id_ for id_ in state.order if id_ == anchor or id_ not in block]
    place = others.index(anchor)
    has_gone = anchor in state.passed or state.active in block
    passed = state.passed.union(block) if has_gone else state.passed.difference(block)
    yield _queued([*others[:place], *block, *others[place + 1 :]], passed)


def _give_initiative(play: Play, who: Combatant) -> Rule[None]:
    shared = [mate.initiative for mate in play.state.group_of(who) if mate.initiative is not None]
    initiative = shared[0] if shared else (yield from play.game.roll_initiative(play, play.now(who)))
    yield from set_own(play, who, "initiative", initiative)


def _ranking(play: Play) -> _Rank:
    """By id. A game's rank is costly and each is compared with all, so it is worked out once."""
    return cache(lambda id_: (play.game.initiative_rank(play.state, play.state.combatants[id_]), -id_))


def _place_for(state: State, order: list[int], who: Combatant, rank: _Rank) -> int:
    queued = [state.combatants[id_] for id_ in order]
    if who.group is not None and (mates := [i for i, other in enumerate(queued) if other.group == who.group]):
        return mates[-1] + 1
    for place, other in enumerate(queued):
        inside_group = place and other.group is not None and queued[place - 1].group == other.group
        if not inside_group and rank(other.id) < rank(who.id):
            return place
    return len(order)


def _reached(order: list[int], passed: set[int]) -> int:
    return next((place for place, id_ in enumerate(order) if id_ not in passed), len(order))


def _block(state: State, who: Combatant) -> list[int]:
    members = {member.id for member in state.group_of(who)}
    return [id_ for id_ in state.order if id_ in members]


def _queued(order: Iterable[int], passed: Iterable[int]) -> Queued:
    return Queued(tuple(order), tuple(sorted(passed)))
