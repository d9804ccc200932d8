"""Recovery points, ordeals, marches and a night's sleep."""

from collections.abc import Callable

from ultenor_tui.api.kinds import Whole, Whom
from ultenor_tui.api.powers import refill
from ultenor_tui.api.rules import Play, Refusal, Rule, Said
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import CAMP, Arguments, Verb, WhomArgs, pair, word
from ultenor_tui.api.words import Phrase, Text, _, joined
from ultenor_tui.systems.cof.rules.ability_tests import LEVEL, ability_check
from ultenor_tui.systems.cof.rules.conditions import CONDITIONS, Figure
from ultenor_tui.systems.cof.rules.health import DEAD, restore, roll_hit_die, wait
from ultenor_tui.systems.cof.rules.rolls.bonuses import against, from_narrator
from ultenor_tui.systems.cof.rules.rolls.checks import LuckArgs, roll_check
from ultenor_tui.systems.cof.sheet.sheet import PM, PR, PV, Reserve

NIGHT = DAYS_MARCH = 8 * 3600
ON_WATCH = 10
"""How disturbed the sleep of those on watch is. It is a house rule, as are a march's ordeals."""

RESTS = Phrase("cof.rests", "{who} rests for five minutes")
SLEEPS = Phrase("cof.sleeps", "Eight hours of sleep go by")
WAKES = Phrase("cof.wakes", "{who} wakes")
STRAINED = Phrase("cof.ordeal", "{who} goes through an ordeal")


def why_no_rest(who: Combatant) -> Text | None:
    if who.out == DEAD:
        return _("It is too late for {who}.", who=who)
    if CONDITIONS.holds(who, Figure.NO_REST):
        return _("{who} is dying, and needs first aid or healing first.", who=who)
    return None


def why_no_recovery(who: Combatant) -> Text | None:
    if not PR.left(who):
        return _("{who} has no {what} left.", who=who, what="PR")
    if PV.missing(who) <= 0:
        return _("{who} has lost no PV.", who=who)
    return why_no_rest(who)


def recover(play: Play[WhomArgs]) -> Rule[None]:
    for who in (yield from _resting(play, play.args.who, why_no_recovery)):
        yield from _change(play, who, PR, -1)
        yield Said(_with_reserves(play, who, RESTS), secret=not who.is_hero)
        yield from _mend(play, who)
    yield from wait(play, 5 * 60)


def ordeal(play: Play[WhomArgs]) -> Rule[None]:
    for who in play.args.who:
        yield from _strain(play, who)


def march(play: Play, whom: list[Combatant], seconds: int) -> Rule[None]:
    """Each full eight hours past the first is an ordeal."""
    yield from _require_none_dying(play, whom)
    yield from wait(play, seconds)
    for _ordeal in range(seconds // DAYS_MARCH - 1):
        for who in whom:
            if not play.game.exit_for(play.now(who)):
                yield from _strain(play, who)


def _strain(play: Play, who: Combatant) -> Rule[None]:
    yield from _change(play, who, PR, -1)
    yield Said(_with_reserves(play, who, STRAINED), "warning", secret=not who.is_hero)


class SleepArgs(Arguments):
    who = word(Whom(), _("NAMES"), default=None)
    disturbed = pair(LEVEL, "10|15")
    pm = pair(Whole(0, 999))


def sleep(play: Play[SleepArgs]) -> Rule[None]:
    whom = play.args.who or [who for who in play.state.combatants.values() if who.is_hero]
    if not whom:
        raise Refusal(_("There is no hero here. Say who sleeps."))
    yield from _require_none_dying(play, whom)
    sleepers = yield from _resting(play, whom, why_no_rest)
    yield Said(SLEEPS())
    yield from wait(play, NIGHT)
    for who in map(play.now, sleepers):
        if who.out != DEAD:
            yield from _wake(play, who, play.args.disturbed, play.args.pm)
            yield from refill(play, who, "day")


def make_camp(play: Play, party: list[Combatant], watch: list[Combatant], seconds: int) -> Rule[None]:
    yield from _require_none_dying(play, party)
    yield from wait(play, seconds)
    for who in party:
        if play.now(who).out != DEAD:
            yield from _wake(play, play.now(who), ON_WATCH if who in watch else None, offers_luck=False)


def _require_none_dying(play: Play, whom: list[Combatant]) -> Rule[None]:
    if reason := next(filter(None, (why_no_rest(who) for who in whom if who.out != DEAD)), None):
        yield from play.forbid(reason)


def _wake(
    play: Play, who: Combatant, disturbed: int | None, mana: int | None = None, offers_luck: bool = True
) -> Rule[None]:
    rested = True
    if disturbed is not None and PR.missing(who) > 0:
        check = ability_check(play.state, who, "con", against(disturbed), *from_narrator(play.mod))
        rested = (yield from roll_check(play, who, check, offers_luck)).success
    yield from _change(play, who, PR, int(rested))
    yield from _change(play, who, PM, PM.most(who) if mana is None else mana)
    yield Said(_with_reserves(play, who, WAKES), "good", secret=not who.is_hero)
    if PV.missing(who) > 0:
        yield from _mend(play, who)


def _resting(
    play: Play, whom: list[Combatant], why_not: Callable[[Combatant], Text | None]
) -> Rule[list[Combatant]]:
    """Those who can rest. It is refused only when none of them can."""
    if play.state.fighting:
        yield from play.forbid(_("There is no time for that during a fight."))
    able = [who for who in whom if not why_not(who)]
    if not able and (reason := why_not(whom[0])):
        yield from play.forbid(reason)
    return able or whom


def _mend(play: Play, who: Combatant) -> Rule[None]:
    amount, working = yield from roll_hit_die(who, with_level=True)
    yield from restore(play, who, amount, working)


def _change(play: Play, who: Combatant, reserve: Reserve, by: int) -> Rule[None]:
    left, most = reserve.left(play.now(who)), reserve.most(play.now(who))
    if (after := max(0, min(left + by, max(left, most)))) != left:
        yield from set_field(play, who, reserve.now, after)


def _with_reserves(play: Play, who: Combatant, what: Phrase) -> Text:
    who = play.now(who)
    return joined(what(who=who), *(each.shown(who) for each in (PR, PM) if each.most(who)))


VERBS = (
    Verb(
        "recover",
        _("Five minutes and 1 PR heal DV + CON + level"),
        recover,
        example="recover heroes",
        for_players=True,
    ),
    Verb("ordeal", _("A trial of body or nerves costs 1 PR"), ordeal, example="ordeal heroes"),
    Verb(
        "sleep",
        _("Eight hours give back 1 PR and all PM, and heal DV + CON + level"),
        sleep,
        names=("rest",),
        example="sleep heroes disturbed=10",
        tests=True,
    ).taking(*LuckArgs.declared),
    CAMP.taking(*LuckArgs.declared),
)
