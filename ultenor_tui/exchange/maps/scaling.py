"""What every map format comes to, and the scaling from squares to centimetres that they share."""

from collections.abc import Iterable, Sequence
from math import ceil

from ultenor_tui.commands.verbs.table.maps import LINES_LEFT_OUT, UNKNOWN_MARKS
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.table.terrain import LARGEST_SIDE, Caption, Point, Table
from ultenor_tui.core.text.words import Text, _

_MOST_LISTED = 8


def table_size(columns: float, rows: float, square_cm: int) -> tuple[int, int]:
    """In centimetres; refused, with the scale that would fit, if that is more than a table can be."""
    if square_cm < 1:
        raise Malformed(_("A square must be at least 1 cm."))
    width, height = ceil(columns * square_cm), ceil(rows * square_cm)
    if max(width, height) <= LARGEST_SIDE:
        return width, height
    too_large = _(
        "The map would be {width} × {height} cm, and a table is at most {most} × {most}.",
        width=width,
        height=height,
        most=LARGEST_SIDE,
    )
    if fitting := int(LARGEST_SIDE // max(columns, rows)):
        raise Malformed(_("{reason} It fits at {size} cm a square.", reason=too_large, size=fitting))
    raise Malformed(too_large)


def scaled(squares: Sequence[str], labels: Iterable[tuple[Point, str]], square_cm: int) -> Table:
    """Labels are for the narrator alone: a map's notes may give its secrets away."""
    wide = ["".join(ground * square_cm for ground in row) for row in squares]
    middle = square_cm // 2
    captions = (
        Caption((x * square_cm + middle, y * square_cm + middle), text, secret=True)
        for (x, y), text in labels
    )
    return Table(tuple(row for row in wide for _copy in range(square_cm)), tuple(captions))


def left_over(marks: Sequence[str], lines: int) -> list[Text]:
    """Tells of the marks and the lines of a text map that meant nothing."""
    told = [UNKNOWN_MARKS(marks=listed(marks))] if marks else []
    return [*told, LINES_LEFT_OUT(count=lines)] if lines else told


def listed(marks: Iterable[str]) -> str:
    """The first few that differ, fit to be shown."""
    distinct = list(dict.fromkeys(marks))
    shown = (mark[:12] if mark.isprintable() else ascii(mark[:12]) for mark in distinct[:_MOST_LISTED])
    return " ".join(shown) + (" …" if len(distinct) > _MOST_LISTED else "")
