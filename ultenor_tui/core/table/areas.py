"""Areas of effect: which bases they touch, and which cells to shade."""

from math import atan2, ceil, cos, dist, hypot, radians, remainder, sin, tau
from typing import NamedTuple, TypeAlias

from ultenor_tui.core.table.bases import HAIR, Base
from ultenor_tui.core.table.lines import distance_to_line
from ultenor_tui.core.table.shapes import spans_of
from ultenor_tui.core.table.sight import field_of_view, sees
from ultenor_tui.core.table.terrain import Point, Span, Table


class Circle(NamedTuple):
    origin: Point
    length: float
    """The radius."""

    def distance(self, point: Point) -> float:
        return max(0.0, dist(self.origin, point) - self.length)


class Cone(NamedTuple):
    origin: Point
    toward: Point
    length: float
    degrees: float = 60.0

    def distance(self, point: Point) -> float:
        ahead, aside = _seen_from(self.origin, self.toward, point)
        half = radians(self.degrees) / 2
        if atan2(aside, ahead) <= half:
            return max(0.0, hypot(ahead, aside) - self.length)
        return distance_to_line((ahead, aside), (0, 0), (self.length * cos(half), self.length * sin(half)))


class Line(NamedTuple):
    origin: Point
    toward: Point
    length: float
    width: float = 1.0

    def distance(self, point: Point) -> float:
        ahead, aside = _seen_from(self.origin, self.toward, point)
        return hypot(max(0.0, -ahead, ahead - self.length), max(0.0, aside - self.width / 2))


Template: TypeAlias = Circle | Cone | Line


def touches(table: Table, template: Template, base: Base) -> bool:
    """Any part of the base counts, but walls shelter. A cone or a line spares the one from whom it comes."""
    if base.at == template.origin:
        return isinstance(template, Circle)
    return template.distance(base.at) <= base.across / 2 + HAIR and sees(table, template.origin, base.at)


def shaded(table: Table, template: Template) -> list[Span]:
    """The cells inside it that no wall shelters."""
    x0, y0 = template.origin
    extent = ceil(template.length + (template.width if isinstance(template, Line) else 0))
    return spans_of(
        (x, y)
        for y, first, last in field_of_view(table, template.origin)
        if abs(y - y0) <= extent
        for x in range(max(first, x0 - extent), min(last, x0 + extent) + 1)
        if template.distance((x, y)) <= HAIR
    )


def _seen_from(origin: Point, toward: Point, point: Point) -> tuple[float, float]:
    """How far the point lies ahead, and how far to either side."""
    heading = atan2(toward[1] - origin[1], toward[0] - origin[0])
    angle = abs(remainder(atan2(point[1] - origin[1], point[0] - origin[0]) - heading, tau))
    return dist(origin, point) * cos(angle), dist(origin, point) * sin(angle)
