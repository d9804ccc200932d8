"""The twelve occasions for a courage test, and noticing those that the encounter shows."""

from typing import NamedTuple

from ultenor_tui.core.changes import set_mark
from ultenor_tui.core.debts import owe
from ultenor_tui.core.kinds import Member, OneOf
from ultenor_tui.core.placement import adjacent, base_size, measured_bearing
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.state import Combatant, State, Value, When
from ultenor_tui.core.text import Phrase, Words, joined
from ultenor_tui.systems.ultenor.options import COURAGE_TIMING, FOES_AFTER_FIGHT
from ultenor_tui.systems.ultenor.sheet import DEAD, EXHAUSTED, FATIGUE_LEVELS, WOUND_LEVELS, score


class Trigger(NamedTuple):
    id: str
    label: Words
    at_once: bool
    names: tuple[str, ...] = ()


_ALL = (
    Trigger(
        "outnumbered", Phrase("ultenor.outnumbered", "outnumbered")(), True, ("inferioridade", "surnombre")
    ),
    Trigger("terror", "Terror", True, ("terreur",)),
    Trigger("larger", Phrase("ultenor.larger", "a larger enemy")(), True, ("maior", "colosse")),
    Trigger(
        "spell", Phrase("ultenor.spell", "spell or talent")(), True, ("talent", "magia", "talento", "sort")
    ),
    Trigger("esconjuro", "Esconjuro", True, ("banish",)),
    Trigger("intimidated", "Intimidar", True, ("intimidation",)),
    Trigger("stunned", WOUND_LEVELS[1], False),
    Trigger("wounded", Phrase("ultenor.worse-wound", "a worse wound")(), False, ("ferido", "blessé")),
    Trigger("winded", FATIGUE_LEVELS[1], False),
    Trigger("tired", Phrase("ultenor.worse-fatigue", "worse fatigue")(), False, ("cansado", "fatigué")),
    Trigger("critical", Phrase("ultenor.bad-critical", "a critical of 8+")(), False, ("crítico", "critique")),
    Trigger("trauma", "Trauma Intenso", False),
    Trigger("slaughter", Phrase("ultenor.slaughter", "a brutal death")(), False, ("brutal", "massacre")),
)
TRIGGERS = {trigger.id: trigger for trigger in _ALL}
TRIGGER = OneOf(*(Member(trigger.id, trigger.label, trigger.names) for trigger in _ALL))


def is_spared(who: Combatant, trigger: str) -> bool:
    return bool(who.sheet.get("fearless")) and trigger != "esconjuro"


def tests_after_fight(state: State, who: Combatant) -> bool:
    return who.is_hero or bool(FOES_AFTER_FIGHT.of(state))


def fears(who: Combatant, other: Combatant) -> bool:
    """Whether cowardice keeps it from facing that one. A fear of nobody in particular is a fear of all."""
    return (who.has("fleeing") or who.has("hiding")) and who.marks.get("afraid_of") in (None, other.id)


def frighten(
    play: Play, who: Combatant, trigger: str, source: Combatant | None = None, cause: Words = ""
) -> Rule[None]:
    """Lists a courage test, for the time that its trigger calls for."""
    at_once = TRIGGERS[trigger].at_once or COURAGE_TIMING.of(play.state) == "at-once"
    if is_spared(who, trigger) or not (at_once or tests_after_fight(play.state, who)):
        return
    data = {"trigger": trigger} | ({"source": source.id} if source else {})
    # Esconjuro takes no modifiers, so it cannot share a roll with another cause.
    merges = trigger != "esconjuro"
    when: When = "now" if at_once else "fight"
    yield from owe(play, who, "courage", cause or TRIGGERS[trigger].label, when, merges, **data)


def level_changed(play: Play, who: Combatant, key: str, was: Value) -> Rule[None]:
    level, before = score(who, key), was or 0
    if key == "wounds" and before < level < DEAD:
        yield from frighten(play, who, "stunned" if level == 1 else "wounded", cause=WOUND_LEVELS[level])
    elif key == "fatigue" and before < level < EXHAUSTED:
        yield from frighten(play, who, "winded" if level == 1 else "tired", cause=FATIGUE_LEVELS[level])


def notice(play: Play, before: State) -> Rule[None]:
    state = play.state
    if not state.fighting:
        return
    standing = state.standing()
    heroes, foes = ([who for who in standing if who.side == side] for side in ("heroes", "foes"))
    for own, others in ((heroes, foes), (foes, heroes)):
        seen = [enemy for enemy in others if enemy.visible]
        if own and seen and state.phase == "running":
            yield from _on_meeting(play, before, own, seen)
        if own and seen and (state.phase == "running" or own is heroes):
            yield from _face_to_face(play, own, seen)


def meet_in_melee(play: Play, one: Combatant, other: Combatant) -> Rule[None]:
    """Where the table cannot tell who is face to face, the first melee attack does."""
    small, large = (one, other) if base_size(one) < base_size(other) else (other, one)
    is_larger = base_size(large) > base_size(small) and large.visible and large.opposes(small)
    if is_larger and play.state.fighting and measured_bearing(play.state, one, other) is None:
        yield from _once(play, small, "larger", large)


def forget_frights(play: Play) -> Rule[None]:
    for who in list(play.state.combatants.values()):
        yield from set_mark(play, who, "faced", None)


def _on_meeting(play: Play, before: State, own: list[Combatant], seen: list[Combatant]) -> Rule[None]:
    dreadful = next((enemy for enemy in seen if enemy.sheet.get("terror")), None)
    # Losing companions has a modifier of its own: only enemies who appear make a side outnumbered.
    outnumbered = len(seen) >= 2 * len(own) and any(_is_new(before, enemy) for enemy in seen)
    for who in own if dreadful or outnumbered else ():
        if outnumbered:
            yield from _once(play, who, "outnumbered")
        if dreadful:
            yield from _once(play, who, "terror", dreadful)


def _is_new(before: State, enemy: Combatant) -> bool:
    was = before.combatants.get(enemy.id)
    return before.phase != "running" or was is None or not was.visible or was.side != enemy.side


def _face_to_face(play: Play, own: list[Combatant], seen: list[Combatant]) -> Rule[None]:
    placed = [(who, base_size(who)) for who in own if who.at]
    smallest = min((size for _who, size in placed), default=None)
    for enemy in seen if smallest else ():
        across = base_size(enemy)
        for who, size in placed if smallest and across > smallest else ():
            if across > size and adjacent(play.state, who, enemy):
                yield from _once(play, who, "larger", enemy)


def _once(play: Play, who: Combatant, trigger: str, source: Combatant | None = None) -> Rule[None]:
    """Once a fight, and for a whole group. Each kind of larger enemy is a fright of its own."""
    fright = f"{trigger}:{source.kind}" if source and trigger == "larger" else trigger
    if fright in play.now(who).marks.get("faced", ()):
        return
    members = [member for member in play.state.group_of(who) if not member.out]
    cause = joined(TRIGGERS[trigger].label, " (", source, ")", by="") if source else ""
    for member in members:
        yield from set_mark(play, member, "faced", [*member.marks.get("faced", ()), fright])
        yield from frighten(play, member, trigger, source, cause)
