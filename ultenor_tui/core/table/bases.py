"""Round bases, and the distances between their edges."""

from math import dist
from typing import NamedTuple

from ultenor_tui.core.table.terrain import Point

MELEE_REACH = 1.0
HAIR = 1e-9
"""Lengths closer than this are equal: it absorbs the rounding of square roots and sums."""


class Base(NamedTuple):
    at: Point
    across: float
    """The diameter, in centimetres."""


def contact_distance(a: Base, b: Base) -> float:
    """How far apart the centres are when the bases touch."""
    return (a.across + b.across) / 2


def gap(a: Base, b: Base) -> float:
    return max(0.0, dist(a.at, b.at) - contact_distance(a, b))


def in_reach(a: Base, b: Base) -> bool:
    return gap(a, b) <= MELEE_REACH + HAIR


def overlaps(a: Base, b: Base) -> bool:
    """Bases that only touch do not overlap."""
    return dist(a.at, b.at) < (a.across + b.across) / 2 - HAIR
