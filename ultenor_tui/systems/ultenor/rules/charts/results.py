"""What a row of a degree chart does to the encounter, once the narrator takes it up."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from ultenor_tui.api.dice import Term, roll
from ultenor_tui.api.effects import Timer, TurnTimer, after_seconds, at_next, give_effect, owe
from ultenor_tui.api.kinds import Malformed
from ultenor_tui.api.rules import Choice, Choose, Play, Rule, Said
from ultenor_tui.api.state import Combatant, Value
from ultenor_tui.api.table import adjacent
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import Phrase, Words, _, joined, spelled_time
from ultenor_tui.systems.ultenor.rules.conditions import CONDITIONS, DISARMED, EMPOWERED
from ultenor_tui.systems.ultenor.rules.initiative import discovered
from ultenor_tui.systems.ultenor.rules.rolls.checks import BASE, DIFFICULTY, burden_terms, check, own_terms
from ultenor_tui.systems.ultenor.rules.rolls.difficulty import EASY, GRADES, MODERATE
from ultenor_tui.systems.ultenor.rules.weapons import wear_armour, wear_weapon
from ultenor_tui.systems.ultenor.sheet.fields import Sheet
from ultenor_tui.systems.ultenor.sheet.sheet import rank_in

ROUND, MINUTE, HOUR, DAY = 10, 60, 3600, 86400
RETRY = "retry"
NO_RETRY = Phrase("ultenor.no-retry", "no retry")
MUST_WAIT = Phrase("ultenor.must-wait", "{who} may try again in {time}")
AT_WORK = Phrase("ultenor.at-work", "{who} will be done in {time}")
KEEPS_FOOTING = Phrase("ultenor.keeps-footing", "{who} tests Reflexos to stay up")
HOLDS_ON = Phrase("ultenor.holds-on", "{who} tests {what} not to fall")
EVEN_CHANCE = (
    Phrase("ultenor.not-set-off", "A 50% chance, d6 {face}: nothing is set off"),
    Phrase("ultenor.set-off", "A 50% chance, d6 {face}: it is set off"),
)
OPENING = Phrase("ultenor.opening", "{who} has an attack of opportunity")
BREWING = Phrase("ultenor.brewing", "making a magic item")
ALREADY_SEEN = Phrase("ultenor.already-seen", "{who} is seen")


class Parties(NamedTuple):
    who: Combatant
    opponent: Combatant | None

    @property
    def other(self) -> Combatant:
        if self.opponent is None:
            raise Malformed(_("This row touches an opponent. Name one with against=NAME."))
        return self.opponent


Result: TypeAlias = Callable[[Play, Parties], Rule[None]]


class Row(NamedTuple):
    words: Words
    results: tuple[Result, ...] = ()
    time: float = 1
    """What it multiplies the length of a long task by."""
    damage: int = 0
    """What it adds to a spell's damage."""


class DegreeChart(NamedTuple):
    title: Words
    rows: tuple[Row, ...]
    """From success by 3 or more down to failure by 3 or more."""


def chart(title: Phrase, *rows: Row) -> DegreeChart:
    return DegreeChart(title(), rows)


def row(phrase: Phrase, *results: Result, time: float = 1, damage: int = 0) -> Row:
    return Row(
        phrase(), (*results, for_the_round(EMPOWERED.id, bonus=damage)) if damage else results, time, damage
    )


def wait(seconds: int) -> Result:
    def result(play: Play, parties: Parties) -> Rule[None]:
        yield Said(MUST_WAIT(who=parties.who, time=spelled_time(seconds)))
        yield from give_effect(play, parties.who, RETRY, after_seconds(play, seconds))

    return result


def slow_success(play: Play, parties: Parties) -> Rule[None]:
    yield Said(AT_WORK(who=parties.who, time=spelled_time(2 * ROUND)))
    yield from give_effect(play, parties.who, "Fechadura", after_seconds(play, 2 * ROUND), task=True)


def even_chance(play: Play, parties: Parties) -> Rule[None]:
    face = (yield from roll(None, 1, 6, "50%", by_app=True)).total or 0
    yield Said(EVEN_CHANCE[face > 3](face=face), "bad" if face > 3 else "plain", secret=True)


def found_out(play: Play, parties: Parties) -> Rule[None]:
    if play.state.phase == "stealth":
        yield from discovered(play)
    else:
        yield Said(ALREADY_SEEN(who=parties.who), "bad")


def brewing_fatigue(play: Play, parties: Parties) -> Rule[None]:
    yield Said(joined(parties.who, BREWING(), by=": "))
    yield from owe(play, parties.who, "fatigue", BREWING(), penalty=MODERATE - BASE)


def dents_armour(play: Play, parties: Parties) -> Rule[None]:
    return wear_armour(play, parties.other)


def dents_weapon(play: Play, parties: Parties) -> Rule[None]:
    return wear_weapon(play, parties.who)


def gives(what: str, **data: Value) -> Result:
    return lambda play, parties: _put(play, parties.who, what, None, **data)


def for_the_round(what: str, to_opponent: bool = False, **data: Value) -> Result:
    def result(play: Play, parties: Parties) -> Rule[None]:
        return _put(play, parties.other if to_opponent else parties.who, what, _this_round(play), **data)

    return result


def falls(play: Play, parties: Parties) -> Rule[None]:
    return _put(play, parties.who, "prone", at_next(play.state, "start", parties.who))


def slips(play: Play, parties: Parties) -> Rule[None]:
    """The narrator judges the height, and the climber tests whatever gives the best chance."""
    who = parties.who
    choices = tuple(Choice(str(number), grade.label) for number, grade in GRADES.items())
    height = yield Choose("height", None, _("How hard is it to hold on?"), choices, str(MODERATE))
    burdens = [Term(int(height), DIFFICULTY()), *burden_terms(play.state, who, is_action=False)]
    attempts = (
        check(
            who,
            HOLDS_ON(who=who, what=skill.label),
            [*burdens, *own_terms(who, skill.attribute)],
            rank_in(who, skill.id),
        )
        for skill in (Sheet.pular, Sheet.acrobacia)
    )
    if not (yield from max(attempts, key=lambda each: each.odds.chance or 0).roll(play)).success:
        yield from falls(play, parties)


def gives_opening(play: Play, parties: Parties) -> Rule[None]:
    line = Command("opportunity", parties.who, by=parties.other).line
    yield Said(OPENING(who=parties.other), "warning", offer=line)


def unbalances(play: Play, parties: Parties) -> Rule[None]:
    return _trip(play, parties.other, "off-balance")


def goes_astray(play: Play, parties: Parties) -> Rule[None]:
    """It strikes an ally whose base touches, or with none there, sticks in a wall."""
    who, state = parties.who, play.state
    ally = next((each for each in state.companions(who) if not each.out and adjacent(state, who, each)), None)
    return _trip(play, ally, "floored") if ally else _put(play, who, DISARMED.id)


def _trip(play: Play, who: Combatant, effect: str) -> Rule[None]:
    terms = [Term(EASY, DIFFICULTY()), *own_terms(who, Sheet.reflexos)]
    if not (yield from check(who, KEEPS_FOOTING(who=who), terms).roll(play)).success:
        yield from _put(play, who, effect, at_next(play.state, "end", who))


def _this_round(play: Play) -> Timer:
    return (
        TurnTimer(play.state.round + 1, "start", None) if play.state.fighting else after_seconds(play, ROUND)
    )


def _put(play: Play, who: Combatant, what: str, ends: Timer | None = None, **data: Value) -> Rule[None]:
    yield Said(joined(who, CONDITIONS.label(what), by=": "))
    yield from give_effect(play, who, what, ends, **data)
