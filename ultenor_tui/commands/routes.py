"""Which way a mover takes to its goals, and why it may not."""

from collections.abc import Callable, Iterable
from itertools import compress, groupby, pairwise, repeat
from math import dist, floor, inf

from msgspec.structs import replace

from ultenor_tui.commands.names import Who, find_one
from ultenor_tui.commands.params import CommonArgs
from ultenor_tui.commands.points import OnTable, spelled
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.placement import (
    allowed_length,
    base_of,
    base_size,
    bases,
    is_measured,
    knows_of,
    measured_length,
    obstacles,
)
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Context, Lookup
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.table.bases import HAIR, Base
from ultenor_tui.core.table.move_costs import footing_of
from ultenor_tui.core.table.paths import (
    Route,
    along,
    approach,
    can_stand,
    nearest_room,
    route_through,
    route_to_contact,
    touching,
)
from ultenor_tui.core.table.terrain import UNKNOWN, Point
from ultenor_tui.core.table.work import charge
from ultenor_tui.core.text.words import Phrase, Text, Words, _
from ultenor_tui.core.values.arguments import Arguments, flag, many
from ultenor_tui.core.values.fields import BASE_SIZES
from ultenor_tui.core.values.kinds import Suggestion

BLOCKED = Phrase("moves.blocked", "{who} finds the way shut")
_NO_LENGTH = Phrase("typed.no-length", "“{typed}” is taken as a place and then {who}, not as a length")

_WIDEST_BASE = max(BASE_SIZES.values())

Goal = Point | Combatant
"""A place, or someone to go to base contact with."""


class Destination(Lookup[Goal]):
    def look_up(self, text: str, context: Context) -> Goal:
        could_be_name = any(map(str.isalpha, text)) or Who().is_whole(text, context)
        is_place = OnTable().fits(text) or OnTable().is_whole(text, context) or not could_be_name
        return OnTable().look_up(text, context) if is_place else find_one(context.state, text)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return Who().offer(context)

    def is_whole(self, text: str, context: Context) -> bool:
        place, _space, last = text.rpartition(" ")
        labelled = next(
            (who for who in context.state.combatants.values() if who.at and who.label == last), None
        )
        if not (labelled and OnTable().fits(place) and OnTable().is_whole(text, context)):
            return Who().is_whole(text, context) or OnTable().is_whole(text, context)
        # `4,5 m` would be a length, were `m` not someone to go on to.
        if (remark := _NO_LENGTH(typed=text, who=labelled)) not in context.remarks:
            context.remarks.append(remark)
        return False

    def in_own_words(self, text: str) -> Words:
        return OnTable().in_own_words(text)


class MoveArgs(Arguments):
    goals = many(Destination(), _("X,Y|NAME"), default=None)
    toward = flag(names=("towards",))


def chosen_route(play: Play, who: Combatant, goals: list[Goal], allowance: float) -> Rule[Route | None]:
    state, limit, route = _as_known(play), worth_measuring(allowance), None
    if MoveArgs(play.args).toward or len(CommonArgs(play.args).by or ()) > 1:
        route = _as_far_as_it_goes(state, who, goals, allowance)
    route = route or plan(state, who, goals, limit)
    if route and isinstance(goals[-1], Combatant):
        route = closed_up(state, who, goals[-1], route, allowance)
    if not is_measured(state):
        return route or _straight(who, goals)
    if route is None:
        yield from play.forbid(_no_way(play, state, who, goals[-1], allowance))
        if route := _straight(who, goals):
            return route
        raise Refusal(_("There is no free spot beside {other}. Give a place instead.", other=goals[-1]))
    if route.cost > allowance + 1e-6:
        yield from play.forbid(
            _(
                "That is {length}, and {who} can go {most}.",
                length=measured_length(play, route.cost),
                who=who,
                most=allowed_length(play, _tenths(allowance)),
            )
        )
    if route.cost and not fits(state, who, route.points[-1]):
        yield from play.forbid(
            _("There is no room for {who} at {place}.", who=who, place=spelled(route.points[-1]))
        )
    if any(footing_of(play.state.table.rows).line_cost(*leg) == inf for leg in pairwise(route.points)):
        # The ground has changed since the players saw it, and they learn so only by going there.
        yield Said(BLOCKED(who=who), "warning")
        return along(play.state.table, route, route.cost, room_for(state, who))
    return route


def _as_known(play: Play) -> State:
    """Under fog a player finds the way by what the heroes have seen, or a refusal would map the rest."""
    state = play.state
    return replace(state, table=state.remembered) if state.remembered and play.args.from_player else state


def plan(state: State, who: Combatant, goals: list[Goal], limit: float) -> Route | None:
    """The shortest way by all the goals in turn. One to a combatant ends as soon as it is in reach."""
    base = base_of(who)
    assert base is not None
    charge(4 * len(state.combatants))
    enemies, others = obstacles(state, who)
    route = Route((base.at,), 0)
    for _kind, run in groupby(goals, key=lambda goal: goal.id if isinstance(goal, Combatant) else None):
        here, left, ahead = Base(route.points[-1], base.across), limit - route.cost, list(run)
        if isinstance(ahead[0], Combatant):
            target = base_of(state.combatants[ahead[0].id])
            leg = route_to_contact(state.table, here, target, enemies, others, left) if target else None
        else:
            points = [goal for goal in ahead if not isinstance(goal, Combatant)]
            leg = route_through(state.table, here, points, enemies, left)
        if not leg:
            return None
        route = Route(route.points + leg.points[1:], route.cost + leg.cost)
    return route


def closed_up(state: State, who: Combatant, target: Combatant, route: Route, allowance: float) -> Route:
    """On from within reach of the target to touching it, if the allowance has the last centimetre."""
    mover, other = base_of(who), base_of(state.combatants[target.id])
    if not (mover and other and route.cost) or dist(route.points[-1], other.at) > 2 * _WIDEST_BASE:
        return route
    return touching(state.table, mover, other, route, *obstacles(state, who), allowance)


def _as_far_as_it_goes(state: State, who: Combatant, goals: list[Goal], allowance: float) -> Route | None:
    table, last = state.table, goals[-1]
    if isinstance(last, Combatant) and (
        route := _from_afar(state, who, goals, allowance) or plan(state, who, goals, inf)
    ):
        return along(table, route, allowance, room_for(state, who))
    aim = last.at if isinstance(last, Combatant) else last
    spot = aim and nearest_room(table, Base(aim, base_size(who)), obstacles(state, who)[1])
    route = plan(state, who, [*goals[:-1], spot], inf) if spot else None
    return route and along(table, route, allowance, room_for(state, who))


def _from_afar(state: State, who: Combatant, goals: list[Goal], allowance: float) -> Route | None:
    if len(goals) > 1 or not isinstance(goals[0], Combatant):
        return None
    mover, target = base_of(who), base_of(state.combatants[goals[0].id])
    enemies = bases([foe for foe in state.enemies(who) if knows_of(who, foe)])
    return mover and target and approach(state.table, mover, target, enemies, allowance)


def worth_measuring(allowance: float) -> float:
    """Far enough for a refusal to tell the true length, without searching the whole table."""
    return allowance * 2 + 30


def fits(state: State, who: Combatant, at: Point) -> bool:
    return room_for(state, who)(at)


def room_for(state: State, who: Combatant) -> Callable[[Point], bool]:
    """Whether it can stop at a spot. One at the back of a horde asks this of many."""
    charge(len(state.combatants) / 4)
    others = [each for each in state.combatants.values() if each.at and not each.out and each.id != who.id]
    spots, size = [each.at for each in others if each.at], base_size(who)
    farthest = (size + _WIDEST_BASE) / 2

    def has_room(at: Point) -> bool:
        charge(10 + len(spots) / 20)
        near = compress(others, map(farthest.__gt__, map(dist, spots, repeat(at))))
        known = (base for each in near if knows_of(who, each) and (base := base_of(each)))
        return can_stand(state.table, Base(at, size), known)

    return has_room


def _no_way(play: Play, state: State, who: Combatant, goal: Goal, allowance: float) -> Text:
    if not isinstance(goal, Combatant):
        if state.table.ground(goal) == UNKNOWN:
            return _("No hero has seen {place} yet.", place=spelled(goal))
        if not fits(state, who, goal):
            return _("There is no room for {who} at {place}.", who=who, place=spelled(goal))
    if allowance == inf:
        return _("{who} has no way there.", who=who)
    return _("{who} has no way there within {most}.", who=who, most=allowed_length(play, _tenths(allowance)))


def _tenths(allowance: float) -> float:
    """Rounded down, so that a move of the length told is allowed."""
    return floor(allowance * 10 + HAIR) / 10


def _straight(who: Combatant, goals: list[Goal]) -> Route | None:
    if isinstance(goals[-1], Combatant):
        return None
    points = tuple(at for goal in (who, *goals) if (at := goal.at if isinstance(goal, Combatant) else goal))
    return Route(points, sum(dist(a, b) for a, b in pairwise(points)))
