"""The log. Only the lines in sight are ever put into words, however long the fight."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ultenor_tui.core.text.words import _, joined
from ultenor_tui.core.views.log import Entry
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.drawing.lines import Line, plain, wrapped
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.drawing.voice import Voice
from ultenor_tui.ui.panes.gist import Folds, gist, is_grave, tally

_LATEST, _UNSETTLED = "│", "?"
_TOO_LOW_FOR_A_HEADING = 2


def entry_line(voice: Voice, view: View, entry: Entry, struck: bool = False) -> Line:
    if struck:
        return [(f"{voice(_('(taken back)'))} ", "dim"), *voice.line(entry.words, "struck")]
    if entry.outcome is None:
        return voice.line(entry.words, entry.tone, view.state)
    # Only the verdict, which ends the line, takes the colour of success or failure.
    *working, (verdict, _ink) = voice.line(entry.words, "", view.state)
    return [*working, (verdict, f"strong {entry.tone}")]


def draw_log(
    surface: Surface, voice: Voice, view: View, folds: Folds, back: int = 0, unsettled: Sequence[Entry] = ()
) -> int:
    """Shows the newest lines but `back`. Gives back how far back it could really go."""
    height = surface.height - 1
    lines = _Lines(voice, view, folds, surface.width - 3, height)
    newest_first = list(islice(lines.backwards(unsettled), back + height))
    back = max(0, min(back, len(newest_first) - height))
    body = surface.titled(voice(_("Log")), [(f"▼{back}", "key")] if back else None)
    if not newest_first:
        body.lines(
            wrapped(voice.line(_("Nothing has happened yet. ? lists every key."), "dim"), body.width - 2), 1
        )
    for y, (gutter, line) in enumerate(reversed(newest_first[back:])):
        body.write(0, y, gutter, "key")
        body.line(y, line, 2)
    return back


class _Lines:
    def __init__(self, voice: Voice, view: View, folds: Folds, width: int, height: int) -> None:
        self._folds = folds
        self._voice, self._view, self._width, self._height = voice, view, width, height

    def backwards(self, unsettled: Sequence[Entry]) -> Iterator[tuple[str, Line]]:
        """Each with the mark for its gutter."""
        for entry in reversed(unsettled):
            yield from ((_UNSETTLED, line) for line in reversed(self._of(entry)))
        gutter = "" if unsettled else _LATEST
        for number in range(self._view.length, 0, -1):
            entries, struck = self._folds.of(self._voice, self._view, number), number in self._view.retracted
            if gutter and self._buries_news(entries):
                yield from ((gutter, line) for line in reversed(self._in_short(entries)))
            for entry in reversed(entries):
                yield from ((gutter, line) for line in reversed(self._of(entry, struck)))
            if entries:
                gutter = ""

    def _of(self, entry: Entry, struck: bool = False) -> list[Line]:
        line = entry_line(self._voice, self._view, entry, struck)
        if entry.tone == "round":
            line = [("── ", "border"), (plain(line), "round"), (" ──", "border")]
        return wrapped(line, self._width, 2)

    def _buries_news(self, entries: list[Entry]) -> bool:
        """Whether the end of the step would push a wound or a rout out of sight."""
        room = self._height
        for entry in reversed(entries):
            if room >= 0:
                room -= len(self._of(entry))
            if room < 0 and is_grave(entry):
                return True
        return False

    def _in_short(self, entries: list[Entry]) -> list[Line]:
        voice = self._voice
        heading = voice.line(joined(_("In short"), tally(entries), _("PgUp shows all")), "dim")
        headings = [heading] if self._height > _TOO_LOW_FOR_A_HEADING else []
        news = gist(voice, entries, self._height - len(headings))
        return [*headings, *(entry_line(voice, self._view, entry) for entry in news)]
