"""Where a roster's headings are, and how well the rows under them bear them out."""

import re
from typing import NamedTuple

from ultenor_tui.core.kinds import NAME
from ultenor_tui.exchange.rosters.columns import columns_of
from ultenor_tui.exchange.rosters.grids import Row, first_rows, separators_of
from ultenor_tui.exchange.sheets import Sheets

HEADER_WITHIN = 30
"""Rows that are not blank."""
_ROWS_JUDGED = 1000
_NO_NAME = re.compile(r"[;\t|]|[.!?:]$|[+−-][0-9]|[0-9]d[0-9]|[0-9] .*[0-9]")


class Layout(NamedTuple):
    understood: int
    """How many of the headings are."""
    rows_agree: bool
    width: int
    place: int
    separator: str = ""

    @property
    def fit(self) -> tuple[int, bool, int]:
        return self.understood, self.rows_agree, self.width


def text_layout(sheets: Sheets, text: str) -> Layout | None:
    """With the separator that fits best. None if no row looks like headings."""
    layouts = [
        layout._replace(separator=separator)
        for separator in separators_of(text)
        if (layout := layout_of(sheets, first_rows(text, separator, _ROWS_JUDGED)))
    ]
    return max(layouts, key=lambda each: each.fit, default=None)


def layout_of(sheets: Sheets, rows: list[Row]) -> Layout | None:
    layouts = []
    for place, row in enumerate(rows[:HEADER_WITHIN]):
        holds = [column.holds for column in columns_of(sheets, row.cells)]
        if "name" in holds:
            understood, under = len(holds) - holds.count("unknown"), rows[place + 1 : _ROWS_JUDGED]
            # A lone heading such as “creature” turns up in prose too, so the names must look like names.
            names = holds.index("name") if understood == 1 else None
            agreeing = sum(_agrees(each.cells, len(holds), names) for each in under)
            layouts.append(Layout(understood, 0 < len(under) <= 2 * agreeing, len(holds), place))
    return max(layouts, key=lambda each: each.fit, default=None)


def _agrees(cells: list[str], width: int, names: int | None) -> bool:
    if not min(2, width) <= len(cells) <= width:
        return False
    return names is None or (
        names < len(cells) and len(cells[names]) <= NAME.longest and not _NO_NAME.search(cells[names])
    )
