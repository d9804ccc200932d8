"""Turns frames into the fewest bytes that will bring a terminal up to date.

Textual resends a dirty line from its widget's left edge, and styles every run afresh. Comparing cells
here instead is what keeps a key cheap on a slow line, and each guest's colours their own.
"""

from functools import cache
from itertools import compress, count
from math import dist
from operator import ne, or_

from rich.cells import get_character_cell_size
from rich.color import Color, ColorSystem
from rich.style import Style

from ultenor_tui.ui.drawing.plain_ascii import ascii_cell
from ultenor_tui.ui.drawing.surface import SECOND_HALF, Surface
from ultenor_tui.ui.drawing.themes import Theme

_SYSTEMS = {16: ColorSystem.STANDARD, 256: ColorSystem.EIGHT_BIT, 2**24: ColorSystem.TRUECOLOR}
_ATTRIBUTES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}
_CUBE = (0, 95, 135, 175, 215, 255)
_FIRST_WIDE = "\u1100"
_SHORTEST_JUMP = 8
"""Unchanged cells are written again when that is fewer bytes than moving past them."""

Pen = tuple[str, str, str]
"""The escape codes of a style's attributes, colour and background."""


class Painter:
    def __init__(self, theme: Theme, colours: int, ascii_only: bool) -> None:
        self.look = (theme, colours, ascii_only)
        self._theme, self._system, self._ascii_only = theme, _SYSTEMS.get(colours), ascii_only
        self._pens: dict[str, Pen] = {}
        self._shown = Surface(0, 0)

    def paint(self, frame: Surface) -> str:
        shown, self._shown = self._shown, frame
        is_new = (shown.width, shown.height) != (frame.width, frame.height)
        out: list[str] = []
        pen: Pen | None = None
        for y, (characters, inks) in enumerate(zip(frame.characters, frame.inks, strict=True)):
            if is_new:
                spans = [(0, frame.width)]
            elif characters != shown.characters[y] or inks != shown.inks[y]:
                spans = _changes(characters, inks, shown.characters[y], shown.inks[y])
            else:
                continue
            for first, last in spans:
                out.append(f"\x1b[{y + 1};{first + 1}H")
                pen = self._write(out, _whole_characters(characters, first, last), inks[first:last], pen)
        return "".join([*out, "\x1b[0m"]) if out else ""

    def _write(self, out: list[str], characters: list[str], inks: list[str], pen: Pen | None) -> Pen | None:
        ink_in_use = None
        for character, ink in zip(characters, inks, strict=True):
            if ink != ink_in_use:
                wanted = self._pens.get(ink) or self._pens.setdefault(ink, self._pen(self._theme.style(ink)))
                # A space shows no colour of its own, so it can be written with the pen in hand.
                if not (
                    character == " " and pen and pen[2] == wanted[2] and {pen[0], wanted[0]} <= {"", "1"}
                ):
                    out.append(_switch(pen, wanted))
                    pen, ink_in_use = wanted, ink
            out.append(ascii_cell(character) if self._ascii_only else character)
        return pen

    def _pen(self, style: Style) -> Pen:
        attributes = ";".join(code for name, code in _ATTRIBUTES.items() if getattr(style, name))
        codes = [
            ";".join(_nearest(colour, self._system).get_ansi_codes(is_foreground))
            if colour and self._system
            else default
            for colour, is_foreground, default in ((style.color, True, "39"), (style.bgcolor, False, "49"))
        ]
        return attributes, codes[0], codes[1]


@cache
def _nearest(colour: Color, system: ColorSystem) -> Color:
    """Rich keeps even a faint hue, which turns a dark brown into a loud olive. A grey is nearer."""
    wanted = colour.triplet
    if system is not ColorSystem.EIGHT_BIT or wanted is None or 2 * min(wanted) < max(wanted):
        return colour.downgrade(system)
    red, green, blue = (min(range(6), key=lambda step: abs(_CUBE[step] - part)) for part in wanted)
    grey = max(0, min(23, round((sum(wanted) / 3 - 8) / 10)))
    candidates = (Color.from_ansi(16 + 36 * red + 6 * green + blue), Color.from_ansi(232 + grey))
    return min(candidates, key=lambda candidate: dist(candidate.get_truecolor(), wanted))


def _switch(pen: Pen | None, wanted: Pen) -> str:
    if pen is None or pen[0] not in ("", wanted[0]):
        codes = ["0", *(code for code in wanted if code not in ("", "39", "49"))]
    else:
        codes = [code for code, held in zip(wanted, pen, strict=True) if code != held]
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def _changes(
    characters: list[str], inks: list[str], were: list[str], inks_were: list[str]
) -> list[tuple[int, int]]:
    if SECOND_HALF in characters or SECOND_HALF in were:
        return [(0, len(were))]  # a wide character can only be written, or wiped, as a whole
    spans: list[tuple[int, int]] = []
    differs = map(or_, map(ne, characters, were), map(ne, inks, inks_were))
    for x in compress(count(), differs):
        first = spans.pop()[0] if spans and x - spans[-1][1] < _SHORTEST_JUMP else x
        spans.append((first, x + 1))
    return spans


def _whole_characters(row: list[str], first: int, last: int) -> list[str]:
    """Either half of a wide character that has lost its other half becomes a space."""
    cells = row[first:last]
    if SECOND_HALF not in cells and max(cells) < _FIRST_WIDE:
        return cells
    wide = [bool(cell) and get_character_cell_size(cell) > 1 for cell in cells]
    for x, cell in enumerate(row[first:last]):
        lost_second = wide[x] and row[first + x + 1 : first + x + 2] != [SECOND_HALF]
        if lost_second or (cell == SECOND_HALF and not (x and wide[x - 1])):
            cells[x] = " "
    return cells
