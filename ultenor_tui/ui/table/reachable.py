"""Where one combatant can go from the end of its way so far, worked out a little at a time."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import dist

from ultenor_tui.core.rules.placement import base_size, enemy_bases
from ultenor_tui.core.rules.ruleset import Stride
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.table.bases import HAIR, Base, contact_distance
from ultenor_tui.core.table.path_search import Route, with_slack
from ultenor_tui.core.table.paths import FAR, find_route
from ultenor_tui.core.table.reach import Reach
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.ui.table.picture import Shade

AT_ONCE = 30
"""Centimetres that are shaded before the first frame."""
_CELLS_TO_A_SLICE = 600
_ROUTES_TO_A_SLICE = 6
_WITHOUT_STRIDES = 60


class Reachable:
    def __init__(self, state: State, who: Combatant, strides: Sequence[Stride], so_far: Route) -> None:
        self.so_far = so_far
        self._limits = sorted({min(FAR, each.length - so_far.cost) for each in strides})
        self._longest = max(0, self._limits[-1]) if strides else _WITHOUT_STRIDES
        self._most = max([self._longest, *(each.length - so_far.cost for each in strides)])
        """As far as a move goes, which may be farther than is shaded."""
        base, horizon = Base(so_far.points[-1], base_size(who)), with_slack(self._most)
        near = [
            each
            for each in enemy_bases(state, who)
            if dist(each.at, base.at) < horizon + contact_distance(base, each)
        ]
        self._reach = Reach(state.table, base, near)
        self._aimed_at = partial(find_route, state.table, base, enemies=near, limit=self._most)
        self._reach.grow(min(AT_ONCE, self._longest))
        self.shades: tuple[Shade, ...] = ()
        self._shade()
        self._work = self._slices()

    def route(self, point: Point) -> Route | None:
        """The whole way there, if one move can go it."""
        if dist(self.so_far.points[-1], point) > self._most + HAIR:
            return None
        leg = self._reach.route(point)
        if not leg and self._reach.grown < self._most:
            leg = self._aimed_at(point)
        return leg and Route(self.so_far.points + leg.points[1:], self.so_far.cost + leg.cost)

    def fill_in(self) -> bool:
        """A few milliseconds' work. Says whether there is more."""
        return next(self._work, False)

    def _slices(self) -> Iterator[bool]:
        reach = self._reach
        while reach.grown < self._longest:
            # A ring of this depth holds about that many cells.
            reach.grow(min(self._longest, reach.grown + _CELLS_TO_A_SLICE / (6 * reach.grown)))
            yield True
        if self._longest > AT_ONCE:
            self._shade()
        doubtful = [point for limit in self._limits for point in reach.doubtful(limit)]
        for index, point in enumerate(doubtful):
            if index % _ROUTES_TO_A_SLICE == 0:
                yield True
            reach.route(point)
        if doubtful:
            self._shade()

    def _shade(self) -> None:
        """The longest stride, and the shortest over it."""
        inks = {self._limits[-1]: "reach-far", self._limits[0]: "reach"} if self._limits else {}
        self.shades = tuple(
            Shade(self._reach.spans(min(limit, self._reach.grown)), ink) for limit, ink in inks.items()
        )
