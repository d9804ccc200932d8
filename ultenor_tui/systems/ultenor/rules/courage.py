"""The courage test: Fibra, with the chapter's nine modifiers."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from ultenor_tui.api.dice import Odds, Term
from ultenor_tui.api.effects import Condition, OwedRoll, OwedTest, owed_rolls, settle
from ultenor_tui.api.kinds import Member, OneOf, Several, Who, Whole
from ultenor_tui.api.rules import Play, Rule, Said, set_mark
from ultenor_tui.api.state import Combatant, Index, State
from ultenor_tui.api.table import adjacent
from ultenor_tui.api.verbs import StandingArgs, Verb, flag, pair, word
from ultenor_tui.api.words import Phrase, Words, _, joined, private
from ultenor_tui.systems.ultenor.rules.conditions import CONDITIONS, Figure
from ultenor_tui.systems.ultenor.rules.courage_triggers import (
    TRIGGER,
    TRIGGERS,
    frighten,
    has_company,
    is_after_fight,
    is_spared,
    with_their_groups,
)
from ultenor_tui.systems.ultenor.rules.cowardice import WayArgs, give_way
from ultenor_tui.systems.ultenor.rules.rolls.checks import Check, check, plain_save_terms
from ultenor_tui.systems.ultenor.rules.rolls.difficulty import CircumstanceArgs, narrator_terms
from ultenor_tui.systems.ultenor.rules.turn import OpportunityArgs
from ultenor_tui.systems.ultenor.sheet.fields import DEAD, Sheet
from ultenor_tui.systems.ultenor.sheet.sheet import exit_for

MOURNING_SECONDS = 3600
TESTS_COURAGE = Phrase("ultenor.courage", "{who} tests courage")
GROUP_TESTS = Phrase("ultenor.group-courage", "{who} tests courage for the group")
VERDICTS = (Phrase("ultenor.breaks", "loses heart")(), Phrase("ultenor.holds", "stands firm")())
SPARED = Phrase("ultenor.spared", "{who} knows no fear")
WILL_TEST = Phrase("ultenor.will-test", "Courage is called for, of {who}: {causes}")


class Modifier(NamedTuple):
    id: str
    label: Words
    value: int
    """Added to the roll, once for each time that it is found."""
    found: Callable[[State, list[Combatant]], int]


def note_deaths(play: Play, before: State) -> Rule[None]:
    """An older save does not tell when its dead fell, so their hour starts with its next command."""
    for who in play.state.combatants.values():
        was = before.combatants.get(who.id)
        is_unchanged = was and was.sheet is who.sheet and not who.out
        if is_unchanged or (Sheet(who).wounds >= DEAD) == ("died_at" in who.marks):
            continue
        since = before.clock if was and Sheet(was).wounds >= DEAD else play.state.clock
        yield from set_mark(play, who, "died_at", None if "died_at" in who.marks else since)


def _is_long_dead(state: State, who: Combatant) -> bool:
    return "died_at" in who.marks and bool(state.clock - who.marks["died_at"] >= MOURNING_SECONDS)


def _under(condition: Condition) -> Modifier:
    value = condition.modifiers[Figure.COURAGE]
    return Modifier(
        condition.id, condition.label, value, lambda state, band: any(who.has(condition.id) for who in band)
    )


def _bearing_on_allies(who: Combatant) -> dict[Hashable, Combatant]:
    sheet, has_fallen = Sheet(who), bool(exit_for(who))
    facts = {
        "healer": sheet.healer and not who.out,
        "rallying": CONDITIONS.holds(who, Figure.RALLIES) and not who.out,
        "hurt": sheet.wounds,
        "screaming": CONDITIONS.holds(who, Figure.UNNERVES) and not has_fallen,
        "fallen": has_fallen,
    }
    return {(who.side, fact): who for fact, holds in facts.items() if holds}


_ALLIES = Index(_bearing_on_allies)


def _allies(state: State, band: list[Combatant], fact: str) -> list[Combatant]:
    return [who for who in _ALLIES.under(state, (band[0].side, fact)) if not _is_long_dead(state, who)]


def _beside_healer(state: State, band: list[Combatant]) -> int:
    healers = _allies(state, band, "healer")
    return any(who.id != healer.id and adjacent(state, who, healer) for healer in healers for who in band)


def _rallied(state: State, band: list[Combatant]) -> int:
    return bool(_allies(state, band, "rallying"))


def _unhurt(state: State, band: list[Combatant]) -> int:
    return band[0].is_hero and not _allies(state, band, "hurt")


def _screaming(state: State, band: list[Combatant]) -> int:
    return sum(who.id != band[0].id for who in _allies(state, band, "screaming"))


def _fallen(state: State, band: list[Combatant]) -> int:
    return sum(who.id != band[0].id for who in _allies(state, band, "fallen"))


_CONDITIONS = {each.id: _under(each) for each in CONDITIONS if Figure.COURAGE in each.modifiers}
# In the chapter's order, which puts two of the conditions among the rest.
MODIFIERS = (
    _CONDITIONS.pop("protected"),
    Modifier("healer", Phrase("ultenor.healer", "by a healer")(), 1, _beside_healer),
    Modifier("rallied", CONDITIONS.label("rallied"), 1, _rallied),
    Modifier("unhurt", Phrase("ultenor.unhurt", "all unhurt")(), 1, _unhurt),
    _CONDITIONS.pop("heartened"),
    Modifier(
        "screaming", Phrase("ultenor.screams", "ally screaming", tells=("screaming",))(), -1, _screaming
    ),
    Modifier("fallen", Phrase("ultenor.fallen", "ally down")(), -2, _fallen),
    *_CONDITIONS.values(),
)
_SWITCHES = Several(OneOf(*(Member(modifier.id, modifier.label) for modifier in MODIFIERS)))


class _FrightArgs(StandingArgs):
    why = word(Several(TRIGGER), _("CAUSE"), default=None, narrator_only=True)
    from_ = pair(Who(), _("NAME"), narrator_only=True)
    choose = WayArgs.choose
    on = pair(_SWITCHES, _("MODIFIERS"), narrator_only=True)
    off = pair(_SWITCHES, _("MODIFIERS"), narrator_only=True)
    owe = flag(narrator_only=True)
    only = pair(Whole(1, 10**9), "ID", label=_("Number of the test"))


class CourageArgs(_FrightArgs, CircumstanceArgs, OpportunityArgs):
    """A failure may put someone to flight, and so offer an attack of opportunity."""


def band_of(state: State, who: Combatant, triggers: Iterable[str]) -> list[Combatant]:
    """Those who stand or break together, the one with the best Fibra first. Empty if none knows fear."""
    trigger = "esconjuro" if "esconjuro" in triggers else ""
    afraid = [each for each in with_their_groups(state, [who]) if not is_spared(each, trigger)]
    return sorted(afraid, key=lambda each: (-Sheet(each).fibra, not each.visible))


def times(state: State, band: list[Combatant], modifier: Modifier, args: CourageArgs) -> int:
    if modifier.id in (args.off or ()):
        return 0
    return max(int(modifier.found(state, band)), (args.on or []).count(modifier.id))


def courage_check(
    state: State, band: list[Combatant], triggers: list[str], causes: list[Words], args: CourageArgs
) -> Check:
    who = band[0]
    terms = plain_save_terms(state, who, Sheet.fibra)
    for modifier in () if "esconjuro" in triggers else MODIFIERS:
        terms.append(Term(-modifier.value * times(state, band, modifier, args), modifier.label))
    title = (GROUP_TESTS if has_company(who, band) else TESTS_COURAGE)(who=who)
    if causes:
        why = joined("(", joined(*causes, by=", "), ")", by="")
        title = joined(title, why if who.is_hero else private(why), by=" ")
    return check(who, title, [*terms, *narrator_terms(args)])


def triggers_of(owed: OwedRoll) -> list[str]:
    return list(dict.fromkeys(entry.data["trigger"] for entry in owed.entries if "trigger" in entry.data))


def owed_by(state: State, who: Combatant) -> list[OwedRoll]:
    return [owed for owed in owed_rolls(state, who) if owed.test == "courage"]


def courage(play: Play[CourageArgs]) -> Rule[None]:
    why, only = play.args.why or [], play.args.only
    leaders = {("group", who.group) if who.group is not None else who.id: who for who in play.args.who}
    if play.args.owe:
        yield from _call_for(play, play.args.who, why or ["spell"])
        return
    for who in leaders.values():
        # The test that is due is the one meant, unless the narrator names another cause.
        owed = owed_by(play.state, play.now(who))
        meant = (each for each in owed if each.ripe and set(why) <= set(triggers_of(each)))
        if owed_roll := next((each for each in owed if each.id == only) if only else meant, None):
            yield from settle(owed_roll.entries)
        if owed_roll and not why:
            yield from _roll_owed(play, owed_roll)
        elif not play.now(who).out or who.out:
            labels = [TRIGGERS[trigger].label for trigger in why]
            yield from _test(
                play, play.now(who), why, labels, _source(play.state, owed_roll) if owed_roll else None
            )


def _call_for(play: Play[CourageArgs], whom: list[Combatant], triggers: list[str]) -> Rule[None]:
    yield Said(WILL_TEST(who=whom, causes=[TRIGGERS[trigger].label for trigger in triggers]))
    for trigger in triggers:
        yield from frighten(play, whom, trigger, play.args.from_)


def _test(
    play: Play, who: Combatant, triggers: list[str], causes: list[Words], source: Combatant | None
) -> Rule[None]:
    band, args = band_of(play.state, who, triggers), CourageArgs(play.args)
    if not band:
        yield Said(SPARED(who=who))
        return
    outcome = yield from courage_check(play.state, band, triggers, causes, args).roll(play, verdicts=VERDICTS)
    if not outcome.success:
        # Nerve that has just gone cannot go again, whatever other frights were waiting.
        yield from settle(entry for owed in owed_by(play.state, who) if owed.ripe for entry in owed.entries)
        yield from give_way(play, band, args.from_ or source, is_after_fight(play.state, triggers))


def _source(state: State, owed: OwedRoll) -> Combatant | None:
    sources = (state.combatants.get(entry.data.get("source", 0)) for entry in owed.entries)
    return next((source for source in sources if source and not source.out), None)


def _odds_owed(state: State, owed: OwedRoll) -> Odds:
    triggers = triggers_of(owed)
    return courage_check(
        state, band_of(state, owed.who, triggers) or [owed.who], triggers, [], CourageArgs()
    ).odds


def _roll_owed(play: Play, owed: OwedRoll) -> Rule[None]:
    return _test(play, play.now(owed.who), triggers_of(owed), owed.causes, _source(play.state, owed))


OWED = OwedTest("courage", _("Courage"), _odds_owed, _roll_owed, "cowardice")
VERBS = (
    Verb(
        "courage",
        _("Test courage, and apply cowardice on a failure"),
        courage,
        example="courage orc* terror",
        tests=True,
    ),
)
