"""A spreadsheet's cells as rows of text, and keeping text from being run there as a formula."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.keys_and_values import as_text

MOST_ROWS = 20_000
MOST_COLUMNS = 500
LARGEST_UNPACKED = 50_000_000
SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_TO_BE_CALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_STRICT = b"purl.oclc.org/ooxml/spreadsheetml"


class Row(NamedTuple):
    number: int
    cells: list[str]
    uncalculated: frozenset[int] = frozenset()
    """The columns, from 1, whose cell is a formula with no result."""


class Grid(NamedTuple):
    rows: list[Row]
    """Those that are not blank."""
    tab: str = ""
    """Its name in a workbook of several."""
    hidden: bool = False


def separators_of(text: str) -> str:
    declared = _SEPARATOR_LINE.match(text)
    return declared[1] if declared and declared[1] in SEPARATORS else SEPARATORS


def declares_separator(row: Row) -> bool:
    return row.number == 1 and row.cells[0].lower().startswith("sep=")


def first_rows(text: str, separator: str, count: int) -> list[Row]:
    """As far as they can be read."""
    rows: list[Row] = []
    with suppress(Malformed):
        for row in islice(_text_rows(text[:200_000], separator), count):
            rows.append(row)
    return rows


def text_grid(text: str, separator: str) -> Grid:
    # A quotation mark left open would swallow every later row into one cell, and this marker with them.
    rows = _limited(_text_rows(text + "\n\x01", separator), markers=1)
    if rows[-1].cells != ["\x01"]:
        raise Malformed(_("Row {row} has a quotation mark that is never closed.", row=rows[-1].number))
    return Grid(rows[:-1])


def workbook_grids(data: bytes) -> list[Grid]:
    """Its tabs. A hidden one is given no rows."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise Malformed(
                    _("The workbook unpacks to more than {most} MB.", most=LARGEST_UNPACKED // 10**6)
                )
            return _tabs(data, archive)
    except Malformed:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise Malformed(
            _("This is not an xlsx workbook, or it is damaged. Save it as xlsx or CSV.")
        ) from error


def _text_rows(text: str, separator: str) -> Iterator[Row]:
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1
        ):
            if row := _row(number, [restored(cell.strip()) for cell in cells]):
                yield row
    except csv.Error:
        raise Malformed(_("Row {row} has a quotation mark that is never closed.", row=number + 1)) from None


def _tabs(data: bytes, archive: zipfile.ZipFile) -> list[Grid]:
    from openpyxl import load_workbook

    book = b"".join(archive.read(name) for name in archive.namelist() if name.endswith("workbook.xml"))
    if _STRICT in book:
        raise Malformed(
            _("This workbook is Strict Open XML. Save it as an ordinary Excel workbook, or as CSV.")
        )
    results, formulas = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
        for only in (True, False)
    )
    # A program that cannot calculate saves 0 for each result, and asks whoever opens the file to do it.
    placeholders = (None, 0, "0") if _TO_BE_CALCULATED.search(book) else (None,)
    visible = [tab for tab in results.worksheets if tab.sheet_state == "visible"]
    grids = [Grid([], tab.title, hidden=True) for tab in results.worksheets if tab not in visible]
    for tab in visible:
        source = archive.read(tab._worksheet_path)  # type: ignore[attr-defined]
        written = _formulas(formulas[tab.title]) if _FORMULA.search(source) else {}
        rows = _limited(_tab_rows(tab, written, placeholders))
        _fill_merged(rows, _MERGED.findall(source))
        grids.append(Grid(rows, tab.title if len(visible) > 1 else ""))
    return grids


def _formulas(tab: Any) -> dict[tuple[int, int], str]:
    tab.reset_dimensions()
    return {
        (cell.row, cell.column): getattr(cell.value, "text", cell.value)
        for row in tab.iter_rows()
        for cell in row
        if cell.data_type == "f"
    }


def _tab_rows(
    tab: Any, formulas: dict[tuple[int, int], str], placeholders: tuple[object, ...]
) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    tab.reset_dimensions()  # Some programs write a wrong size, which would cut the table short.
    for number, cells in enumerate(tab.iter_rows(), 1):
        uncalculated = frozenset(
            column
            for column, cell in enumerate(cells, 1)
            # A formula that came to empty text has no value either, but it has a type.
            if (number, column) in formulas
            and cell.value in placeholders
            and (cell.value is not None or cell.data_type == "n")
        )
        values = (formulas[number, n] if n in uncalculated else cell.value for n, cell in enumerate(cells, 1))
        texts = ["\n".join(unescape(as_text(value)).splitlines()) for value in values]
        if row := _row(number, texts):
            yield row._replace(uncalculated=uncalculated)


def _fill_merged(rows: list[Row], ranges: list[bytes]) -> None:
    """A cell merged downwards gives its value to each row that it covers."""
    from openpyxl.utils.cell import range_boundaries

    places = {row.number: place for place, row in enumerate(rows)}
    for merged in ranges[:MOST_ROWS]:
        column, top, _last_column, bottom = (edge or 0 for edge in range_boundaries(merged.decode()))
        if top not in places or column > len(rows[places[top]].cells):
            continue
        for place in range(places[top] + 1, len(rows)):
            if rows[place].number > bottom:
                break
            cells = rows[place].cells
            cells += [""] * (column - len(cells))
            cells[column - 1] = rows[places[top]].cells[column - 1]


def _row(number: int, cells: list[str]) -> Row | None:
    cells = [cell and as_text(cell) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > MOST_COLUMNS:
        raise Malformed(_("Row {row} has more than {most} columns.", row=number, most=MOST_COLUMNS))
    return Row(number, cells) if cells else None


def _limited(rows: Iterable[Row], markers: int = 0) -> list[Row]:
    """Neither the row of headings nor a marker of our own counts towards the limit."""
    most = MOST_ROWS + 1 + markers
    kept = list(islice(rows, most + 1))
    if len(kept) > most:
        raise Malformed(_("A roster holds at most {most} rows.", most=MOST_ROWS))
    return kept


# A spreadsheet set to the other separator starts a new cell in the middle of ours, quoted or not.
_CELL_START = r"(?:^|(?<=[,;\t]))"
_FORMULA_AHEAD = r"""(?=['"\s]*[=+\-@＝＋－＠])"""
_RISKY = re.compile(_CELL_START + _FORMULA_AHEAD)
_DEFUSED = re.compile(_CELL_START + "'" + _FORMULA_AHEAD)
_NUMBER = re.compile(r"-?[0-9]+")
_FORCED_TEXT = re.compile(r'="([^"]*)"')


def defused(text: str) -> str:
    return text if _NUMBER.fullmatch(text) else _RISKY.sub("'", text)


def restored(text: str) -> str:
    forced = _FORCED_TEXT.fullmatch(text)
    return forced[1] if forced else _DEFUSED.sub("", text)
