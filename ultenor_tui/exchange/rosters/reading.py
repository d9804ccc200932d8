"""Creatures from a roster: a row each, under a row of headings that need not be the first."""

from collections.abc import Iterator

from ultenor_tui.commands.names import SIDE
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.state.state import Value, Values
from ultenor_tui.core.text.aliases import aliases
from ultenor_tui.core.text.spelling import fold, fold_key, shorten
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.kinds import NAME, Whole
from ultenor_tui.exchange.keys_and_values import is_nothing, loses_words, put_once, read_cell, within
from ultenor_tui.exchange.library.creature import Creature, Found
from ultenor_tui.exchange.rosters.columns import Column, as_meant, columns_of, layout_of, unarmed
from ultenor_tui.exchange.rosters.grids import Grid, Row, declares_separator, text_grid, workbook_grids
from ultenor_tui.exchange.sheets import Sheets

_MOST_NAMED = 8
_SUMS = set(map(fold_key, aliases("heading", "total", "total", "totals", "subtotal", "grand total", "sum")))


def read_text_roster(sheets: Sheets, text: str, separator: str) -> Found | None:
    return _read_grids(sheets, [text_grid(text, separator)])


def read_workbook(sheets: Sheets, data: bytes) -> Found | None:
    return _read_grids(sheets, workbook_grids(data))


def _read_grids(sheets: Sheets, grids: list[Grid]) -> Found | None:
    found, any_header = Found(), False
    for grid in grids:
        if layout := layout_of(sheets, grid.rows):
            any_header = True
            _read_grid(sheets, grid, layout.place, found)
        elif grid.hidden:
            found.remarks.append(_("The tab “{tab}” is hidden, and was passed over.", tab=grid.tab))
        elif grid.rows:
            found.remarks.append(
                _("The tab “{tab}” has no column of names, and was passed over.", tab=grid.tab)
            )
    return found if any_header else None


def _read_grid(sheets: Sheets, grid: Grid, place: int, found: Found) -> None:
    header = grid.rows[place]
    columns = columns_of(sheets, header.cells)
    found.remarks += [_passed_over(row) for row in grid.rows[:place] if not declares_separator(row)]
    rows = list(_creature_rows(grid.rows[place + 1 :], columns, found))
    columns = as_meant(sheets, columns, [row.cells for row in rows])
    with within(grid.tab, _("row {row}", row=header.number)):
        _require_distinct(columns)
    read: list[Creature] = []
    noted: dict[str, list[str]] = {}
    for row in rows:
        try:
            with within(grid.tab, _("row {row}", row=row.number)):
                creature, headings = _creature(sheets, columns, row)
        except Malformed as error:
            found.faults.append(error.reason)
            continue
        read.append(creature)
        for heading in headings:
            noted.setdefault(heading, []).append(creature.name)
    found.creatures += read
    found.remarks += [*_remarks_on(columns), *_gaps(columns, read)]
    found.remarks += [
        _(
            "The column “{heading}” says more than the sheet can hold for {names}: it is kept as a note.",
            heading=heading,
            names=_first_few(names),
        )
        for heading, names in noted.items()
    ]


def _creature_rows(rows: list[Row], columns: list[Column], found: Found) -> Iterator[Row]:
    headings = [fold_key(column.heading) for column in columns]
    for row in rows:
        if list(map(fold_key, row.cells)) == headings:
            continue
        if _is_no_creature(row, columns):
            found.remarks.append(_passed_over(row))
        else:
            yield row


def _passed_over(row: Row) -> Text:
    text = shorten(next(filter(None, row.cells)))
    return _("Row {row} is no creature, and was passed over: {text}", row=row.number, text=text)


def _first_few(names: list[str]) -> list[str]:
    return names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED)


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
                    names=_first_few(lacking),
                )


def _require_distinct(columns: list[Column]) -> None:
    seen: dict[object, Column] = {}
    for column in columns:
        may_repeat = column.holds in ("unknown", "powers")
        if not may_repeat and (first := seen.setdefault(column.identity, column)) is not column:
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


def _creature(sheets: Sheets, columns: list[Column], row: Row) -> tuple[Creature, list[str]]:
    """With the headings of the known columns whose cells had to be kept as notes."""
    if len(row.cells) > len(columns):
        raise Malformed(_("It has more cells than there are headings. Is there a stray separator?"))
    own: Values = {}
    sheet: Values = {}
    strays: Values = {}
    noted: list[str] = []
    arms: dict[int, tuple[Values, Values]] = {}
    for number, (column, text) in enumerate(zip(_for_row(sheets, columns, row), row.cells, strict=False), 1):
        if not text or (column.shelf and is_nothing(text)):
            continue
        if column.shelf and sheets.is_prose(column.shelf, text):
            column = Column(column.heading, "unknown")
        letters = _letters(number)
        if column.holds == "unknown" or (column.field and loses_words(column.field.kind, text)):
            heading = column.heading or letters
            strays[heading if heading not in strays else f"{heading} ({letters})"] = text
            if columns[number - 1].holds != "unknown":
                noted.append(heading)
        if column.holds == "unknown":
            continue
        with within(_("column {letter} ({heading})", letter=letters, heading=column.heading)):
            if number in row.uncalculated:
                raise Malformed(
                    _(
                        "The formula in {cell} was never calculated. Recalculate the workbook, and save it.",
                        cell=f"{letters}{row.number}",
                    )
                )
            if column.shelf:
                sheets.read_powers(column.shelf, text, sheet)
            elif (value := _read(column, text)) is not None:
                named, values = arms.setdefault(column.weapon, ({}, {})) if column.weapon else (own, sheet)
                (values if column.field else named)[column.field.id if column.field else column.holds] = value
                if column.weapon_name:
                    named.setdefault("weapon", column.weapon_name)
    if not fold(own.get("name", "")):
        raise Malformed(_("The name is missing."))
    weapons: Values = {}
    for _number, (named, values) in sorted(arms.items()):
        put_once(weapons, named["weapon"], values)
    sheet |= sheets.with_weapons({}, {"weapons": weapons}) | sheets.with_powers({}, sheet)
    return Creature(own["name"], sheets.with_notes(sheet, strays), own.get("side", "foes")), noted


def _for_row(sheets: Sheets, columns: list[Column], row: Row) -> Iterator[Column]:
    """Where the row names no weapon, that weapon's columns cannot be about one."""
    cells = list(zip(columns, row.cells, strict=False))
    armed = {column.weapon for column, text in cells if column.holds == "weapon" and not is_nothing(text)}
    armed |= {column.weapon for column, text in cells if column.weapon_name and not is_nothing(text)}
    for column, text in cells:
        if not column.weapon or column.weapon in armed:
            yield column
        elif is_nothing(text):
            yield column._replace(holds="weapon", field=None)
        else:
            instead = unarmed(sheets, column)
            is_taken = any(each.identity == instead.identity for each in columns)
            yield Column(column.heading, "unknown") if is_taken else instead


def _read(column: Column, text: str) -> Value:
    if column.field:
        value = read_cell(column.field.kind, text)
        if value is not None:
            _require_unit(column.field, column.unit)
        return value
    if column.holds == "weapon" and is_nothing(text):
        return None
    return read_cell(SIDE if column.holds == "side" else NAME, text)


def _require_unit(field: Field, unit: str) -> None:
    if isinstance(field.kind, Whole) and unit and field.kind.unit not in ("", unit):
        raise Malformed(_("It must be in {wanted}, not {unit}.", wanted=field.kind.unit, unit=unit))


def _letters(number: int) -> str:
    before, last = divmod(number - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)
