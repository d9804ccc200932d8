"""The timeline under a replay: round numbers, over a track marked with wounds, routs and deaths."""

from dataclasses import dataclass
from functools import lru_cache

from textual import events
from textual.message import Message

from ultenor_tui.exchange.export.recording import Recording
from ultenor_tui.ui.replay.playhead import MARKS
from ultenor_tui.ui.text.lines import Line, Run
from ultenor_tui.ui.widgets.lines import Lines


class Track(Lines):
    @dataclass
    class Clicked(Message):
        position: int

    _recording: Recording | None = None

    def show_place(self, recording: Recording, position: int) -> None:
        self._recording, self._position = recording, position
        self.redraw((recording, position))

    def draw(self, width: int, height: int) -> list[Line]:
        if self._recording is None:
            return []
        numbers, marks = _fixed_part(self._recording, width)
        here = _column(self._recording, self._position, width)
        cells = [marks.get(x, ("━", "dim") if x < here else ("─", "border")) for x in range(width)]
        cells[here] = (marks[here][0] if here in marks else "o", "lit")
        return [[(numbers, "dim")], cells]

    def on_click(self, event: events.Click) -> None:
        if self._recording:
            share = (event.screen_x - self.content_region.x) / max(1, self.size.width - 1)
            self.post_message(self.Clicked(round(share * self._recording.last)))


@lru_cache(maxsize=2)
def _fixed_part(recording: Recording, width: int) -> tuple[str, dict[int, Run]]:
    numbers = ""
    for position, number in recording.rounds:
        x, label = _column(recording, position, width), f"│{number} "
        if x + len(label) - 1 > width:  # At the far end, the number goes before its stroke.
            x, label = x - len(str(number)), f"{number}│"
        if len(numbers) <= x:
            numbers = numbers.ljust(x) + label
    marks: dict[int, Run] = {
        _column(recording, position, width): (sign, tone)
        for tone, (sign, _label) in MARKS.items()
        for position in recording.landmarks[tone]
    }
    return numbers.rstrip(), marks


def _column(recording: Recording, position: int, width: int) -> int:
    return position * (width - 1) // max(1, recording.last)
