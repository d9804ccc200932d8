"""A QR code in characters. They ink its light squares, so it is drawn white on black whatever the theme."""

import segno

MARGIN = 4
"""The squares of light that the standard wants on each side."""
LEAST_MARGIN = 1
_HALVES = {(False, False): "█", (False, True): "▀", (True, False): "▄", (True, True): " "}
"""By whether the upper square is dark, and the lower."""
_WHITE_ON_BLACK, _REVERSE, _PLAIN = "\x1b[97;40m", "\x1b[7m", "\x1b[0m"
ASCII_LIGHT = "##"


def qr_rows(text: str, unicode: bool = True, margin: int = MARGIN, inverted: bool = False) -> list[str]:
    """ASCII has no half blocks, so it takes twice the rows and twice the columns."""
    code = segno.make_qr(text, error="L")
    dark = [[bool(square) != inverted for square in row] for row in code.matrix_iter(border=margin)]
    if not unicode:
        return ["".join("  " if square else ASCII_LIGHT for square in row) for row in dark]
    dark.append(dark[0])  # A code's side is odd, and so the last half row is more margin.
    return [
        "".join(map(_HALVES.__getitem__, zip(*dark[y : y + 2], strict=True))) for y in range(0, len(dark), 2)
    ]


def largest_within(text: str, size: tuple[int, int], unicode: bool, inverted: bool = False) -> list[str]:
    """With as much margin as fits. If none does, it is the smallest that there is."""
    for margin in range(MARGIN, LEAST_MARGIN - 1, -1):
        rows = qr_rows(text, unicode, margin, inverted)
        if len(rows[0]) <= size[0] and len(rows) <= size[1]:
            break
    return rows


def for_shell(text: str, unicode: bool, is_coloured: bool) -> str:
    rows = qr_rows(text, unicode)
    if is_coloured:
        solid = f"{_REVERSE}  {_PLAIN}{_WHITE_ON_BLACK}"
        rows = [_WHITE_ON_BLACK + row.replace(ASCII_LIGHT, solid) + _PLAIN for row in rows]
    return "\n".join(rows)
