"""The log. Only the lines in sight are ever put into words, however long the fight."""

from collections.abc import Iterator, Sequence
from itertools import islice

from textual import events

from ultenor_tui.core.text.words import _, joined
from ultenor_tui.core.views.log import Entry
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.text.gist import Folds, gist, is_grave, tally
from ultenor_tui.ui.text.lines import Line, plain, wrapped
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.widgets.lines import Lines
from ultenor_tui.ui.widgets.messages import LogScrolled, StepClicked

_LATEST, _UNSETTLED = "│", "?"
_TOO_LOW_FOR_A_HEADING = 2
_WHEEL_LINES = 2


def entry_line(voice: Voice, view: View, entry: Entry, struck: bool = False) -> Line:
    if struck:
        return [(f"{voice(_('(taken back)'))} ", "dim"), *voice.line(entry.words, "struck")]
    if entry.outcome is None:
        return voice.line(entry.words, entry.tone, view.state)
    # Only the verdict, which ends the line, takes the colour of success or failure.
    *working, (verdict, _ink) = voice.line(entry.words, "", view.state)
    return [*working, (verdict, f"strong {entry.tone}")]


class LogPane(Lines):
    _view: View | None = None

    def __init__(self) -> None:
        super().__init__()
        self._folds = Folds()
        self._steps: list[int] = []
        """The number of the step that each line in sight belongs to."""

    def show_log(self, voice: Voice, view: View, back: int, unsettled: Sequence[Entry]) -> int:
        """Shows the newest lines but `back`. Gives back how far back it could really go."""
        self._voice, self._view, self._back, self._unsettled = voice, view, back, unsettled
        self.redraw(None if back else (voice, view, tuple(unsettled)))
        return self._back

    def draw(self, width: int, height: int) -> list[Line]:
        if self._view is None:
            return []
        voice, lines = self._voice, _Lines(self._voice, self._view, self._folds, width - 3, height)
        newest_first = list(islice(lines.backwards(self._unsettled), self._back + height))
        back = self._back = max(0, min(self._back, len(newest_first) - height))
        self.entitle(voice.line(_("Log"), "title"), [(f"▼{back}", "key")] if back else None)
        shown = newest_first[back:][::-1]
        self._steps = [number for number, _gutter, _line in shown]
        if not shown:
            nothing = voice.line(_("Nothing has happened yet. ? lists every key."), "dim")
            return [[(" ", ""), *line] for line in wrapped(nothing, width - 2)]
        return [[(gutter.ljust(2), "key"), *line] for _number, gutter, line in shown]

    def on_click(self, event: events.Click) -> None:
        y = event.screen_y - self.content_region.y
        if 0 <= y < len(self._steps) and self._steps[y]:
            self.post_message(StepClicked(self._steps[y]))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(LogScrolled(_WHEEL_LINES))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(LogScrolled(-_WHEEL_LINES))


class _Lines:
    def __init__(self, voice: Voice, view: View, folds: Folds, width: int, height: int) -> None:
        self._folds = folds
        self._voice, self._view, self._width, self._height = voice, view, width, height

    def backwards(self, unsettled: Sequence[Entry]) -> Iterator[tuple[int, str, Line]]:
        """Each with its step's number, or 0 before it has one, and the mark for its gutter."""
        for entry in reversed(unsettled):
            yield from ((0, _UNSETTLED, line) for line in reversed(self._of(entry)))
        gutter = "" if unsettled else _LATEST
        for number in range(self._view.length, 0, -1):
            entries, struck = self._folds.of(self._voice, self._view, number), number in self._view.retracted
            if gutter and self._buries_news(entries):
                yield from ((number, gutter, line) for line in reversed(self._in_short(entries)))
            for entry in reversed(entries):
                yield from ((number, gutter, line) for line in reversed(self._of(entry, struck)))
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
