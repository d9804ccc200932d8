"""Creatures from a roster: a row each, under a row of headings that need not be the first."""

from collections.abc import Iterator

from ultenor_tui.commands.names import SIDE
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.fields import Field
from ultenor_tui.core.kinds import NAME, Whole
from ultenor_tui.core.spelling import fold, fold_key, shorten
from ultenor_tui.core.state import Value, Values
from ultenor_tui.core.text import Text, _
from ultenor_tui.exchange.cells import read_cell, within
from ultenor_tui.exchange.found import Found
from ultenor_tui.exchange.keys import put_once
from ultenor_tui.exchange.library.creature import Creature
from ultenor_tui.exchange.rosters.columns import Column, as_meant, columns_of
from ultenor_tui.exchange.rosters.grids import Grid, Row, first_rows, separators_of, text_grid, workbook_grids
from ultenor_tui.exchange.sheets import Sheets

HEADER_WITHIN = 30
"""Rows that are not blank."""
_MOST_NAMED = 8
_SUMS = (
    "total",
    "totals",
    "totais",
    "totaux",
    "subtotal",
    "soustotal",
    "grandtotal",
    "totalgeral",
    "sum",
    "soma",
)


def read_text_roster(sheets: Sheets, text: str) -> Found | None:
    """None if no row looks like headings, whatever the separator."""
    scores = {
        separator: _header(sheets, first_rows(text, separator, HEADER_WITHIN))[0]
        for separator in separators_of(text)
    }
    separator = max(scores, key=scores.__getitem__)
    return _read_grids(sheets, [text_grid(text, separator)]) if scores[separator] else None


def read_workbook(sheets: Sheets, data: bytes) -> Found | None:
    return _read_grids(sheets, workbook_grids(data))


def _read_grids(sheets: Sheets, grids: list[Grid]) -> Found | None:
    found, any_header = Found(), False
    for grid in grids:
        score, place = _header(sheets, grid.rows[:HEADER_WITHIN])
        if score:
            any_header = True
            _read_grid(sheets, grid, place, found)
        elif grid.rows:
            found.remarks.append(
                _("The tab “{tab}” has no column of names, and was passed over.", tab=grid.tab)
            )
    return found if any_header else None


def _header(sheets: Sheets, rows: list[Row]) -> tuple[int, int]:
    """How many headings are understood in the likeliest row, and that row's place."""
    best = (0, 0)
    for place, row in enumerate(rows):
        holds = [column.holds for column in columns_of(sheets, row.cells)]
        if "name" in holds and len(holds) - holds.count("unknown") > best[0]:
            best = (len(holds) - holds.count("unknown"), place)
    return best


def _read_grid(sheets: Sheets, grid: Grid, place: int, found: Found) -> None:
    header = grid.rows[place]
    columns = columns_of(sheets, header.cells)
    with within(grid.tab, _("row {row}", row=header.number)):
        _require_distinct(columns)
    rows = list(_creature_rows(grid.rows[place + 1 :], columns, found))
    columns = as_meant(sheets, columns, [row.cells for row in rows])
    read: list[Creature] = []
    for row in rows:
        try:
            with within(grid.tab, _("row {row}", row=row.number)):
                read.append(_creature(sheets, columns, row))
        except Malformed as error:
            found.faults.append(error.reason)
    found.creatures += read
    found.remarks += [*_remarks_on(columns), *_gaps(columns, read)]


def _creature_rows(rows: list[Row], columns: list[Column], found: Found) -> Iterator[Row]:
    headings = [fold_key(column.heading) for column in columns]
    for row in rows:
        if list(map(fold_key, row.cells)) == headings:
            continue
        if _is_no_creature(row, columns):
            text = shorten(next(filter(None, row.cells)))
            found.remarks.append(
                _("Row {row} is no creature, and was passed over: {text}", row=row.number, text=text)
            )
        else:
            yield row


def _gaps(columns: list[Column], creatures: list[Creature]) -> Iterator[Text]:
    """Holes in a column of numbers that is mostly filled, unless a hole plainly means none."""
    for column in columns:
        field = column.field
        if field and not column.weapon and isinstance(field.kind, Whole) and field.default != 0:
            lacking = [each.name for each in creatures if field.id not in each.sheet]
            if 0 < 2 * len(lacking) <= len(creatures):
                yield _(
                    "The column “{heading}” has no value for {names}: the game's default stands in.",
                    heading=column.heading,
                    names=lacking[:_MOST_NAMED] + ["…"] * (len(lacking) > _MOST_NAMED),
                )


def _require_distinct(columns: list[Column]) -> None:
    seen: dict[object, Column] = {}
    for column in columns:
        if column.holds != "unknown" and (first := seen.setdefault(column.identity, column)) is not column:
            raise Malformed(
                _(
                    "The columns “{first}” and “{second}” mean the same.",
                    first=first.heading,
                    second=column.heading,
                )
            )


def _remarks_on(columns: list[Column]) -> list[Text]:
    remarks = [
        _("The column “{heading}” was read as {field}.", heading=column.heading, field=column.field.id)
        for column in columns
        if column.guessed and column.field
    ]
    if unknown := [shorten(each.heading) for each in columns if each.holds == "unknown" and each.heading]:
        remarks.append(_("Unknown, and kept as notes: {names}", names=unknown))
    return remarks


def _is_no_creature(row: Row, columns: list[Column]) -> bool:
    """A subheading, a footnote or a sum."""
    filled = list(filter(None, row.cells))
    is_alone = len(filled) == 1 and sum(column.holds != "unknown" for column in columns) > 1
    return is_alone or fold_key(filled[0]).rstrip(":") in _SUMS or set("".join(filled)) <= set("-–—=_:")


def _creature(sheets: Sheets, columns: list[Column], row: Row) -> Creature:
    if len(row.cells) > len(columns):
        raise Malformed(_("It has more cells than there are headings. Is there a stray separator?"))
    own: Values = {}
    sheet: Values = {}
    strays: Values = {}
    arms: dict[int, tuple[Values, Values]] = {}
    for number, (column, text) in enumerate(zip(columns, row.cells, strict=False), 1):
        if not text:
            continue
        if column.holds == "unknown":
            heading = column.heading or _letters(number)
            strays[heading if heading not in strays else f"{heading} ({_letters(number)})"] = text
            continue
        with within(_("column {letter} ({heading})", letter=_letters(number), heading=column.heading)):
            if (value := _read(column, text)) is not None:
                named, values = arms.setdefault(column.weapon, ({}, {})) if column.weapon else (own, sheet)
                (values if column.field else named)[column.field.id if column.field else column.holds] = value
    if not fold(own.get("name", "")):
        raise Malformed(_("The name is missing."))
    weapons: Values = {}
    for number, (named, values) in sorted(arms.items()):
        put_once(weapons, named.get("weapon") or f"#{number}", values)
    sheet |= sheets.with_weapons({}, {"weapons": weapons})
    return Creature(own["name"], sheets.with_notes(sheet, strays), own.get("side", "foes"))


def _read(column: Column, text: str) -> Value:
    if column.field:
        value = read_cell(column.field.kind, text)
        if value is not None:
            _require_unit(column.field, column.unit)
        return value
    if column.holds == "weapon" and not text.strip("-–—"):
        return None
    return read_cell(SIDE if column.holds == "side" else NAME, text)


def _require_unit(field: Field, unit: str) -> None:
    if isinstance(field.kind, Whole) and unit and field.kind.unit not in ("", unit):
        raise Malformed(_("It must be in {wanted}, not {unit}.", wanted=field.kind.unit, unit=unit))


def _letters(number: int) -> str:
    before, last = divmod(number - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)
