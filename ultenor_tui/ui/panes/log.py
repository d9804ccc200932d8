"""The log. Only the lines in sight are ever put into words, however long the fight."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ultenor_tui.core.log import Entry
from ultenor_tui.core.text import _
from ultenor_tui.core.view import View
from ultenor_tui.ui.drawing.lines import Line, plain, wrapped
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.drawing.voice import Voice


def entry_line(voice: Voice, view: View, entry: Entry, struck: bool = False) -> Line:
    if struck:
        return [(f"{voice(_('(taken back)'))} ", "dim"), *voice.line(entry.words, "struck")]
    if entry.outcome is None:
        return voice.line(entry.words, entry.tone, view.state)
    # Only the verdict, which ends the line, takes the colour of success or failure.
    *working, (verdict, _ink) = voice.line(entry.words, "", view.state)
    return [*working, (verdict, f"strong {entry.tone}")]


def draw_log(
    surface: Surface, voice: Voice, view: View, back: int = 0, unsettled: Sequence[Entry] = ()
) -> int:
    """Shows the newest lines but `back`. Gives back how far back it could really go."""
    height = surface.height - 1
    newest_first = list(islice(_lines_backwards(voice, view, surface.width - 3, unsettled), back + height))
    back = max(0, min(back, len(newest_first) - height))
    body = surface.titled(voice(_("Log")), [(f"▼{back}", "key")] if back else None)
    for y, (gutter, line) in enumerate(reversed(newest_first[back:])):
        body.write(0, y, gutter, "key")
        body.line(y, line, 2)
    return back


def _lines_backwards(
    voice: Voice, view: View, width: int, unsettled: Sequence[Entry]
) -> Iterator[tuple[str, Line]]:
    """A bar in the gutter marks the latest step, and a question mark one that is not yet in force."""
    for entry in reversed(unsettled):
        yield from (("?", line) for line in _lines(voice, view, entry, False, width))
    gutter = "" if unsettled else "│"
    for number in range(view.length, 0, -1):
        entries = view.log(number)
        for entry in reversed(entries):
            yield from (
                (gutter, line) for line in _lines(voice, view, entry, number in view.retracted, width)
            )
        gutter = "" if entries else gutter


def _lines(voice: Voice, view: View, entry: Entry, struck: bool, width: int) -> Iterator[Line]:
    line = entry_line(voice, view, entry, struck)
    if entry.tone == "round":
        line = [("── ", "border"), (plain(line), "round"), (" ──", "border")]
    return reversed(wrapped(line, width, 2))
