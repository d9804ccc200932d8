"""Where a frightened combatant runs to, or hides."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import count, pairwise, product
from math import ceil, dist, hypot, inf
from typing import NamedTuple

from ultenor_tui.core.table.bases import HAIR, MELEE_REACH, Base, contact_distance
from ultenor_tui.core.table.lines import distance_to_line
from ultenor_tui.core.table.path_search import Course, with_slack
from ultenor_tui.core.table.paths import Route, along, can_stand
from ultenor_tui.core.table.reach import Reach
from ultenor_tui.core.table.sight import has_cover, seen_from, sees
from ultenor_tui.core.table.terrain import COVER, Point, Table
from ultenor_tui.core.table.work import charge

_FORESIGHT = 2
"""How many moves ahead a runner looks, so as to take the door rather than the nearest dead end."""
_MOST_CELLS = 11_000
"""How much ground a runner takes in at one look: all of the usual table."""
_MOST_LOOKS = 3
_LOOK_GROWS_BY = 10
_LONG_RUN = 60
_HORDE = 30
"""Runners with so many round them share their looks."""
_SQUARE = 8
"""Centimetres. Whether a spot is free is asked only of the bases about its square."""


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
    look = runner.look(mobility)
    spots = [spot for spot in look.spots if dist(spot, cause) >= runner.distance]
    in_view = seen_from(table, [cause])
    unseen = [spot for spot in spots if spot not in in_view]
    well_hidden = (spot for spot in unseen if not _shows_an_edge(table, Base(spot, mover.across), cause))
    if route := runner.first_route(look, well_hidden) or runner.first_route(look, unseen):
        return Flight(route, hidden=True)
    covered = (spot for spot in spots if _is_covered(table, cause, spot))
    if any(COVER in row for row in table.rows) and (route := runner.first_route(look, covered)):
        return Flight(route)
    flight = runner.run()
    if flight.leaves:
        return Flight(along(table, flight.route, mobility, runner.free))
    return flight


class _Look:
    """The spots within some cost of a place, or the nearest of them if they are too many."""

    def __init__(
        self, table: Table, mover: Base, cause: Point, horizon: float, enemies: Sequence[Base]
    ) -> None:
        self._start, self._cause, self._horizon = mover.at, cause, horizon
        self._sides, self._ends = (0, table.width - 1), (0, table.height - 1)
        self.reach = reach = Reach(table, mover, enemies)
        while reach.grown < horizon and reach.size < _MOST_CELLS:
            reach.grow(horizon if reach.complete else min(horizon, reach.grown + _LOOK_GROWS_BY))
        self.saw_all = reach.grown >= horizon
        charge(2 * reach.size)
        self.spots = reach.points(min(horizon, reach.grown))

    @cached_property
    def best_escapes(self) -> list[Point]:
        def escape(spot: Point) -> float:
            run_on = self._horizon - self.reach.rough_cost(spot) if self.is_exit(spot) else 0.0
            return dist(spot, self._cause) + run_on

        return sorted(self.spots, key=escape, reverse=True)

    def is_exit(self, spot: Point) -> bool:
        on_edge = spot[0] in self._sides or spot[1] in self._ends
        return on_edge and dist(spot, self._cause) >= dist(self._start, self._cause)


_shared_look = lru_cache(maxsize=32)(_Look)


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
        self.course, self.enemies = Course(table, mover, enemies), tuple(enemies)
        farthest = with_slack(_FORESIGHT * mobility) + mover.across
        charge((len(enemies) + len(others)) / 4)
        self.crowd = [
            each for each in (*enemies, *others) if dist(each.at, mover.at) < farthest + each.across
        ]
        self._about: dict[Point, list[Base]] = {}
        self.distance = dist(mover.at, cause)
        self.stay = Route((mover.at,), 0.0)
        self.saw_all = True
        feared = next((enemy for enemy in enemies if enemy.at == cause), Base(cause, mover.across))
        self._striking_distance = contact_distance(mover, feared) + MELEE_REACH

    def look(self, horizon: float) -> _Look:
        look = _Look(self.table, self.mover, self.cause, horizon, self.enemies)
        self.saw_all = look.saw_all
        return look

    def free(self, spot: Point) -> bool:
        middle = spot[0] // _SQUARE * _SQUARE + _SQUARE // 2, spot[1] // _SQUARE * _SQUARE + _SQUARE // 2
        if (near := self._about.get(middle)) is None:
            charge(len(self.crowd) / 6)
            within = 0.71 * _SQUARE + self.mover.across / 2
            near = [each for each in self.crowd if dist(each.at, middle) < within + each.across / 2]
            self._about[middle] = near
        charge(3 + len(near) / 4)
        return spot == self.mover.at or can_stand(self.table, Base(spot, self.mover.across), near)

    def run(self) -> Flight:
        if self.mobility < 1:
            return Flight(self.stay)
        return self._straight_away() or self._way_round()

    def first_route(self, look: _Look, spots: Iterable[Point]) -> Route | None:
        routes = (look.reach.route(spot) for spot in spots if self.free(spot))
        own = (self._joining(route) for route in routes if route)
        return next((route for route in own if route.cost < inf and self._keeps_clear(route)), None)

    def _joining(self, route: Route) -> Route:
        """A way that was found from a place near by is joined wherever that is shortest."""
        if route.points[0] == self.mover.at:
            return route
        if route.points[-1] == self.mover.at:
            return self.stay
        return self.course.pulled_taut((self.mover.at, *route.points))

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
        look = self._hordes_look(horizon) or self.look(horizon)
        route = self.first_route(look, look.best_escapes) or self.stay
        way_out = look.is_exit(route.points[-1])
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

    def _hordes_look(self, horizon: float) -> _Look | None:
        """The one from a mark of a ruling, which serves all who are near that mark and can walk to it."""
        apart = max(1, int(min(self.mobility, _LONG_RUN) * 2 / 3))
        if len(self.crowd) < _HORDE or self.distance < apart:
            return None
        across, down = ({each // apart * apart, ceil(each / apart) * apart} for each in self.mover.at)
        for mark in sorted(product(across, down), key=lambda mark: (dist(mark, self.mover.at), mark)):
            if self.course.admits(mark) and self.course.straight(mark).cost <= apart:
                scout = Base(mark, self.mover.across)
                look = _shared_look(self.table, scout, self.cause, horizon, self.enemies)
                return look if look.saw_all else None
        return None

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
