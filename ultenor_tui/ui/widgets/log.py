"""The log. Only the steps in sight are ever put into words, however long the fight."""

from collections.abc import Iterator, Sequence
from itertools import islice

from textual import events

from ultenor_tui.core.text.words import _, joined
from ultenor_tui.core.views.log import Entry
from ultenor_tui.core.views.sentences.sentence import GRAVE, SIGNS, Sentence
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.text.gist import folded, gist
from ultenor_tui.ui.text.lines import Line, padded, plain, text_width, width_of, wrapped
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.widgets.lines import Lines
from ultenor_tui.ui.widgets.messages import LogScrolled, StepClicked

_LATEST, _UNSETTLED = "│", "?"
_TOO_LOW_FOR_A_HEADING = 2
_WHEEL_LINES = 2
_MOST_KEPT = 200
_FARTHEST_DICE = 100
"""In a wider pane they would be too far from their sentence."""


def sentence_lines(voice: Voice, view: View, sentence: Sentence, width: int) -> list[Line]:
    """With its sign in the margin, and its dice at the right if there is room."""
    ink = sentence.ink(view.state)
    line = voice.line(sentence.words, ink, view.state)
    if sentence.tone == "round":
        line = [("── ", "border"), (plain(line), "round"), (" ──", "border")]
    lines = wrapped([(SIGNS[sentence.favour(view.state)] + " ", ink), *line], width, 4)
    dice = voice(sentence.dice)
    room = min(width, _FARTHEST_DICE) - text_width(dice)
    if dice and width_of(lines[-1]) < room - 1:
        lines[-1] = [*padded(lines[-1], room), (dice, "dim")]
    return lines


class LogPane(Lines):
    _view: View | None = None

    def __init__(self) -> None:
        super().__init__()
        self._kept: dict[int, tuple[object, list[Sentence]]] = {}
        """The steps lately told, since a few lines in sight may stand for thousands."""
        self._steps: list[int] = []
        """The number of the step that each line in sight belongs to."""

    def show_log(self, voice: Voice, view: View, back: int, unsettled: Sequence[Entry], working: bool) -> int:
        """Shows the newest lines but `back`. Gives back how far back it could really go."""
        self._voice, self._view, self._back, self._unsettled = voice, view, back, unsettled
        self._working = working
        self.redraw(None if back else (voice, view, tuple(unsettled), working))
        return self._back

    def draw(self, width: int, height: int) -> list[Line]:
        if self._view is None:
            return []
        voice = self._voice
        newest_first = list(islice(self._backwards(self._view, width - 2, height), self._back + height))
        back = self._back = max(0, min(self._back, len(newest_first) - height))
        self.entitle(voice.line(_("Log"), "title"), [(f"▼{back}", "key")] if back else None)
        shown = newest_first[back:][::-1]
        self._steps = [number for number, _gutter, _line in shown]
        if not shown:
            nothing = voice.line(_("Nothing has happened yet. ? lists every key."), "dim")
            return [[(" ", ""), *line] for line in wrapped(nothing, width - 2)]
        return [[(gutter, "key"), *line] for _number, gutter, line in shown]

    def on_click(self, event: events.Click) -> None:
        y = event.screen_y - self.content_region.y
        if 0 <= y < len(self._steps) and self._steps[y]:
            self.post_message(StepClicked(self._steps[y]))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(LogScrolled(_WHEEL_LINES))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(LogScrolled(-_WHEEL_LINES))

    def _backwards(self, view: View, width: int, height: int) -> Iterator[tuple[int, str, Line]]:
        """Each line with its step's number, or 0 before it has one, and the mark for its gutter."""
        for sentence in reversed(folded(self._voice, view, self._unsettled)):
            yield from ((0, _UNSETTLED, line) for line in reversed(self._lines(view, sentence, width)))
        is_latest = not self._unsettled
        for number in range(view.length, 0, -1):
            sentences, gutter = self._sentences(view, number), _LATEST if is_latest else " "
            if is_latest and sentences:
                lines = self._in_short(view, sentences, width, height)
                yield from ((number, gutter, line) for line in reversed(lines))
            for sentence in reversed(sentences):
                lines = self._lines(view, sentence, width, number in view.retracted)
                yield from ((number, gutter, line) for line in reversed(lines))
            is_latest = is_latest and not sentences

    def _sentences(self, view: View, number: int) -> list[Sentence]:
        if len(self._kept) > _MOST_KEPT:
            self._kept.clear()
        source = (self._voice, view.game, entries := view.log(number))
        if number not in self._kept or self._kept[number][0] != source:
            self._kept[number] = source, folded(self._voice, view, entries)
        return self._kept[number][1]

    def _lines(self, view: View, sentence: Sentence, width: int, struck: bool = False) -> list[Line]:
        voice = self._voice
        if struck:
            line = [(f"  {voice(_('(taken back)'))} ", "dim"), *voice.line(sentence.words, "struck")]
            return wrapped(line, width, 4)
        lines = sentence_lines(voice, view, sentence, width)
        for entry in sentence.working if self._working else ():
            lines += wrapped([("    ", ""), *voice.line(entry.words, "dim")], width, 6)
        return lines

    def _buries_news(self, view: View, sentences: list[Sentence], width: int, room: int) -> bool:
        """Whether the end of the step would push a wound or a rout out of sight."""
        for sentence in reversed(sentences):
            if room >= 0:
                room -= len(self._lines(view, sentence, width))
            if room < 0 and sentence.tone in GRAVE:
                return True
        return False

    def _in_short(self, view: View, sentences: list[Sentence], width: int, height: int) -> list[Line]:
        """What to end the latest step with, if it is too long for its outcome to stay in sight."""
        heading = self._voice.line(joined(_("In short"), _("PgUp shows all")), "dim")
        lines = [[("  ", ""), *heading]] if height > _TOO_LOW_FOR_A_HEADING else []
        room, last = height - len(lines), self._lines(view, sentences[-1], width)
        if self._working or len(sentences) == 1:
            return lines + last[:room] if len(last) > height else []
        if not self._buries_news(view, sentences, width, height):
            return []
        for sentence in (news := gist(sentences, room)):
            lines += sentence_lines(self._voice, view, sentence, width)[: room // len(news)]
        return lines
