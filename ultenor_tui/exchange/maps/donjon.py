"""The TSV that donjon's dungeon generator exports: a code for each square, and nothing for rock."""

from ultenor_tui.commands.imported_map import PORTCULLISES, TOO_NARROW, ImportedMap
from ultenor_tui.core.table.terrain import DOOR, FLOOR, SECRET_DOOR, WALL
from ultenor_tui.core.text import Text
from ultenor_tui.exchange.maps.imported import left_over, scaled, table_size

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
    rows, notes = _rows(text)
    width = max(map(len, rows))
    # Rows differ in length when an editor has trimmed their ends, and the rim of rock with them.
    if any(len(row) < width for row in rows):
        width += any(len(row) == width and row[-1] for row in rows)
        rows += [[]] * any(rows[-1])
    table_size(width, len(rows), square_cm)
    squares = ["".join(_GROUNDS.get(code, FLOOR) for code in row).ljust(width, WALL) for row in rows]
    stairs = [
        ((x, y), _STAIRS[code]) for y, row in enumerate(rows) for x, code in enumerate(row) if code in _STAIRS
    ]
    codes = [code for row in rows for code in row]
    return ImportedMap(scaled(squares, stairs, square_cm), _dropped(codes, notes, square_cm))


def _separator(text: str) -> str:
    return max(_SEPARATORS, key=text.count)


def _codes(line: str, separator: str) -> list[str]:
    return [cell.strip().strip('"').strip() for cell in line.split(separator)]


def _rows(text: str) -> tuple[list[list[str]], int]:
    """The rows of codes, and how many lines of other text were left out."""
    separator = _separator(text)
    rows = [_codes(line, separator) for line in text.upper().split("\n")]
    kept = [row for row in rows if not any(row) or any(code in _GROUNDS for code in row if code)]
    notes = len(rows) - len(kept)
    # Where every row has its full length, a blank line is no row; elsewhere it is a trimmed row of rock.
    filled = [row for row in kept if row != [""]]
    if len(set(map(len, filled))) == 1:
        return filled, notes
    while kept[-1] == [""]:
        kept.pop()
    return kept, notes


def _dropped(codes: list[str], notes: int, square_cm: int) -> tuple[Text, ...]:
    dropped = []
    if count := sum(code.startswith("DP") and code in _GROUNDS for code in codes):
        dropped.append(PORTCULLISES(count=count))
    dropped += left_over([code for code in codes if code not in _GROUNDS], notes)
    if square_cm < 2:
        dropped.append(TOO_NARROW())
    return tuple(dropped)
