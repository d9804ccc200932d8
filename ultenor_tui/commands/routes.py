"""Which way a mover takes to its goals, and why it may not."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from math import dist, floor, inf

from msgspec.structs import replace

from ultenor_tui.commands.names import Who, find_one
from ultenor_tui.commands.params import CommonArgs
from ultenor_tui.commands.points import OnTable, spelled
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.placement import (
    WIDEST_BASE,
    allowed_length,
    base_of,
    base_size,
    bases_near,
    enemy_bases,
    is_measured,
    measured_length,
)
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Context, Lookup
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.table.bases import HAIR, MELEE_REACH, Base, contact_distance
from ultenor_tui.core.table.long_ways import approach, pressing_on
from ultenor_tui.core.table.move_costs import footing_of
from ultenor_tui.core.table.paths import (
    Route,
    along,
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
from ultenor_tui.core.values.kinds import Suggestion

BLOCKED = Phrase("moves.blocked", "{who} finds the way shut")
_NO_LENGTH = Phrase("typed.no-length", "“{typed}” is taken as a place and then {who}, not as a length")

_STRETCH = 5
_LOOKS_FOR_ROOM = (6, 20, inf)
"""In centimetres. The nearest room is seldom far, and a wide look must mind the whole crowd."""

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
    goals = many(Destination(), _("X,Y|NAME"), default=None, label=_("Destination"))
    toward = flag(names=("towards",))


def chosen_route(play: Play, who: Combatant, goals: list[Goal], allowance: float) -> Rule[Route | None]:
    state, limit, route = _as_known(play), worth_measuring(allowance), None
    if is_partial := MoveArgs(play.args).toward or len(CommonArgs(play.args).by or ()) > 1:
        route = _as_far_as_it_goes(state, who, goals, allowance)
    route = route or plan(state, who, goals, limit)
    if route and isinstance(goals[-1], Combatant):
        route = closed_up(state, who, goals[-1], route, allowance)
    if not is_measured(state):
        return route or _straight(who, goals)
    if route is None:
        yield from play.forbid(_no_way(play, state, who, goals[-1], inf if is_partial else allowance))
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
        return as_far_as(replace(state, table=play.state.table), who, route, route.cost)
    return route


def _as_known(play: Play) -> State:
    """Under fog a player finds the way by what the heroes have seen, or a refusal would map the rest."""
    state = play.state
    return replace(state, table=state.remembered) if state.remembered and play.args.from_player else state


def plan(state: State, who: Combatant, goals: list[Goal], limit: float) -> Route | None:
    """The shortest way by all the goals in turn. One to a combatant ends as soon as it is in reach."""
    base = base_of(who)
    assert base is not None
    enemies = enemy_bases(state, who)
    route = Route((base.at,), 0)
    for _kind, run in groupby(goals, key=lambda goal: goal.id if isinstance(goal, Combatant) else None):
        here, left, ahead = Base(route.points[-1], base.across), limit - route.cost, list(run)
        if isinstance(ahead[0], Combatant):
            target = base_of(state.combatants[ahead[0].id])
            if target is None:
                return None
            leg = route_to_contact(state.table, here, target, enemies, _round(state, who, target), left)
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
    if not (mover and other and route.cost) or dist(route.points[-1], other.at) > 2 * WIDEST_BASE:
        return route
    return touching(
        state.table, mover, other, route, enemy_bases(state, who), _round(state, who, other), allowance
    )


def _round(state: State, who: Combatant, target: Base) -> list[Base]:
    """The bases that may take up a spot from which it would reach the target."""
    reach = contact_distance(Base(target.at, base_size(who)), target) + MELEE_REACH
    return bases_near(state, who, target.at, reach)


def _as_far_as_it_goes(state: State, who: Combatant, goals: list[Goal], allowance: float) -> Route | None:
    mover = base_of(who)
    aims = [
        base_of(state.combatants[each.id]) if isinstance(each, Combatant) else Base(each, 0) for each in goals
    ]
    first, last, footing = aims[0], aims[-1], footing_of(state.table.rows)
    if not (mover and first and last):
        return None
    route, enemies = None, enemy_bases(state, who)
    # While the first goal is well beyond one move, the others need only be on this side of the walls.
    if not any(footing.walled_off(mover.at, aim.at) for aim in aims[1:] if aim):
        route = approach(state.table, mover, first, enemies, allowance)
    if not route and isinstance(goals[-1], Combatant):
        route = plan(state, who, goals, inf)
    if not route and (spot := _room_near(state, who, last.at)):
        route = plan(state, who, [*goals[:-1], spot], inf)
    if not route and len(goals) == 1:
        route = pressing_on(state.table, mover, last.at, enemies)
    return route and as_far_as(state, who, route, allowance)


def _room_near(state: State, who: Combatant, at: Point) -> Point | None:
    for look in _LOOKS_FOR_ROOM:
        spot = nearest_room(state.table, Base(at, base_size(who)), bases_near(state, who, at, look))
        if spot is None or dist(spot, at) <= look:
            break
    return spot


def worth_measuring(allowance: float) -> float:
    """Far enough for a refusal to tell the true length, without searching the whole table."""
    return allowance * 2 + 30


def fits(state: State, who: Combatant, at: Point) -> bool:
    return can_stand(state.table, Base(at, base_size(who)), bases_near(state, who, at, 0))


def as_far_as(state: State, who: Combatant, route: Route, length: float) -> Route:
    """The route for that length at most, to the last spot where there is room to stop."""
    size, crowd, centre = base_size(who), list[Base](), None

    def has_room(at: Point) -> bool:
        """One at the back of a horde asks this of many spots, each beside the last."""
        nonlocal crowd, centre
        if centre is None or dist(at, centre) > _STRETCH:
            crowd, centre = bases_near(state, who, at, _STRETCH), at
        charge(3 + len(crowd) / 4)
        return can_stand(state.table, Base(at, size), crowd)

    return along(state.table, route, length, has_room)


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
