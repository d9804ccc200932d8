"""A march and a night in camp. The game says what each does to the party, and this sums it up."""

from collections.abc import Iterator

from ultenor_tui.commands.durations import TimeOfDay
from ultenor_tui.commands.names import Whom
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import whole_game
from ultenor_tui.core.rules.changes import is_dead
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.powers.supplies import refill
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.timing.calendar import (
    DAY,
    HOUR,
    NIGHT,
    date_of,
    day_and_time,
    hour_face,
    set_date,
)
from ultenor_tui.core.rules.verbs import Context, Verb
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.words import Text, Words, _, joined, lasting
from ultenor_tui.core.values.arguments import Arguments, pair, word
from ultenor_tui.core.values.kinds import Duration, Suggestion
from ultenor_tui.core.views.descriptions import spelled_time
from ultenor_tui.core.views.log import CAMPS, MARCHES
from ultenor_tui.core.views.secrecy import known_to_players
from ultenor_tui.core.views.tolls import toll_on

# What the hour is taken to be, in a campaign that has not said.
_SETTING_OUT, _BEDTIME = 8 * HOUR, 22 * HOUR
_DAWN = 6 * HOUR


class _MarchLength(Duration):
    def suggestions(self) -> list[Suggestion]:
        return [Suggestion(f"{hours}h") for hours in (2, 4, 8, 12)]


class JourneyArgs(Arguments):
    who = word(Whom(), _("NAMES"), label=_("Who"))
    time = word(_MarchLength(bare=HOUR, most=7 * DAY), _("TIME"), spills=True)


def journey(play: Play[JourneyArgs]) -> Rule[None]:
    """Those who cannot walk are carried."""
    whom = [who for who in play.args.who if not is_dead(play.game, who)]
    if all(map(play.game.exit_for, whom)):
        raise Refusal(_("None of them is able to walk."))
    before = yield from _begin(play, _SETTING_OUT)
    yield from whole_game(play.game).march(play, whom, play.args.time)
    time = spelled_time(play.state.clock - before.clock)
    yield from _sum_up(play, before, whom, MARCHES(who=_named(whom), count=len(_named(whom)), time=time))


class _Watchers(Whom):
    def offer(self, context: Context) -> Iterator[Suggestion]:
        able = (who for who in context.state.combatants.values() if who.side != "foes" and not who.out)
        return (Suggestion(who.name, who.label) for who in able)


class CampArgs(Arguments):
    watch = pair(_Watchers(), _("NAMES"), label=_("On watch"))
    until = pair(TimeOfDay(), _("HOUR"), label=_("Until"))


def camp(play: Play[CampArgs]) -> Rule[None]:
    game, watch = whole_game(play.game), play.args.watch or []
    heroes = [who for who in play.state.combatants.values() if who.is_hero and not is_dead(game, who)]
    if not heroes:
        raise Refusal(_("There are no heroes here."))
    for who in filter(game.exit_for, watch):
        yield from play.forbid(_("{who} is in no state to keep watch.", who=who))
    party = heroes + [who for who in watch if who not in heroes]
    before = yield from _begin(play, _BEDTIME)
    yield from game.make_camp(play, party, watch, _length_of_night(play))
    for who in party:
        yield from refill(play, play.now(who), "day")
    head = CAMPS(time=spelled_time(play.state.clock - before.clock))
    yield from _sum_up(play, before, party, head)


def usual_camp(state: State) -> Command:
    """One that is made early in the evening lasts until dawn, rather than ending in the dead of night."""
    now = day_and_time(state)
    is_early = now is not None and NIGHT < (_DAWN - now[1]) % DAY < 2 * NIGHT
    return Command("camp", until=hour_face(_DAWN) if is_early else None)


def _length_of_night(play: Play[CampArgs]) -> int:
    now, until = day_and_time(play.state), play.args.until
    return NIGHT if now is None or until is None else max(NIGHT, (until - now[1]) % DAY)


def _begin(play: Play, usual_hour: int) -> Rule[State]:
    if play.state.fighting:
        raise Refusal(_("A fight is running. End it first."))
    if day_and_time(play.state) is None:
        yield from set_date(play, usual_hour)
    return play.state


def _named(whom: list[Combatant]) -> list[Combatant]:
    """A line that named someone unseen would be kept from the players."""
    return [who for who in whom if who.visible] or whom


def _sum_up(play: Play, before: State, whom: list[Combatant], head: Text) -> Rule[None]:
    """Everyone reads it, so it is made from what the players know."""
    then, now = (known_to_players(play.game, each) for each in (before, play.state))
    tolls = [
        (who, toll_on(play.game, who.id, then, now))
        for who in whom
        if who.is_hero and who.id in then.combatants and who.id in now.combatants
    ]
    news: list[Words] = []
    for _who, toll in tolls:
        alike = joined(*(who for who, same in tolls if same == toll), by=", ")
        if toll and (line := joined(alike, joined(*toll, by=", "), by=": ")) not in news:
            news.append(line)
    yield Said(lasting(joined(head, *news, date_of(play.state))))


JOURNEY = Verb(
    "journey",
    _("March for some hours, with all the tests that it takes"),
    journey,
    label=_("Who marches"),
    example="journey heroes 9h",
    tests=True,
    asks_once=True,
)
CAMP = Verb(
    "camp",
    _("Rest for eight hours, or until a later hour"),
    camp,
    example="camp watch=Ana",
    tests=True,
    asks_once=True,
)
VERBS = (JOURNEY, CAMP)
