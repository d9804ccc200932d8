"""The top of the home screen: the name, what it is for, and that it is unofficial."""

from ultenor_tui.core.text import _
from ultenor_tui.ui.drawing.lines import wrapped
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.drawing.voice import Voice

_NAME = (
    "┬ ┬ ┬   ┌┬┐ ┌─┐ ┌┐┌ ┌─┐ ┬─┐",
    "│ │ │    │  ├┤  │││ │ │ ├┬┘",
    "└─┘ ┴─┘  ┴  └─┘ ┘└┘ └─┘ ┴└─",
)
_PURPOSE = _("Run the fight. Keep your eyes on the players.")
_UNOFFICIAL = _("Unofficial: not made or endorsed by the authors or publishers of these games.")


def draw_banner(surface: Surface, voice: Voice) -> int:
    """Gives back its height."""
    if surface.width < 70 or surface.height < 20 or voice.ascii_only:
        lines = [[("ULTENOR  ", "title"), *voice.line(_PURPOSE)]]
        lines += wrapped(voice.line(_UNOFFICIAL, "dim"), surface.width - 2)[:2]
        surface.lines(lines, 1)
        return len(lines)
    left = len(_NAME[0]) + 4
    surface.lines(([(row, "title")] for row in _NAME), 1, 1)
    surface.line(1, voice.line(_PURPOSE, "strong"), left)
    surface.lines(wrapped(voice.line(_UNOFFICIAL, "dim"), surface.width - left - 1)[:2], left, 2)
    return len(_NAME) + 2
