"""Initiative, and the stealthy approach in which only the heroes have it."""

from ultenor_tui.api.dice import roll, shown
from ultenor_tui.api.effects import terms_of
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
    take_by_surprise,
)
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import START, Arguments, Verb, flag, pair
from ultenor_tui.api.words import Phrase, Words, _, joined, private, told_of
from ultenor_tui.systems.ultenor.rules.courage_triggers import has_company
from ultenor_tui.systems.ultenor.rules.cowardice import calm, is_shaken
from ultenor_tui.systems.ultenor.sheet.fields import Sheet
from ultenor_tui.systems.ultenor.sheet.traits import ATTRIBUTES, PRIMARY, one_of

INITIATIVE = Phrase("ultenor.initiative", "{who} has initiative {total}")
GROUP_INITIATIVE = Phrase("ultenor.group-initiative", "The group of {who} has initiative {total}")
SNEAKING = Phrase("ultenor.sneaking", "The heroes approach unseen")
DISCOVERED = Phrase("ultenor.discovered", "The heroes are discovered!")
NOTICED = Phrase("ultenor.noticed", "That may have given the heroes away")
AFRESH = Phrase("ultenor.afresh", "Everyone rolls initiative afresh")


class InitiativeArgs(Arguments):
    with_ = pair(one_of(*PRIMARY), _("ATTRIBUTE"))


class StartArgs(Arguments):
    stealth = flag()
    with_ = InitiativeArgs.with_


def roll_initiative(play: Play, who: Combatant) -> Rule[int]:
    chosen = Sheet(who).initiative_with or play.state.marks.get("initiative_with")
    attribute = ATTRIBUTES[chosen] if chosen else Sheet.agilidade
    dice = yield from roll(who, 2, 6, _("Initiative of {who}", who=who))
    total = (dice.total or 0) + attribute.on(who)
    own, *changes = terms_of(who, attribute.on, attribute.label)
    spelled = (
        joined("+" if each.value > 0 else "−", abs(each.value), each.label, by=" ") for each in changes
    )
    working: Words = f"({shown(dice)} + {attribute.on(who)} {attribute.label})"
    if changes:
        working = joined(joined(f"({shown(dice)} + {own.value} {own.label}", *spelled, by=" "), ")", by="")
        working = private(working) if any(each.secret for each in changes) else working
    news = GROUP_INITIATIVE if has_company(who, play.state.group_of(who)) else INITIATIVE
    yield Said(joined(news(who=who, total=total), told_of(who, working), by=" "))
    return total


def start(play: Play[StartArgs]) -> Rule[None]:
    return _begin(play, play.args.stealth, play.args.with_)


def sneak(play: Play[InitiativeArgs]) -> Rule[None]:
    return _begin(play, True, play.args.with_)


def _begin(play: Play, stealth: bool, attribute: str | None) -> Rule[None]:
    was_over = play.state.phase == "ended"
    if stealth and not any(who.is_hero for who in play.state.standing()):
        raise Refusal(_("A stealthy approach needs a hero. Add one with side=heroes."))
    for who in play.state.standing():
        # Fear that struck once the last fight was over does not reach into this one.
        if was_over or any(map(is_shaken, who.effects)):
            yield from calm(play, who)
    yield from prepare_fight(play, "stealth" if stealth else "running")
    yield from set_mark(play, None, "initiative_with", attribute)
    if stealth:
        yield Said(SNEAKING(), "round")
    yield from open_fight(play)


def discovered(play: Play) -> Rule[None]:
    state = play.state
    if state.phase != "stealth":
        raise Refusal(_("Nobody is sneaking. “start stealth” begins a stealthy approach."))
    yield Said(DISCOVERED(), "round")
    yield EncounterSet("phase", "running")
    yield from take_by_surprise(play, ())  # Those whom `start stealth` named.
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


VERBS = (
    START.played_by(start, example="start stealth"),
    Verb("stealth", _("Start in stealth, with only the heroes acting"), sneak),
    Verb(
        "discovered",
        _("End the stealthy approach: the others roll initiative"),
        discovered,
        names=("alarm",),
        key="Y",
        label=_("alarm"),
    ),
)
