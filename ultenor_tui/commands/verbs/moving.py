"""Moving on the table."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from math import dist

from msgspec.structs import replace

from ultenor_tui.commands.names import WHOM, Who, find_one
from ultenor_tui.commands.points import OnTable, spelled
from ultenor_tui.core.changes import spend
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.events import Moved, Said
from ultenor_tui.core.kinds import Suggestion
from ultenor_tui.core.placement import adjacent, base_of, base_size, is_measured, obstacles
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.state import Combatant, State
from ultenor_tui.core.table.bases import Base
from ultenor_tui.core.table.paths import Route, can_stand, route_through, route_to_contact
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text import Phrase, _
from ultenor_tui.core.verbs import Context, Lookup, Param, Verb

MOVES = Phrase("moves", "{who} moves")
MOVES_TO = Phrase("moves.to", "{who} moves {length:.1f} cm to {place}")
PLACED = Phrase("placed", "{who} is placed at {place}")
LIFTED = Phrase("lifted", "{who} is taken off the table")

Goal = Point | Combatant
"""A place, or someone to go to base contact with."""


class Destination(Lookup):
    def look_up(self, text: str, context: Context) -> Goal:
        is_place = OnTable().fits(text) or not any(character.isalpha() for character in text)
        return OnTable().look_up(text, context) if is_place else find_one(context.state, text)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return Who().offer(context)


GOALS = Param("goals", Destination(), shown=_("X,Y|NAME"), optional=True, many=True)


def plan(state: State, who: Combatant, goals: list[Goal], limit: float) -> Route | None:
    """The shortest way by all the goals in turn."""
    base = base_of(who)
    assert base is not None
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


def walk(play: Play, who: Combatant, goals: list[Goal] | None, allowance: float) -> Rule[None]:
    """One move of at most `allowance` centimetres. The caller spends the action."""
    who, state = play.now(who), play.state
    placed = [goal for goal in goals or () if not isinstance(goal, Combatant) or goal.at]
    if who.at is None or not placed:
        if who.at and is_measured(state):
            raise Malformed(_("Say where {who} goes, as in: move 24,6", who=who))
        if placed and not isinstance(placed[-1], Combatant):
            yield Moved(who.id, (placed[-1],))
        yield Said(MOVES(who=who))
        return
    route = yield from _checked_route(play, who, placed, allowance)
    yield from follow(play, who, route)


def follow(play: Play, who: Combatant, route: Route) -> Rule[None]:
    if left := enemies_left(play.state, who, route):
        yield from play.game.leaves_reach(play, who, left)
    if not play.now(who).out or who.out:
        yield Moved(who.id, route.points)
        yield Said(MOVES_TO(who=who, length=float(route.cost), place=spelled(route.points[-1])))


def enemies_left(state: State, who: Combatant, route: Route) -> list[Combatant]:
    """Those within reach of it now, and not at the route's end."""
    after = replace(who, at=route.points[-1])
    return [
        foe for foe in state.enemies(who) if adjacent(state, who, foe) and not adjacent(state, after, foe)
    ]


def free_spot(state: State, who: Combatant, near: Point) -> Point:
    """That place, or the nearest to it where the base fits."""
    others = obstacles(state, replace(who, side="neutral"))[1]
    return next(
        (at for at in _around(near) if can_stand(state.table, Base(at, base_size(who)), others)), near
    )


def move(play: Play) -> Rule[None]:
    for who in play.actors():
        strides = play.game.strides(play.state, play.now(who))
        yield from spend(play, who, play.game.move_action)
        yield from walk(play, who, play.args["goals"], strides[0].length if strides else float("inf"))


def place(play: Play) -> Rule[None]:
    whom, at = play.args["who"], play.args["at"]
    for who in whom:
        spot = at if at is None or len(whom) == 1 else free_spot(play.state, who, at)
        yield Moved(who.id, (spot,) if spot else ())
        yield Said(PLACED(who=who, place=spelled(spot)) if spot else LIFTED(who=who))


def _checked_route(play: Play, who: Combatant, goals: list[Goal], allowance: float) -> Rule[Route]:
    state = play.state
    route = plan(state, who, goals, allowance * 2 + 30)
    if not is_measured(state):
        return route or _straight(who, goals)
    if route is None:
        yield from play.forbid(
            _("{who} has no way there within {most:g} cm.", who=who, most=float(allowance))
        )
        return _straight(who, goals)
    if route.cost > allowance + 1e-6:
        yield from play.forbid(
            _(
                "That is {length:.1f} cm, and {who} can go {most:g}.",
                length=float(route.cost),
                who=who,
                most=float(allowance),
            )
        )
    if not can_stand(state.table, Base(route.points[-1], base_size(who)), obstacles(state, who)[1]):
        yield from play.forbid(
            _("There is no room for {who} at {place}.", who=who, place=spelled(route.points[-1]))
        )
    return route


def _straight(who: Combatant, goals: list[Goal]) -> Route:
    if isinstance(goals[-1], Combatant):
        raise Refusal(_("There is no free spot beside {other}. Give a place instead.", other=goals[-1]))
    points = tuple(at for goal in (who, *goals) if (at := goal.at if isinstance(goal, Combatant) else goal))
    return Route(points, sum(dist(a, b) for a, b in pairwise(points)))


def _around(centre: Point) -> Iterator[Point]:
    for ring in range(60):
        steps = range(-ring, ring + 1)
        edge = {
            (dx, dy) for along in steps for side in (-ring, ring) for dx, dy in ((along, side), (side, along))
        }
        for dx, dy in sorted(edge, key=lambda step: (step[0] ** 2 + step[1] ** 2, -step[0], step[1])):
            yield centre[0] + dx, centre[1] + dy


MOVE = Verb(
    "move",
    _("Move to a place, by way of others, or up to someone"),
    move,
    (GOALS,),
    ("mover", "déplacer"),
    "m",
    _("move"),
    "move 24,6",
    acts=True,
    for_players=True,
)
PLACE = Verb(
    "place",
    _("Put someone anywhere on the table for free, or with no place take them off it"),
    place,
    (WHOM, Param("at", OnTable(), shown="X,Y", optional=True)),
    ("posicionar", "placer"),
    "p",
    example="place Ana 24,6",
)
VERBS = (MOVE, PLACE)
