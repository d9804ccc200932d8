"""The top of the home screen: the name, what it is for, and that it is unofficial."""

from itertools import zip_longest

from ultenor_tui.core.text.words import _
from ultenor_tui.ui.text.lines import Line, wrapped
from ultenor_tui.ui.text.voice import Voice

_NAME = (
    "┬ ┬ ┬   ┌┬┐ ┌─┐ ┌┐┌ ┌─┐ ┬─┐",
    "│ │ │    │  ├┤  │││ │ │ ├┬┘",
    "└─┘ ┴─┘  ┴  └─┘ ┘└┘ └─┘ ┴└─",
)
_PURPOSE = _("Run the fight. Keep your eyes on the players.")
_UNOFFICIAL = _("Unofficial: not made or endorsed by the authors or publishers of these games.")


def banner(voice: Voice, width: int, height: int) -> list[Line]:
    if width < 78 or height < 20 or voice.ascii_only:
        lines = [
            [("ULTENOR  ", "title"), *voice.line(_PURPOSE)],
            *wrapped(voice.line(_UNOFFICIAL, "dim"), width - 2)[:2],
        ]
        return [[(" ", ""), *line] for line in lines]
    left = len(_NAME[0]) + 4
    said = [
        *wrapped(voice.line(_PURPOSE, "strong"), width - left - 1),
        *wrapped(voice.line(_UNOFFICIAL, "dim"), width - left - 1),
    ]
    rows = zip_longest(_NAME, said[:4])
    return [
        [],
        *([(f" {name or ''}".ljust(left), "title"), *(line or [])] for name, line in rows),
        *[[]] * (len(said) < 4),
    ]
