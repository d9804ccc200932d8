"""Brings whatever a widget draws down to what one viewer's terminal can show.

Textual would do so as it writes, but it keeps the escape code on the `Style`, which guests share. With the
colours already reduced here, one style means one code for everyone.
"""

from functools import cache, lru_cache
from math import dist

from rich.color import Color, ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as TextualColor
from textual.filter import LineFilter

from ultenor_tui.ui.text.plain_ascii import in_ascii

_SYSTEMS = {16: ColorSystem.STANDARD, 256: ColorSystem.EIGHT_BIT}
_CUBE = (0, 95, 135, 175, 215, 255)


class TerminalFilter(LineFilter):
    def __init__(self, colours: int, ascii_only: bool) -> None:
        super().__init__()
        self._colours, self._ascii_only = colours, ascii_only

    def apply(self, segments: list[Segment], background: TextualColor) -> list[Segment]:
        return [
            Segment(in_ascii(text) if self._ascii_only else text, style and _reduced(style, self._colours))
            for text, style, _control in segments
        ]


@cache
def filters_for(colours: int, ascii_only: bool) -> tuple[LineFilter, ...]:
    return (TerminalFilter(colours, ascii_only),) if ascii_only or colours < 2**24 else ()


@lru_cache(maxsize=2048)
def _reduced(style: Style, colours: int) -> Style:
    if not colours:
        return Style.from_meta(style.meta) + style.without_color if style.meta else style.without_color
    if (system := _SYSTEMS.get(colours)) is None:
        return style
    ink, paper = (colour and _nearest(colour, system) for colour in (style.color, style.bgcolor))
    return style + Style.from_color(ink, paper)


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
