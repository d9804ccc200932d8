"""The occasions for a courage test, and noticing those that the encounter shows."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ultenor_tui.api.effects import When, owe
from ultenor_tui.api.kinds import Member, OneOf
from ultenor_tui.api.rules import Play, Rule, set_mark
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import adjacent, base_size, measured_bearing
from ultenor_tui.api.words import Phrase, Words, joined
from ultenor_tui.systems.ultenor.rules.conditions import CONDITIONS, Figure
from ultenor_tui.systems.ultenor.sheet.fields import DEAD, EXHAUSTED, FATIGUE_LEVELS, WOUND_LEVELS, Sheet
from ultenor_tui.systems.ultenor.sheet.options import Options


class Trigger(NamedTuple):
    id: str
    label: Words
    at_once: bool
    names: tuple[str, ...] = ()


_ALL = (
    Trigger("outnumbered", Phrase("ultenor.outnumbered", "outnumbered")(), True),
    Trigger("terror", "Terror", True),
    Trigger("larger", Phrase("ultenor.larger", "a larger enemy")(), True),
    Trigger("spell", Phrase("ultenor.spell", "spell or talent")(), True, ("talent",)),
    Trigger("esconjuro", "Esconjuro", True, ("banish",)),
    Trigger("intimidated", "Intimidar", True, ("intimidation",)),
    Trigger("stunned", WOUND_LEVELS[1], False),
    Trigger("wounded", Phrase("ultenor.worse-wound", "a worse wound")(), False),
    Trigger("winded", FATIGUE_LEVELS[1], False),
    Trigger("tired", Phrase("ultenor.worse-fatigue", "worse fatigue")(), False),
    Trigger("critical", Phrase("ultenor.bad-critical", "a critical of 8+")(), False),
    Trigger("trauma", "Trauma Intenso", False),
    Trigger("slaughter", Phrase("ultenor.slaughter", "a brutal death")(), False, ("brutal",)),
    Trigger("leader", Phrase("ultenor.leader-down", "the leader is down")(), True),
)
_ON_MEETING = ("outnumbered", "terror")
TRIGGERS = {trigger.id: trigger for trigger in _ALL}
TRIGGER = OneOf(*(Member(trigger.id, trigger.label, trigger.names) for trigger in _ALL), called="trigger")


def is_spared(who: Combatant, trigger: str) -> bool:
    """Esconjuro would be useless if the undead, who fear nothing else, were spared it."""
    return Sheet(who).fearless and not (trigger == "esconjuro" and Sheet(who).undead)


def tests_after_fight(state: State, who: Combatant) -> bool:
    return who.is_hero or Options(state).foes_after_fight


def is_after_fight(state: State, triggers: list[str]) -> bool:
    """Whether a test with these causes follows a fight, which may have been the last encounter's."""
    is_carried_over = bool(triggers) and not any(TRIGGERS[trigger].at_once for trigger in triggers)
    return state.phase == "ended" or (state.phase == "setup" and is_carried_over)


def fears(who: Combatant, other: Combatant) -> bool:
    """Whether cowardice keeps it from facing that one. A fear of nobody in particular is a fear of all."""
    return CONDITIONS.holds(who, Figure.AFRAID) and who.marks.get("afraid_of") in (None, other.id)


def frighten(
    play: Play, whom: list[Combatant], trigger: str, source: Combatant | None = None, cause: Words = ""
) -> Rule[None]:
    """Lists a courage test for each, and one for each group, at the time that its trigger calls for."""
    state, kind = play.state, TRIGGERS[trigger]
    when: When = "now" if kind.at_once or Options(state).courage_timing == "at-once" else "fight"
    data = {"trigger": trigger} | ({"source": source.id} if source else {})
    # The causes for after the fight share one roll, as do numbers and Terror. Any other has its own.
    shared_with = not kind.at_once or ("meeting" if trigger in _ON_MEETING else f"fright {play.new_id()}")
    for who in with_their_groups(state, whom) if kind.at_once else whom:
        if not is_spared(who, trigger) and (when == "now" or tests_after_fight(state, who)):
            yield from owe(play, who, "courage", cause or kind.label, when, shared_with, **data)


def with_their_groups(state: State, whom: list[Combatant]) -> list[Combatant]:
    members = (each for who in whom for each in state.group_of(who) if not each.out or each.id == who.id)
    return list({member.id: member for member in members}.values())


def has_company(who: Combatant, band: Iterable[Combatant]) -> bool:
    """Whether a line about it may speak of its group without giving away the hidden."""
    return any(each.id != who.id and (each.visible or not who.visible) for each in band)


def wounds_changed(play: Play, who: Combatant, was: int) -> Rule[None]:
    if was < (level := Sheet(who).wounds) < DEAD:
        yield from frighten(play, [who], "stunned" if level == 1 else "wounded", cause=WOUND_LEVELS[level])


def fatigue_changed(play: Play, who: Combatant, was: int) -> Rule[None]:
    if was < (level := Sheet(who).fatigue) < EXHAUSTED:
        yield from frighten(play, [who], "winded" if level == 1 else "tired", cause=FATIGUE_LEVELS[level])


def notice(play: Play, before: State) -> Rule[None]:
    state, terror = play.state, Sheet.terror
    yield from _mourn_leaders(play, before)
    for own, seen in _sides(state):
        news = (_is_new(before, enemy) for enemy in seen)
        if _is_outnumbered(state, own, seen) and (Options(state).losses_outnumber or any(news)):
            yield from _once(play, own, "outnumbered")
        if state.phase == "running" and (dreadful := next(filter(terror.on, seen), None)):
            yield from _once(play, own, "terror", dreadful)
        if state.phase == "running" or own[0].is_hero:
            yield from _face_to_face(play, own, seen)


def count_heads(play: Play) -> Rule[None]:
    """At a charge, each side sees how the numbers now stand."""
    for own, seen in _sides(play.state):
        if _is_outnumbered(play.state, own, seen):
            yield from _once(play, own, "outnumbered")


def meet_in_melee(play: Play, one: Combatant, other: Combatant) -> Rule[None]:
    """Where the table cannot tell who is face to face, the first melee attack does."""
    difference = base_size(other) - base_size(one)
    small, large = (one, other) if difference > 0 else (other, one)
    is_larger = difference and large.visible and large.opposes(small)
    if is_larger and play.state.fighting and measured_bearing(play.state, one, other) is None:
        yield from _once(play, [small], "larger", large)


def forget_frights(play: Play) -> Rule[None]:
    for who in list(play.state.combatants.values()):
        yield from set_mark(play, who, "faced", None)


def _mourn_leaders(play: Play, before: State) -> Rule[None]:
    state = play.state
    for who in state.combatants.values() if state.fighting else ():
        if who.out and (was := before.combatants.get(who.id)) and not was.out and Sheet.leader.on(who):
            followers = [each for each in state.companions(who) if not each.out]
            cause = joined(TRIGGERS["leader"].label, " (", who, ")", by="")
            yield from frighten(play, followers, "leader", cause=cause)


def _sides(state: State) -> Iterator[tuple[list[Combatant], list[Combatant]]]:
    """Each side that is in the fight, with the enemies that it can see."""
    standing = state.standing() if state.fighting else []
    heroes, foes = ([who for who in standing if who.side == side] for side in ("heroes", "foes"))
    for own, others in ((heroes, foes), (foes, heroes)):
        if own and (seen := [enemy for enemy in others if enemy.visible]):
            yield own, seen


def _is_outnumbered(state: State, own: list[Combatant], seen: list[Combatant]) -> bool:
    return state.phase == "running" and len(seen) >= 2 * len(own)


def _is_new(before: State, enemy: Combatant) -> bool:
    was = before.combatants.get(enemy.id)
    was_there = was and was.visible and not was.out and was.side == enemy.side
    return before.phase != "running" or not was_there


def _face_to_face(play: Play, own: list[Combatant], seen: list[Combatant]) -> Rule[None]:
    if not (placed := [(who, base_size(who)) for who in own if who.at]):
        return
    smallest = min(size for _who, size in placed)
    for enemy in seen:
        across = base_size(enemy)
        for who, size in placed if across > smallest else ():
            if across > size and adjacent(play.state, who, enemy):
                yield from _once(play, [who], "larger", enemy)


def _once(play: Play, whom: list[Combatant], trigger: str, source: Combatant | None = None) -> Rule[None]:
    """Once a fight for each, and for a whole group."""
    for who in whom:
        # Older saves add the kind of enemy, as in "larger:Ogro".
        if any(fright.partition(":")[0] == trigger for fright in play.now(who).marks.get("faced", ())):
            continue
        for member in with_their_groups(play.state, [who]):
            yield from set_mark(play, member, "faced", [*member.marks.get("faced", ()), trigger])
        cause = joined(TRIGGERS[trigger].label, " (", source, ")", by="") if source else ""
        yield from frighten(play, [who], trigger, source, cause)
