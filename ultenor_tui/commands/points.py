"""Places on the table, as typed."""

import re

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.verbs import Context, Lookup
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text.spelling import shorten
from ultenor_tui.core.text.words import _

_POINT = re.compile(r"\(?(-?[0-9]{1,6})\s*[,;]\s*(-?[0-9]{1,6})\)?")


class OnTable(Lookup[Point]):
    """`X,Y` in centimetres from the top left."""

    def look_up(self, text: str, context: Context) -> Point:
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


def spelled(point: Point) -> str:
    return f"{point[0]},{point[1]}"
