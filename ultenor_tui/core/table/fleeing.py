"""Where a frightened combatant runs to, or hides."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count, pairwise
from math import dist, hypot, inf
from typing import NamedTuple

from ultenor_tui.core.table.bases import HAIR, MELEE_REACH, Base, contact_distance
from ultenor_tui.core.table.lines import distance_to_line
from ultenor_tui.core.table.path_search import Course, with_slack
from ultenor_tui.core.table.paths import Route, along, can_stand
from ultenor_tui.core.table.reach import Reach
from ultenor_tui.core.table.sight import field_of_view, has_cover, sees
from ultenor_tui.core.table.terrain import COVER, Point, Table
from ultenor_tui.core.table.work import charge

_FORESIGHT = 2
"""How many moves ahead a runner looks, so as to take the door rather than the nearest dead end."""
_MOST_CELLS = 11_000
"""How much ground a runner takes in at one look: all of the usual table."""
_MOST_LOOKS = 3
_LOOK_GROWS_BY = 10
_LONG_RUN = 60


class Flight(NamedTuple):
    route: Route
    """Only the start, if there is nowhere better to go."""
    leaves: bool = False
    """The route ends at the edge of the table, and the runner goes over it."""
    cornered: bool = False
    """There is no way out: the route, if any, ends in a dead end."""
    hidden: bool = False
    """A hiding place was found, which the cause cannot see."""

    @property
    def to(self) -> Point:
        return self.route.points[-1]


def flee(
    table: Table, mover: Base, cause: Point, mobility: float, enemies: Sequence[Base], others: Sequence[Base]
) -> Flight:
    return _flight(table, mover, cause, mobility, tuple(enemies), tuple(others))


@lru_cache(maxsize=256)
def _flight(
    table: Table,
    mover: Base,
    cause: Point,
    mobility: float,
    enemies: tuple[Base, ...],
    others: tuple[Base, ...],
) -> Flight:
    """One who can run farther than they can look stops to look again."""
    whole = Route((mover.at,), 0.0)
    for _look in range(_MOST_LOOKS):
        here = mover._replace(at=whole.points[-1])
        runner = _Runner(table, here, cause, mobility - whole.cost, enemies, others)
        flight = runner.run()
        whole = Route(whole.points + flight.route.points[1:], whole.cost + flight.route.cost)
        if flight.leaves or runner.saw_all or not flight.route.cost:
            break
    return flight._replace(route=whole)


def hide(
    table: Table, mover: Base, cause: Point, mobility: float, enemies: Sequence[Base], others: Sequence[Base]
) -> Flight:
    """The nearest spot out of sight; failing that, behind cover; failing that, away, but on the table."""
    runner = _Runner(table, mover, cause, mobility, enemies, others)
    if not sees(table, cause, mover.at):
        return Flight(runner.stay, hidden=True)
    spots = [spot for spot in runner.look(mobility) if dist(spot, cause) >= runner.distance]
    in_view = bytearray(runner.course.footing.size)
    for y, first, last in field_of_view(table, cause):
        start = runner.course.footing.cell((first, y))
        in_view[start : start + last - first + 1] = b"\1" * (last - first + 1)
    unseen = [spot for spot in spots if not in_view[runner.course.footing.cell(spot)]]
    well_hidden = (spot for spot in unseen if not _shows_an_edge(table, Base(spot, mover.across), cause))
    if route := runner.first_route(well_hidden) or runner.first_route(unseen):
        return Flight(route, hidden=True)
    covered = (spot for spot in spots if _is_covered(table, cause, spot))
    if any(COVER in row for row in table.rows) and (route := runner.first_route(covered)):
        return Flight(route)
    flight = runner.run()
    if flight.leaves:
        return Flight(along(table, flight.route, mobility, runner.free))
    return flight


class _Runner:
    def __init__(
        self,
        table: Table,
        mover: Base,
        cause: Point,
        mobility: float,
        enemies: Sequence[Base],
        others: Sequence[Base],
    ) -> None:
        self.table, self.mover, self.cause, self.mobility = table, mover, cause, mobility
        self.course, self.reach = Course(table, mover, enemies), Reach(table, mover, enemies)
        farthest = with_slack(_FORESIGHT * mobility) + mover.across
        charge((len(enemies) + len(others)) / 4)
        self.crowd = [
            each for each in (*enemies, *others) if dist(each.at, mover.at) < farthest + each.across
        ]
        self.distance = dist(mover.at, cause)
        self.stay = Route((mover.at,), 0.0)
        self.saw_all = True
        feared = next((enemy for enemy in enemies if enemy.at == cause), Base(cause, mover.across))
        self._striking_distance = contact_distance(mover, feared) + MELEE_REACH

    def look(self, horizon: float) -> list[Point]:
        """The spots within that cost, or the nearest of them if they are too many."""
        reach = self.reach
        while reach.grown < horizon and reach.size < _MOST_CELLS:
            reach.grow(horizon if reach.complete else min(horizon, reach.grown + _LOOK_GROWS_BY))
        self.saw_all = reach.grown >= horizon
        charge(2 * reach.size)
        return reach.points(min(horizon, reach.grown))

    def free(self, spot: Point) -> bool:
        charge(3 + len(self.crowd) / 8)
        near = (each for each in self.crowd if dist(each.at, spot) < each.across + self.mover.across)
        return spot == self.mover.at or can_stand(self.table, Base(spot, self.mover.across), near)

    def run(self) -> Flight:
        if self.mobility < 1:
            return Flight(self.stay)
        return self._straight_away() or self._way_round()

    def first_route(self, spots: Iterable[Point]) -> Route | None:
        routes = (self.reach.route(spot) for spot in spots if self.free(spot))
        return next((route for route in routes if route and self._keeps_clear(route)), None)

    def _keeps_clear(self, route: Route) -> bool:
        """A way round may lead somewhat nearer to the cause, but never past it within its reach."""
        for a, b in pairwise(route.points):
            goes_past = dist(self.mover.at, b) > hypot(self.distance, dist(self.cause, b)) + HAIR
            berth = self._striking_distance if goes_past else min(self.distance, self._striking_distance)
            if distance_to_line(self.cause, a, b) < max(berth, self.distance / 2) - HAIR:
                return False
        return True

    def _straight_away(self) -> Flight | None:
        if not self.distance:
            return None
        (x, y), route = self.mover.at, self.stay
        east, south = (x - self.cause[0]) / self.distance, (y - self.cause[1]) / self.distance

        def spot_at(halves: int) -> Point:
            return round(x + east * halves / 2), round(y + south * halves / 2)

        def is_beyond(halves: int) -> bool:
            spot = spot_at(halves)
            return not self.table.holds(spot) or self.course.straight(spot).cost > self.mobility

        first = 1
        if self.mobility > _LONG_RUN:
            farthest = range(2 * (self.table.width + self.table.height))
            first = max(1, bisect(farthest, False, key=is_beyond) - 1)
        for spot in map(spot_at, count(first)):
            if not self.table.holds(spot):
                if self._can_step_off(route):
                    return Flight(route, leaves=True)
                break
            further = self.course.straight(spot)
            if further.cost == inf and dist(self.mover.at, spot) <= self.mobility:
                return None
            if further.cost > self.mobility + HAIR:
                break
            route = further
        return Flight(route) if self.free(route.points[-1]) else None

    def _way_round(self) -> Flight:
        horizon = _FORESIGHT * self.mobility
        if route := self._open_ground(horizon):
            return Flight(along(self.table, route, self.mobility, self.free))
        spots = self.look(horizon)

        def escape(spot: Point) -> float:
            run_on = horizon - self.reach.rough_cost(spot) if self._is_exit(spot) else 0.0
            return dist(spot, self.cause) + run_on

        route = self.first_route(sorted(spots, key=escape, reverse=True)) or self.stay
        way_out = self._is_exit(route.points[-1])
        if way_out and self._can_step_off(route):
            return Flight(route, leaves=True)
        dead_end = self.saw_all and not way_out and route.cost <= self.mobility
        return Flight(along(self.table, route, self.mobility, self.free), cornered=dead_end)

    def _open_ground(self, horizon: float) -> Route | None:
        """Straight away, if no look round could better it: a routed horde is only in its own way."""
        (x, y), table = self.mover.at, self.table
        if not self.distance or min(x, y, table.width - 1 - x, table.height - 1 - y) <= horizon:
            return None
        east, south = (x - self.cause[0]) / self.distance, (y - self.cause[1]) / self.distance
        route = self.course.straight((round(x + east * horizon), round(y + south * horizon)))
        return route if self.course.unbeatable(route) else None

    def _is_exit(self, spot: Point) -> bool:
        on_edge = spot[0] in (0, self.table.width - 1) or spot[1] in (0, self.table.height - 1)
        return on_edge and dist(spot, self.cause) >= self.distance

    def _can_step_off(self, route: Route) -> bool:
        return route.cost + 1 <= self.mobility + HAIR


def _is_covered(table: Table, viewer: Point, spot: Point) -> bool:
    charge(dist(viewer, spot))
    return has_cover(table, viewer, spot)


def _shows_an_edge(table: Table, base: Base, viewer: Point) -> bool:
    charge(dist(viewer, base.at))
    (x, y), radius = base.at, int(base.across / 2)
    rim = ((x - radius, y), (x + radius, y), (x, y - radius), (x, y + radius))
    return any(sees(table, viewer, point) for point in rim)
