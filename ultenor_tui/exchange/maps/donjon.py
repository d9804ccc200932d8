"""The TSV that donjon's dungeon generator exports: a code for each square, and nothing for rock."""

from ultenor_tui.commands.verbs.table.maps import COLUMNS_LEFT_OUT, PORTCULLISES, TOO_NARROW, ImportedMap
from ultenor_tui.core.table.terrain import DOOR, FLOOR, SECRET_DOOR, WALL
from ultenor_tui.core.text.words import Text
from ultenor_tui.exchange.maps.scaling import left_over, scaled, table_size

_DOORS = {"D": DOOR, "DP": DOOR, "DS": SECRET_DOOR}
_GROUNDS = {
    "": WALL,
    **dict.fromkeys(("F", "SU", "SUU", "SD", "SDD"), FLOOR),
    **{kind + side: ground for kind, ground in _DOORS.items() for side in ("", "T", "B", "L", "R")},
}
_STAIRS = {"SUU": "<", "SDD": ">"}
"""A flight takes two squares; the far one gets the usual sign for up or down."""

_SEPARATORS = "\t;,"
"""A spreadsheet may have saved it again as CSV."""


def is_donjon(text: str) -> bool:
    sample = text[:100_000].upper()
    separator = _separator(text)
    codes = [code for line in sample.split("\n") for code in _codes(line, separator) if code]
    return separator in sample and "F" in codes and sum(code in _GROUNDS for code in codes) * 2 > len(codes)


def read_donjon(text: str, square_cm: int) -> ImportedMap:
    rows, lines = _rows(text)
    dug = sorted({x for row in rows for x, code in enumerate(row) if _is_dug(code)})
    beside = {x for row in rows for x, code in enumerate(row) if code and not dug[0] <= x <= dug[-1]}
    columns = _kept(dug, beside)
    table_size(len(columns), len(rows), square_cm)
    rows = [[row[x] if x < len(row) and x not in beside else "" for x in columns] for row in rows]
    squares = ["".join(_GROUNDS.get(code, FLOOR) for code in row) for row in rows]
    stairs = [
        ((x, y), _STAIRS[code]) for y, row in enumerate(rows) for x, code in enumerate(row) if code in _STAIRS
    ]
    codes = [code for row in rows for code in row]
    return ImportedMap(scaled(squares, stairs, square_cm), _dropped(codes, lines, len(beside), square_cm))


def _separator(text: str) -> str:
    return max(_SEPARATORS, key=text.count)


def _codes(line: str, separator: str) -> list[str]:
    return [cell.strip().strip('"').strip() for cell in line.split(separator)]


def _is_dug(code: str) -> bool:
    return bool(code) and code in _GROUNDS


def _rows(text: str) -> tuple[list[list[str]], int]:
    """The rows of codes, and how many lines of other text were left out."""
    separator = _separator(text)
    lines = [_codes(line, separator) for line in text.upper().split("\n")]
    # Where rows of rock keep their separators, a blank line is no row; elsewhere it is one, trimmed.
    if any(len(line) > 1 and not any(line) for line in lines):
        lines = [line for line in lines if line != [""]]
    dug = [y for y, line in enumerate(lines) if any(map(_is_dug, line))]
    notes = {y for y, line in enumerate(lines) if any(line)}.difference(dug)
    rows = [[] if y in notes else line for y, line in enumerate([*lines, []])]
    return [rows[y] for y in _kept(dug, notes) if y not in notes or not dug[0] < y < dug[-1]], len(notes)


def _kept(dug: list[int], notes: set[int]) -> range:
    """The dungeon and one square of rock beyond it, whatever an editor has trimmed or a spreadsheet added.

    Rock before it stays, so that places are those of the file, unless it only parts it from other text.
    """
    return range(dug[0] - 1 if notes and min(notes) < dug[0] else 0, dug[-1] + 2)


def _dropped(codes: list[str], lines: int, columns: int, square_cm: int) -> tuple[Text, ...]:
    dropped = []
    if count := sum(code.startswith("DP") and code in _GROUNDS for code in codes):
        dropped.append(PORTCULLISES(count=count))
    dropped += left_over([code for code in codes if code not in _GROUNDS], lines)
    if columns:
        dropped.append(COLUMNS_LEFT_OUT(count=columns))
    if square_cm < 2:
        dropped.append(TOO_NARROW())
    return tuple(dropped)
