"""Fatigue tests, and all that calls for one."""

from msgspec.structs import replace

from ultenor_tui.api.dice import Odds, Term
from ultenor_tui.api.effects import OwedRoll, OwedTest, owe, owed_rolls, settle
from ultenor_tui.api.kinds import Whom, Wording
from ultenor_tui.api.rules import Owed, Play, Refusal, Rule, Said, set_mark
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant, State, Values
from ultenor_tui.api.verbs import Arguments, StandingArgs, Verb, word
from ultenor_tui.api.words import Phrase, Words, _, joined
from ultenor_tui.systems.ultenor.rules.courage_triggers import tests_after_fight
from ultenor_tui.systems.ultenor.rules.rest import ON_DUTY, is_resting, recover
from ultenor_tui.systems.ultenor.rules.rolls.checks import FATIGUE_STEP, Check, check, plain_save_terms
from ultenor_tui.systems.ultenor.rules.rolls.difficulty import CircumstanceArgs, narrator_terms
from ultenor_tui.systems.ultenor.sheet.fields import EXHAUSTED, FATIGUE_LEVELS, Sheet
from ultenor_tui.systems.ultenor.sheet.house import HOUSE
from ultenor_tui.systems.ultenor.sheet.sheet import exit_for

LOAD_LIMITS = {"small": 30, "medium": 60, "large": 120, "huge": 180}
TESTS_FATIGUE = Phrase("ultenor.fatigue", "{who} tests fatigue")
TIRES = Phrase("ultenor.tires", "{who} tires: {level} (−{penalty})")
STRAIN = Phrase("ultenor.strain", "strain")
THE_FIGHT = Phrase("ultenor.the-fight", "the fight")
LOAD = Phrase("ultenor.load", "carrying {kilos} kg")
TOLL_OFFERED = Phrase("ultenor.toll-offered", "Wounds and foes felled may make the fatigue tests harder")
TOLL_TAKEN = Phrase("ultenor.toll-taken", "{who}: the fatigue test is {toll} harder")


class FatigueArgs(StandingArgs):
    why = word(Wording(80), _("CAUSE"), default=None, spills=True)
    harder, easier = CircumstanceArgs.harder, CircumstanceArgs.easier


class TollArgs(Arguments):
    who = word(Whom(), _("NAMES"), default=None)


def fatigue_check(state: State, who: Combatant, cause: Words, data: Values, args: Arguments) -> Check:
    title = TESTS_FATIGUE(who=who)
    terms = [
        *plain_save_terms(state, who, Sheet.vigor),
        Term(data.get("penalty", 0), STRAIN()),
        *narrator_terms(args),
    ]
    return check(who, joined(title, " (", cause, ")", by="") if cause else title, terms)


def tire(play: Play, who: Combatant) -> Rule[None]:
    level = min(EXHAUSTED, Sheet(play.now(who)).fatigue + 1)
    if level < EXHAUSTED:
        news = TIRES(who=who, level=FATIGUE_LEVELS[level], penalty=FATIGUE_STEP * level)
        yield Said(news, "bad", secret=not who.is_hero)
    yield from set_field(play, who, Sheet.fatigue, level)


def fatigue(play: Play[FatigueArgs]) -> Rule[None]:
    cause = play.args.why
    for who in play.args.who:
        # The test that is due is the one meant, unless the narrator names another cause.
        owed = (
            each for each in owed_rolls(play.state, who) if each.test == "fatigue" and each.who.id == who.id
        )
        if not cause and (owed_roll := next((each for each in owed if each.ripe), None)):
            yield from settle(owed_roll.entries)
            yield from _roll_owed(play, owed_roll)
        else:
            yield from _test(play, who, cause or "", {})


def is_overloaded(who: Combatant) -> bool:
    return Sheet(who).load > LOAD_LIMITS[Sheet(who).size]


def weigh_loads(play: Play, turnos: int) -> Rule[None]:
    """A test for each Turno, but no more at once than it would take to faint."""
    state = play.state
    for who in filter(is_overloaded, state.standing()):
        is_spared = is_resting(state, who) or ON_DUTY in who.marks
        if not is_spared and (state.fighting or tests_after_fight(state, who)):
            for _turno in range(min(turnos, EXHAUSTED - Sheet(who).fatigue)):
                yield from owe(play, who, "fatigue", LOAD(kilos=Sheet(who).load))


def after_fight(play: Play) -> Rule[None]:
    state, tolls = play.state, 0
    for who in state.combatants.values():
        survives = not exit_for(who) and (who.is_hero or not who.out) and who.id in state.order
        if survives and tests_after_fight(state, who):
            tolls += (toll := _toll_on(state, who))
            yield from owe(play, who, "fatigue", THE_FIGHT(), "fight", toll=toll)
        yield from set_mark(play, who, "felled", None)
    if tolls:
        yield Said(TOLL_OFFERED(), secret=True, offer="toll")


def toll(play: Play[TollArgs]) -> Rule[None]:
    named = {who.id for who in play.args.who or play.state.combatants.values()}
    entries = [entry for entry in play.state.due if entry.data.get("toll") and entry.who in named]
    if not entries:
        raise Refusal(_("No fatigue test from a fight is waiting to be made harder."))
    for entry in entries:
        who = play.state.combatants[entry.who]
        yield Owed(replace(entry, data=entry.data | {"penalty": entry.data["toll"], "toll": 0}))
        yield Said(TOLL_TAKEN(who=who, toll=entry.data["toll"]), secret=not who.is_hero)


def _toll_on(state: State, who: Combatant) -> int:
    rates = HOUSE.of(state).toll
    return rates.per_wound * Sheet(who).wounds + int(who.marks.get("felled", 0)) // rates.felled_per_point


def _test(play: Play, who: Combatant, cause: Words, data: Values) -> Rule[None]:
    if not (yield from fatigue_check(play.state, play.now(who), cause, data, play.args).roll(play)).success:
        was = Sheet(play.now(who)).fatigue
        yield from tire(play, who)
        # A test that is rolled late must not cost its owner the rest that they have had since.
        yield from recover(play, who, data.get("rested", 0), at_rest=True, down_to=was)


def _odds_owed(state: State, owed: OwedRoll) -> Odds:
    return fatigue_check(state, owed.who, "", owed.entries[0].data, Arguments()).odds


def _roll_owed(play: Play, owed: OwedRoll) -> Rule[None]:
    return _test(play, owed.who, owed.causes[0], owed.entries[0].data)


OWED = OwedTest("fatigue", _("Fatigue"), _odds_owed, _roll_owed, "fatigue")
VERBS = (
    Verb(
        "fatigue",
        _("Test Vigor against fatigue: a journey, a run, heavy work"),
        fatigue,
        example="fatigue heroes long march",
        tests=True,
    ),
    Verb("toll", _("Make the fatigue tests of a fight harder for wounds and foes felled"), toll),
)
