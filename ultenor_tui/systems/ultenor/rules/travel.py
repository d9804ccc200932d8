"""Marches and camps. The chapter gives no figures for them, so all of these are house values."""

from ultenor_tui.api.effects import pass_time, settle
from ultenor_tui.api.rules import Play, Rule, Said, set_mark
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import JOURNEY, Arguments
from ultenor_tui.api.words import Phrase, joined
from ultenor_tui.systems.ultenor.rules.fatigue import LOAD, fatigue_check, is_overloaded, tire
from ultenor_tui.systems.ultenor.rules.magic import end_day
from ultenor_tui.systems.ultenor.rules.rest import ON_DUTY, rest_for, restart_interval
from ultenor_tui.systems.ultenor.rules.rolls.difficulty import CircumstanceArgs
from ultenor_tui.systems.ultenor.sheet.fields import DEAD, WOUND_LEVELS, Sheet
from ultenor_tui.systems.ultenor.sheet.house import HOUSE
from ultenor_tui.systems.ultenor.sheet.sheet import exit_for

THE_MARCH = Phrase("ultenor.the-march", "the march")
MENDS = Phrase("ultenor.mends", "{who} mends in camp: {level}")
_CAMPS = "camps"
"""Marks how many camps someone has had at their present wound level."""


def march(play: Play, whom: list[Combatant], seconds: int) -> Rule[None]:
    """It ends early when someone faints."""
    leg = HOUSE.of(play.state).travel.hours_per_test * 3600
    walkers = [who for who in whom if not exit_for(who)]
    legs, remainder = divmod(seconds, leg)
    yield from _on_duty(play, whom, True)
    for _leg in range(legs):
        yield from pass_time(play, leg)
        for who in walkers:
            yield from _test(play, play.now(who))
        if any(exit_for(play.now(who)) for who in walkers):
            break
    else:
        if remainder:
            yield from pass_time(play, remainder)
    yield from _on_duty(play, whom, False)
    for who in whom:
        yield from restart_interval(play, who)


def make_camp(play: Play, party: list[Combatant], watch: list[Combatant], seconds: int) -> Rule[None]:
    first_watch = seconds // 2 if watch else 0
    if watch:
        yield from _on_duty(play, watch, True)
        sleepers = [who for who in party if who not in watch]
        yield from rest_for(play, sleepers, first_watch) if sleepers else pass_time(play, first_watch)
        yield from _on_duty(play, watch, False)
    yield from rest_for(play, [play.now(who) for who in party], seconds - first_watch)
    for who in party:
        yield from _mend(play, play.now(who))
    yield from end_day(play)


def wounds_changed(play: Play, who: Combatant) -> Rule[None]:
    return set_mark(play, who, _CAMPS, None)


def _on_duty(play: Play, whom: list[Combatant], is_so: bool) -> Rule[None]:
    for who in whom:
        yield from set_mark(play, who, ON_DUTY, is_so or None)


def _test(play: Play, who: Combatant) -> Rule[None]:
    is_laden = is_overloaded(who)
    cause = joined(THE_MARCH(), is_laden and LOAD(kilos=Sheet(who).load), by=", ")
    args = Arguments(play.args, harder=(CircumstanceArgs(play.args).harder or 0) + is_laden)
    if not (yield from fatigue_check(play.state, who, cause, {}, args).roll(play)).success:
        owed = play.state.due
        yield from tire(play, who)
        # Tiring on the road frightens nobody.
        yield from settle([each for each in play.state.due if each.test == "courage" and each not in owed])


def _mend(play: Play, who: Combatant) -> Rule[None]:
    level, camps = Sheet(who).wounds, who.marks.get(_CAMPS, 0) + 1
    if not 0 < level < DEAD:
        return
    if camps < HOUSE.of(play.state).travel.camps_to_heal[level - 1]:
        yield from set_mark(play, who, _CAMPS, camps)
    else:
        yield Said(MENDS(who=who, level=WOUND_LEVELS[level - 1]), "good", secret=not who.is_hero)
        yield from set_field(play, who, Sheet.wounds, level - 1)


VERBS = (JOURNEY.taking(*CircumstanceArgs.declared),)
