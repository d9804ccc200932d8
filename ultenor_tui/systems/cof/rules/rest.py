"""Recovery points, ordeals and a night's sleep."""

from collections.abc import Callable

from ultenor_tui.api.kinds import Whole, Whom
from ultenor_tui.api.rules import Play, Refusal, Rule, Said
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import WHOM, Param, Verb
from ultenor_tui.api.words import Phrase, Text, _, joined
from ultenor_tui.systems.cof.rules.ability_tests import LEVEL, ability_check, against, from_narrator
from ultenor_tui.systems.cof.rules.checks import LUCK_PARAMS, roll_check
from ultenor_tui.systems.cof.rules.health import DEAD, restore, roll_hit_die, wait
from ultenor_tui.systems.cof.sheet.sheet import left, most

RESTS = Phrase("cof.rests", "{who} rests for five minutes")
SLEEPS = Phrase("cof.sleeps", "Eight hours of sleep go by")
WAKES = Phrase("cof.wakes", "{who} wakes")
STRAINED = Phrase("cof.ordeal", "{who} goes through an ordeal")


def why_no_rest(who: Combatant) -> Text | None:
    if who.out == DEAD:
        return _("It is too late for {who}.", who=who)
    if who.has("mourant"):
        return _("{who} is dying, and needs first aid or healing first.", who=who)
    return None


def why_no_recovery(who: Combatant) -> Text | None:
    if not left(who.sheet, "pr"):
        return _("{who} has no {what} left.", who=who, what="PR")
    if left(who.sheet, "pv") >= most(who.sheet, "pv"):
        return _("{who} has lost no PV.", who=who)
    return why_no_rest(who)


def recover(play: Play) -> Rule[None]:
    for who in (yield from _resting(play, play.args["who"], why_no_recovery)):
        yield from _change(play, who, "pr", -1)
        yield Said(_with_reserves(play, who, RESTS), secret=not who.is_hero)
        yield from _mend(play, who)
    yield from wait(play, 5 * 60)


def ordeal(play: Play) -> Rule[None]:
    for who in play.args["who"]:
        yield from _change(play, who, "pr", -1)
        yield Said(_with_reserves(play, who, STRAINED), "warning", secret=not who.is_hero)


def sleep(play: Play) -> Rule[None]:
    whom = play.args["who"] or [who for who in play.state.combatants.values() if who.is_hero]
    if not whom:
        raise Refusal(_("There is no hero here. Say who sleeps."))
    if dying := next((who for who in whom if who.has("mourant") and who.out != DEAD), None):
        yield from play.forbid(_("{who} is dying, and needs first aid or healing first.", who=dying))
    sleepers = yield from _resting(play, whom, why_no_rest)
    yield Said(SLEEPS())
    yield from wait(play, 8 * 3600)
    for who in map(play.now, sleepers):
        if who.out != DEAD:
            yield from _wake(play, who)


def _wake(play: Play, who: Combatant) -> Rule[None]:
    rested, mana = True, play.args["pm"]
    if play.args["disturbed"] is not None and left(who.sheet, "pr") < most(who.sheet, "pr"):
        check = ability_check(
            play.state, who, "con", against(play.args["disturbed"]), *from_narrator(play.mod)
        )
        rested = (yield from roll_check(play, who, check)).success
    yield from _change(play, who, "pr", int(rested))
    yield from _change(play, who, "pm", most(who.sheet, "pm") if mana is None else mana)
    yield Said(_with_reserves(play, who, WAKES), "good", secret=not who.is_hero)
    if left(who.sheet, "pv") < most(who.sheet, "pv"):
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


def _change(play: Play, who: Combatant, reserve: str, by: int) -> Rule[None]:
    sheet = play.now(who).sheet
    now = left(sheet, reserve)
    if (after := max(0, min(now + by, max(now, most(sheet, reserve))))) != now:
        yield from set_field(play, who, reserve, after)


def _with_reserves(play: Play, who: Combatant, what: Phrase) -> Text:
    sheet = play.now(who).sheet
    reserves = [
        f"{each.upper()} {left(sheet, each)}/{most(sheet, each)}"
        for each in ("pr", "pm")
        if most(sheet, each)
    ]
    return joined(what(who=who), *reserves)


VERBS = (
    Verb(
        "recover",
        _("Five minutes and 1 PR heal DV + CON + level"),
        recover,
        (WHOM,),
        example="recover heroes",
        for_players=True,
    ),
    Verb("ordeal", _("A trial of body or nerves costs 1 PR"), ordeal, (WHOM,), example="ordeal heroes"),
    Verb(
        "sleep",
        _("Eight hours give back 1 PR and all PM, and heal DV + CON + level"),
        sleep,
        (
            Param("who", Whom(), shown=_("NAMES"), optional=True),
            Param("disturbed", LEVEL, "pair", "10|15"),
            Param("pm", Whole(0, 999), "pair"),
            *LUCK_PARAMS,
        ),
        ("rest",),
        example="sleep heroes disturbed=10",
        tests=True,
    ),
)
