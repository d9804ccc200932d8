"""All that a mover can reach, worked out from near to far so that the screen need not wait for the whole."""

from collections.abc import Sequence
from math import dist, inf

from ultenor_tui.core.table.bases import HAIR, Base
from ultenor_tui.core.table.path_search import LONG_WAY, Course, Route, Search, with_slack
from ultenor_tui.core.table.terrain import Point, Span, Table

EXACT_UP_TO = 60
"""Centimetres. A wider rim has thousands of cells, each with a long way to measure."""


class Reach:
    """Its routes and costs are those of `find_route`. The mover must be on the table."""

    def __init__(self, table: Table, mover: Base, enemies: Sequence[Base]) -> None:
        self._table = table
        self._course = Course(table, mover, enemies)
        self._search = Search(self._course)
        self._routes: dict[Point, Route] = {}
        self.grown = 0.0
        """How far it has been worked out, in centimetres."""

    @property
    def complete(self) -> bool:
        """Whether growing would find no new cell."""
        return self._search.horizon == inf

    def grow(self, up_to_cm: float) -> None:
        self._search.run(with_slack(up_to_cm))
        self.grown = max(self.grown, up_to_cm)

    def route(self, point: Point) -> Route | None:
        """None if there is no way, or none as far as it has grown."""
        if not self._table.holds(point):
            return None
        route = self._routes.get(point) or self._long_way(point) or self._search.route(point)
        if self._course.footing.cell(point) in self._search.settled:
            self._routes[point] = route
        return route if route.cost < (inf if self.complete else self.grown + HAIR) else None

    def _long_way(self, point: Point) -> Route | None:
        if self.rough_cost(point) < LONG_WAY * 0.9 or self.rough_cost(point) == inf:
            return None
        return (
            None if self._course.unbeatable(self._course.straight(point)) else self._course.by_corners(point)
        )

    @property
    def size(self) -> int:
        """How many cells it has found."""
        return len(self._search.settled)

    def rough_cost(self, point: Point) -> float:
        """Up to a few percent over `cost`, and at once."""
        return self._search.settled.get(self._course.footing.cell(point), inf)

    def cost(self, point: Point) -> float:
        """Infinite where `route` is None. To shade many cells, `within` and `spans` are far quicker."""
        route = self.route(point)
        return route.cost if route else inf

    def within(self, point: Point, limit: float) -> bool:
        """Whether the point surely costs `limit` or less.

        Round a bend this may stop a few percent short, until each `doubtful` point has had its `route`.
        """
        return self._table.holds(point) and self._affords(self._course.footing.cell(point), limit)

    def points(self, limit: float) -> list[Point]:
        """Every point that is `within` the limit, roughly from near to far."""
        point = self._course.footing.point
        settled = self._search.settled.items()
        return [point(cell) for cell, cost in settled if cost <= limit or self._affords(cell, limit)]

    def spans(self, limit: float) -> list[Span]:
        """Past `EXACT_UP_TO`, they stop up to 3% short."""
        marks = bytearray(self._course.footing.size)
        rim = with_slack(limit) if limit <= EXACT_UP_TO else limit
        for cell, cost in self._search.settled.items():
            if cost > rim:
                break
            marks[cell] = cost <= limit or self._affords(cell, limit)
        return self._course.footing.spans(marks)

    def doubtful(self, limit: float) -> list[Point]:
        """The points at the rim of which only `route` can tell whether they are within the limit."""
        if limit > EXACT_UP_TO:
            return []
        start, point, rim = self._course.start, self._course.footing.point, with_slack(limit)
        near = (cell for cell, cost in self._search.settled.items() if limit < cost <= rim)
        unsure = (point(cell) for cell in near if not self._affords(cell, limit))
        return [at for at in unsure if at not in self._routes and dist(start, at) < limit + HAIR]

    def _affords(self, cell: int, limit: float) -> bool:
        in_strides = self._search.settled.get(cell)
        if in_strides is None or in_strides > with_slack(limit):
            return False
        if in_strides <= limit:
            return True
        start, point = self._course.start, self._course.footing.point(cell)
        if route := self._routes.get(point):
            return route.cost < limit + HAIR
        return dist(start, point) < limit + HAIR and self._course.line_cost(start, point) < limit + HAIR
