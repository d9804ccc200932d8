"""Places on the table, as typed."""

import re

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.verbs import Context, Lookup
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text.spelling import shorten
from ultenor_tui.core.text.words import Words, _

_POINT = re.compile(r"\(?(-?[0-9]{1,6})\s*[,;]\s*(-?[0-9]{1,6})\)?")
_DECIMAL_LENGTH = re.compile(r"([0-9]+),([0-9]{1,2})\s*(?:c?m|m[eè]tr[eo]s?|meters?|cent[ií]m\w+)")


class OnTable(Lookup[Point]):
    """`X,Y` or `X;Y`, in centimetres from the top left."""

    def look_up(self, text: str, context: Context) -> Point:
        if length := _DECIMAL_LENGTH.fullmatch(text):
            raise Malformed(
                _(
                    "“{text}” is a length, and a place is needed. If you meant a place, write {point}.",
                    text=shorten(text),
                    point=f"{length[1]};{length[2]}",
                )
            )
        found = _POINT.fullmatch(text)
        if not found:
            raise Malformed(
                _("“{text}” is not a place such as 24,6, in whole centimetres.", text=shorten(text))
            )
        point, table = (int(found[1]), int(found[2])), context.state.table
        if not table.holds(point):
            raise Malformed(
                _(
                    "{place} is off the table, which runs from 0,0 to {corner}.",
                    place=spelled(point),
                    corner=spelled((table.width - 1, table.height - 1)),
                )
            )
        return point

    def fits(self, text: str) -> bool:
        return _POINT.fullmatch(text) is not None

    def is_whole(self, text: str, context: Context) -> bool:
        """A length such as `4,5 m` is kept whole to be refused, lest its unit be taken for a name."""
        return (" " in text and self.fits(text)) or _DECIMAL_LENGTH.fullmatch(text) is not None

    def in_own_words(self, text: str) -> Words:
        return _("{place}", place=text) if self.fits(text) else text


def spelled(point: Point) -> str:
    return f"{point[0]},{point[1]}"


def shown_place(point: Point) -> Words:
    """With a semicolon for those whose decimals have a comma."""
    return OnTable().in_own_words(spelled(point))
