"""Moving on the table."""

from itertools import pairwise
from math import dist, inf

from msgspec.structs import replace

from ultenor_tui.commands.names import WhomArgs
from ultenor_tui.commands.params import CommonArgs
from ultenor_tui.commands.points import OnTable, spelled
from ultenor_tui.commands.routes import Goal as Goal
from ultenor_tui.commands.routes import MoveArgs, chosen_route
from ultenor_tui.commands.routes import plan as plan
from ultenor_tui.commands.verbs.table.drawing import warn_of_walls
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.rules.changes import spend
from ultenor_tui.core.rules.placement import (
    Gathering,
    adjacent,
    base_of,
    base_size,
    enemies_in_reach,
    is_measured,
    knows_of,
)
from ultenor_tui.core.rules.placement import free_spot as free_spot
from ultenor_tui.core.rules.ruleset import Play, Rule, nothing
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.rules.visibility import look_from, lose_sight
from ultenor_tui.core.state.events import Moved, Said
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.table.bases import Base, overlaps
from ultenor_tui.core.table.lines import cells_along
from ultenor_tui.core.table.paths import Route
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.table.work import charge
from ultenor_tui.core.text.words import Phrase, _
from ultenor_tui.core.values.arguments import word

MOVES = Phrase("moves", "{who} moves")
MOVES_TO = Phrase("moves.to", "{who} moves {length:.1f} cm to {place}")
MOVES_IN_UNITS = Phrase("moves.units", "{who} moves {length:.1f} {unit} to {place}")
STAYS = Phrase("moves.stays", "{who} stays put, and spends no action")
PLACED = Phrase("placed", "{who} is placed at {place}")
LIFTED = Phrase("lifted", "{who} is taken off the table")
BUMPS = Phrase("moves.bumps", "{who} runs into {other}")

_GLANCE_EVERY = 4
"""Centimetres of a hero's way from one look round to the next."""
_MOST_GLANCES = 12
_WORK_TO_A_RANK = 3
"""Of a new view, for each row and each column of the table."""
_CELLS_TO_A_UNIT = 2000
"""Of putting the views together, which is done for each hero, and as if for 40 more."""


def walk(
    play: Play, who: Combatant, goals: list[Goal] | None, allowance: float, price: Rule[object] | None = None
) -> Rule[float]:
    """One move of at most `allowance` centimetres. Gives those covered.

    `price` spends the action, and is not played for one who has no step to take.
    With `toward`, or when several move at once, each goes as far along its way as it can.
    """
    who, state = play.now(who), play.state
    present = [play.now(goal) if isinstance(goal, Combatant) else goal for goal in goals or ()]
    placed = [goal for goal in present if not isinstance(goal, Combatant) or goal.at]
    try:
        if who.at and not goals and is_measured(state):
            raise Malformed(_("Say where {who} goes, as in: move 24,6", who=who))
        route = (yield from chosen_route(play, who, placed, allowance)) if who.at and placed else None
    except Refusal:
        # One who may not move at all is told that, rather than what is wrong with the way.
        yield from price or nothing()
        raise
    if price and route and not route.cost and is_measured(state):
        yield Said(STAYS(who=who))
        return 0.0
    yield from price or nothing()
    if route:
        return (yield from follow(play, who, route))
    if placed and not isinstance(placed[-1], Combatant):
        yield Moved(who.id, (placed[-1],))
    yield Said(MOVES(who=who))
    return 0.0


def follow(play: Play, who: Combatant, route: Route) -> Rule[float]:
    """Takes the route, whatever it costs, unless the mover falls while leaving an enemy's reach."""
    if left := enemies_left(play.state, who, route):
        yield from play.game.leaves_reach(play, who, left)
    if play.now(who).out and not who.out:
        return 0.0
    yield Moved(who.id, route.points)
    if who.is_hero and who.visible:
        yield from look_from(play, _glances(play, route))
    yield from lose_sight(play)
    end, cm = spelled(route.points[-1]), float(route.cost)
    if own := play.game.own_unit():
        yield Said(MOVES_IN_UNITS(who=who, length=cm * own[1], unit=own[0], place=end))
    else:
        yield Said(MOVES_TO(who=who, length=cm, place=end))
    here = Base(route.points[-1], base_size(who))
    for other in play.state.standing():
        if not knows_of(who, other) and (base := base_of(other)) and overlaps(here, base):
            yield Said(BUMPS(who=who, other=other), "warning")
    return route.cost


def _glances(play: Play, route: Route) -> list[Point]:
    """Where a hero looks round on the way. Those who walk together see much the same, so they share."""
    if not play.state.remembered:
        return []
    cells = [cell for leg in pairwise(route.points) for cell in cells_along(*leg)]
    most = max(1, min(_MOST_GLANCES, 2 * _MOST_GLANCES // len(CommonArgs(play.args).by or [None])))
    glances, table = cells[:: max(_GLANCE_EVERY, len(cells) // most)], play.state.table
    heroes = sum(who.is_hero for who in play.state.combatants.values())
    charge((len(glances) + 1) * (table.width + table.height) * _WORK_TO_A_RANK)
    charge((heroes + 40) * table.width * table.height / _CELLS_TO_A_UNIT)
    return glances


def enemies_left(state: State, who: Combatant, route: Route) -> list[Combatant]:
    """Those whom it knows of that are within reach of it now, and not at the route's end."""
    after = replace(who, at=route.points[-1])
    return [
        foe for foe in enemies_in_reach(state, who) if knows_of(who, foe) and not adjacent(state, after, foe)
    ]


def nearest_first(play: Play[MoveArgs]) -> list[Combatant]:
    """Those who move, in the order in which the ones behind find their way clear."""
    goal = play.args.goals[0] if play.args.goals else None
    aim = goal.at if isinstance(goal, Combatant) else goal
    return sorted(play.actors(), key=lambda who: dist(who.at, aim) if who.at and aim else 0)


def move(play: Play[MoveArgs]) -> Rule[None]:
    for who in nearest_first(play):
        strides = play.game.strides(play.state, play.now(who))
        price = spend(play, who, play.game.move_action)
        yield from walk(play, who, play.args.goals, strides[0].length if strides else inf, price)


class PlaceArgs(WhomArgs):
    at = word(OnTable(), _("X,Y"), default=None, label=_("Place"))


def place(play: Play[PlaceArgs]) -> Rule[None]:
    whom, at, before = play.args.who, play.args.at, play.state
    if at is None and not any(who.at for who in whom):
        raise Malformed(_("Say where {who} goes, as in: place Ana 24,6", who=whom[0]))
    gathering = Gathering(before, at, whom) if at and len(whom) > 1 else None
    for who in whom:
        spot = gathering.spot_for(who) if gathering else at
        if spot or who.at:
            yield Moved(who.id, (spot,) if spot else ())
    yield from lose_sight(play)
    for who in whom:
        if spot := play.now(who).at:
            yield Said(PLACED(who=who, place=spelled(spot)))
        elif who.at:
            yield Said(LIFTED(who=who))
    yield from warn_of_walls(play, before)


MOVE = Verb(
    "move",
    _("Move to a place, by way of others, or up to someone"),
    move,
    key="m",
    label=_("move"),
    example="move 24,6",
    acts=True,
    for_players=True,
)
PLACE = Verb(
    "place",
    _("Put someone anywhere on the table for free, or with no place take them off it"),
    place,
    key="p",
    example="place Ana 24,6",
)
VERBS = (MOVE, PLACE)
