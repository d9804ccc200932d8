"""The top of the home screen: the name, what it is for, and that it is unofficial."""

from ultenor_tui.core.text.words import _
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
    if surface.width < 78 or surface.height < 20 or voice.ascii_only:
        lines = [[("ULTENOR  ", "title"), *voice.line(_PURPOSE)]]
        lines += wrapped(voice.line(_UNOFFICIAL, "dim"), surface.width - 2)[:2]
        surface.lines(lines, 1)
        return len(lines)
    left = len(_NAME[0]) + 4
    surface.lines(([(row, "title")] for row in _NAME), 1, 1)
    room = surface.width - left - 1
    purpose = wrapped(voice.line(_PURPOSE, "strong"), room)
    surface.lines([*purpose, *wrapped(voice.line(_UNOFFICIAL, "dim"), room)][:4], left, 1)
    return len(_NAME) + 2
