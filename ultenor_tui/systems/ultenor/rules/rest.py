"""Recovering from fatigue, at rest or on the move."""

from msgspec.structs import replace

from ultenor_tui.api.dice import Odds
from ultenor_tui.api.effects import OwedRoll, OwedTest, owe, owed_rolls, pass_time, roll_owed, settle
from ultenor_tui.api.kinds import Duration
from ultenor_tui.api.powers import refill
from ultenor_tui.api.rules import Owed, Play, Rule, Said, set_mark
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import WAIT, Verb, WhomArgs, word
from ultenor_tui.api.words import Phrase, PluralPhrase, _, spelled_time
from ultenor_tui.systems.ultenor.rules.courage_triggers import tests_after_fight
from ultenor_tui.systems.ultenor.rules.rolls.checks import Check, check, plain_save_terms
from ultenor_tui.systems.ultenor.rules.rolls.difficulty import narrator_terms
from ultenor_tui.systems.ultenor.rules.turn import TURNO_SECONDS
from ultenor_tui.systems.ultenor.sheet.fields import DEAD, FATIGUE_LEVELS, Sheet
from ultenor_tui.systems.ultenor.sheet.house import HOUSE
from ultenor_tui.systems.ultenor.sheet.sheet import exit_for

TURNOS_AT_REST = (0, 1, 2, 3, 4, 8)
TURNOS_WITHOUT_REST = (0, 2, 3, 5, 7, 10)
MOST_TESTS_AT_ONCE = 200
SETTLING_SECONDS = 3600
"""A rest this long leaves no test of fatigue or courage owed."""
ON_DUTY = "on_duty"
"""Marks one who is on the march or on watch, for whom time calls for no test of recovery or load."""
TIME = Duration(TURNO_SECONDS, t=TURNO_SECONDS, turno=TURNO_SECONDS, round=10)

RESTS = PluralPhrase("ultenor.rests", "{who} rests for {time}", "{who} rest for {time}")
TESTS_RECOVERY = Phrase("ultenor.recovery", "{who} tries to recover")
RECOVERS = Phrase("ultenor.recovers", "{who} recovers from fatigue: {level}")
AT_REST = Phrase("ultenor.at-rest", "rest")
TIME_HEALS = Phrase("ultenor.time-heals", "time")
CALMED = Phrase("ultenor.calmed", "{who} has rested, and no longer owes a courage test")
MANA_BACK = Phrase("ultenor.mana-back", "{who} has {mana} Maná again")


class RestArgs(WhomArgs):
    time = word(TIME, _("TIME"), spills=True)


def interval(level: int, at_rest: bool) -> int:
    return TURNO_SECONDS * (TURNOS_AT_REST if at_rest else TURNOS_WITHOUT_REST)[level]


def is_resting(state: State, who: Combatant) -> bool:
    """Whether it has been at rest up to this very moment."""
    return bool(who.marks.get("rest", {}).get("until") == state.clock)


def until_next_test(state: State, who: Combatant, at_rest: bool) -> int:
    """Seconds. Time on the move counts towards a test, but only unbroken rest brings the earlier one."""
    level = Sheet(who).fatigue
    waited = state.clock - min(state.clock, int(who.marks.get("tired_since", state.clock)))
    rested = min(waited, _rested(state, who))
    on_the_move = interval(level, False) - waited
    return min(on_the_move, interval(level, True) - rested) if at_rest else on_the_move


def restart_interval(play: Play, who: Combatant) -> Rule[None]:
    yield from set_mark(play, who, "tired_since", play.state.clock if Sheet(play.now(who)).fatigue else None)


def time_passed(play: Play, seconds: int) -> Rule[None]:
    state = play.state
    for who in state.combatants.values():
        if (
            not _can_recover(who)
            or is_resting(state, who)
            or ON_DUTY in who.marks
            or not (state.fighting or tests_after_fight(state, who))
        ):
            continue
        if who.marks.get("tired_since", state.clock + 1) > state.clock:
            # It joined already tired, perhaps from an encounter with another clock.
            yield from set_mark(play, who, "tired_since", state.clock - seconds)
        if (left := until_next_test(state, play.now(who), False)) <= 0:
            yield from _owe_recovery(play, who, -left, False)


def rest(play: Play[RestArgs]) -> Rule[None]:
    living = [who for who in play.args.who if Sheet(who).wounds < DEAD]
    return rest_for(play, living or play.args.who, play.args.time)


def rest_for(play: Play, whom: list[Combatant], seconds: int) -> Rule[None]:
    settled = [who for who in whom if _rested(play.state, who) + seconds >= SETTLING_SECONDS]
    yield from _roll_owed_fatigue(play, settled)
    state, whom = play.state, [play.now(who) for who in whom]
    yield Said(RESTS(who=whom, count=len(whom), time=spelled_time(seconds)))
    for who in whom:
        so_far = _rested(state, who) + seconds
        yield from set_mark(play, who, "rest", {"until": state.clock + seconds, "seconds": so_far})
        if Sheet(who).fatigue and "tired_since" not in who.marks:
            yield from restart_interval(play, who)
    yield from pass_time(play, seconds)
    for who in whom:
        yield from _credit_late_tests(play, who, seconds)
        if _can_recover(who):
            yield from _rest_off(play, who, seconds - max(0, until_next_test(state, who, True)))
        yield from _restore_mana(play, play.now(who))
    yield from _drop_owed_courage(play, settled)


def recover(play: Play, who: Combatant, seconds: int, at_rest: bool, down_to: int = 0) -> Rule[None]:
    """Rolls, in one go and with the app's dice, every test that fits in that time."""
    for _test in range(MOST_TESTS_AT_ONCE):
        level = Sheet(play.now(who)).fatigue
        seconds -= interval(level, at_rest)
        if level <= down_to or seconds < 0 or not _recovery_check(play, who).odds.chance:
            return
        yield from _roll(play, who, by_app=True)


def _roll_owed_fatigue(play: Play, whom: list[Combatant]) -> Rule[None]:
    ids = {who.id for who in whom}
    for owed in owed_rolls(play.state):
        if owed.test == "fatigue" and owed.who.id in ids and not exit_for(play.now(owed.who)):
            yield from roll_owed(play, owed)


def _drop_owed_courage(play: Play, whom: list[Combatant]) -> Rule[None]:
    for who in whom:
        if entries := [entry for entry in play.state.due if entry.who == who.id and entry.test == "courage"]:
            yield from settle(entries)
            yield Said(
                CALMED(who=who), "good", secret=not who.is_hero or all(entry.secret for entry in entries)
            )


def _rest_off(play: Play, who: Combatant, spare: int) -> Rule[None]:
    """`spare` is what is left of the rest after its first test."""
    length = interval(Sheet(who).fatigue, True)
    if spare >= length:
        earlier = [entry for entry in play.state.due if entry.who == who.id and entry.test == "recovery"]
        yield from settle(earlier)
        yield from recover(play, who, spare + length * (1 + len(earlier)), at_rest=True)
        yield from restart_interval(play, who)
    elif spare >= 0:
        yield from _owe_recovery(play, who, spare, True)


def _owe_recovery(play: Play, who: Combatant, spare: int, at_rest: bool) -> Rule[None]:
    """One line on the list of owed tests, however many intervals go by before it is rolled."""
    yield from restart_interval(play, who)
    owed = next((entry for entry in play.state.due if entry.who == who.id and entry.test == "recovery"), None)
    if owed is None:
        cause = AT_REST() if at_rest else TIME_HEALS()
        yield from owe(play, who, "recovery", cause, spare=spare, at_rest=at_rest)
    else:
        spare += owed.data["spare"] + interval(Sheet(who).fatigue, owed.data["at_rest"])
        yield Owed(replace(owed, data=owed.data | {"spare": spare}))


def _credit_late_tests(play: Play, who: Combatant, seconds: int) -> Rule[None]:
    for entry in play.state.due:
        if entry.who == who.id and entry.test == "fatigue":
            yield Owed(replace(entry, data=entry.data | {"rested": entry.data.get("rested", 0) + seconds}))


def _restore_mana(play: Play, who: Combatant) -> Rule[None]:
    full, left = Sheet(who).full_mana, Sheet(who).mana_left
    if _rested(play.state, who) < HOUSE.of(play.state).magic.mana_hours * 3600:
        return
    yield from refill(play, who, "day")
    if left < full:
        yield from set_field(play, who, Sheet.mana, full)
        yield Said(MANA_BACK(who=who, mana=full), "good", secret=not who.is_hero)


def _rested(state: State, who: Combatant) -> int:
    return int(who.marks["rest"]["seconds"]) if is_resting(state, who) else 0


def _can_recover(who: Combatant) -> bool:
    return Sheet(who).fatigue > 0 and Sheet(who).wounds < DEAD


def _recovery_check(play: Play, who: Combatant) -> Check:
    terms = [*plain_save_terms(play.state, play.now(who), Sheet.vigor), *narrator_terms(play.args)]
    return check(who, TESTS_RECOVERY(who=who), terms)


def _roll(play: Play, who: Combatant, by_app: bool = False) -> Rule[None]:
    if (yield from _recovery_check(play, who).roll(play, by_app=by_app)).success:
        level = max(0, Sheet(play.now(who)).fatigue - 1)
        yield Said(RECOVERS(who=who, level=FATIGUE_LEVELS[level]), "good", secret=not who.is_hero)
        yield from set_field(play, who, Sheet.fatigue, level)


def _odds_owed(state: State, owed: OwedRoll) -> Odds:
    return check(owed.who, TESTS_RECOVERY(who=owed.who), plain_save_terms(state, owed.who, Sheet.vigor)).odds


def _roll_owed(play: Play, owed: OwedRoll) -> Rule[None]:
    data = owed.entries[0].data
    yield from _roll(play, owed.who)
    yield from recover(play, owed.who, data["spare"], data["at_rest"])


OWED = OwedTest("recovery", _("Recovery"), _odds_owed, _roll_owed, "fatigue")
VERBS = (
    Verb(
        "rest",
        _("Rest for a time, such as 10min or 1h; a bare number is Turnos"),
        rest,
        label=_("Who rests"),
        example="rest heroes 1h",
        tests=True,
    ),
    WAIT.taking(RestArgs.time),
)
