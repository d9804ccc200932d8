"""Initiative, and the stealthy approach in which only the heroes have it."""

from ultenor_tui.api.dice import roll, shown
from ultenor_tui.api.rules import (
    EncounterSet,
    Play,
    Queued,
    Refusal,
    Rule,
    Said,
    advance,
    fill_queue,
    open_fight,
    prepare_fight,
    set_mark,
    set_own,
)
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import START, Param, Verb
from ultenor_tui.api.words import Phrase, _, joined, told_of
from ultenor_tui.systems.ultenor.rules.courage_triggers import has_company
from ultenor_tui.systems.ultenor.rules.cowardice import calm, is_shaken
from ultenor_tui.systems.ultenor.sheet.sheet import score
from ultenor_tui.systems.ultenor.sheet.traits import ATTRIBUTES, TRAITS, one_of

INITIATIVE = Phrase("ultenor.initiative", "{who} has initiative {total}")
GROUP_INITIATIVE = Phrase("ultenor.group-initiative", "The group of {who} has initiative {total}")
SNEAKING = Phrase("ultenor.sneaking", "The heroes approach unseen")
DISCOVERED = Phrase("ultenor.discovered", "The heroes are discovered!")
NOTICED = Phrase("ultenor.noticed", "That may have given the heroes away")
AFRESH = Phrase("ultenor.afresh", "Everyone rolls initiative afresh")


def roll_initiative(play: Play, who: Combatant) -> Rule[int]:
    trait = TRAITS[who.sheet.get("initiative_with") or play.state.marks.get("initiative_with") or "agilidade"]
    dice = yield from roll(who, 2, 6, _("Initiative of {who}", who=who))
    total = (dice.total or 0) + score(who, trait.id)
    working = f"({shown(dice)} + {score(who, trait.id)} {trait.label})"
    news = GROUP_INITIATIVE if has_company(who, play.state.group_of(who)) else INITIATIVE
    yield Said(joined(news(who=who, total=total), told_of(who, working), by=" "))
    return total


def start(play: Play) -> Rule[None]:
    return _begin(play, play.args["stealth"])


def sneak(play: Play) -> Rule[None]:
    return _begin(play, stealth=True)


def _begin(play: Play, stealth: bool) -> Rule[None]:
    was_over = play.state.phase == "ended"
    if stealth and not any(who.is_hero for who in play.state.standing()):
        raise Refusal(_("A stealthy approach needs a hero. Add one with side=heroes."))
    for who in play.state.standing():
        # Fear that struck once the last fight was over does not reach into this one.
        if was_over or any(map(is_shaken, who.effects)):
            yield from calm(play, who)
    yield from prepare_fight(play, "stealth" if stealth else "running")
    yield from set_mark(play, None, "initiative_with", play.args["with"])
    if stealth:
        yield Said(SNEAKING(), "round")
    yield from open_fight(play)


def discovered(play: Play) -> Rule[None]:
    state = play.state
    if state.phase != "stealth":
        raise Refusal(_("Nobody is sneaking. “start stealth” begins a stealthy approach."))
    yield Said(DISCOVERED(), "round")
    yield EncounterSet("phase", "running")
    if _round_has_just_turned(state):
        yield Said(AFRESH())
        yield Queued(())
        for id_ in state.order:
            yield from set_own(play, state.combatants[id_], "initiative", None)
            yield from set_own(play, state.combatants[id_], "delay", "")
        yield from fill_queue(play)
        yield from advance(play)


def risk_discovery(play: Play, who: Combatant) -> Rule[None]:
    if play.state.phase == "stealth" and who.is_hero:
        yield Said(NOTICED(), "warning", secret=True, offer="discovered")


def _round_has_just_turned(state: State) -> bool:
    has_acted = any(who.actions for who in state.combatants.values())
    gone = (state.combatants[id_] for id_ in state.order if id_ in state.passed)
    return state.round > 1 and not has_acted and all(who.out or state.has_turn(who) for who in gone)


_WITH = Param("with", one_of(*ATTRIBUTES), "pair", _("ATTRIBUTE"))
VERBS = (
    START.played_by(start, Param("stealth", form="flag"), _WITH, example="start stealth"),
    Verb("stealth", _("Start in stealth, with only the heroes acting"), sneak, (_WITH,)),
    Verb(
        "discovered",
        _("End the stealthy approach: the others roll initiative"),
        discovered,
        names=("alarm",),
        key="Y",
    ),
)
