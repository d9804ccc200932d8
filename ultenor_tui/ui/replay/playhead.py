"""A place in a recording, and the ways to move it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, partial

from ultenor_tui.core.text.words import Tone, Words, _
from ultenor_tui.core.views.secrecy import Audience
from ultenor_tui.exchange.export.recording import Recording
from ultenor_tui.store.timeline import Timeline

MARKS: dict[Tone, tuple[str, Words]] = {
    "wound": ("•", _("wound")),
    "rout": ("!", _("rout")),
    "death": ("†", _("death")),
}
"""The steps that the timeline marks. Where two fall on one cell, the later one here is shown."""


class Playhead:
    def __init__(self, timeline: Timeline, audience: Audience) -> None:
        self.timeline = timeline.frozen()
        self._recording_for = cache(partial(Recording, self.timeline))
        self.recording = self._recording_for(audience)
        self.go(1)

    @property
    def at_end(self) -> bool:
        return self.position == self.recording.last

    def go(self, position: int) -> None:
        self.position = max(0, min(self.recording.last, position))
        self.view = self.recording.view(self.position)
        self.step = self.recording.numbers[self.position]
        """The save's own number for it."""

    def skip(self, stops: Sequence[int], way: int) -> None:
        """To the next of these positions in that direction, or else to the recording's end."""
        index = self.next_of(stops, way)
        self.go(0 if index < 0 else stops[index] if index < len(stops) else self.recording.last)

    def next_of(self, stops: Sequence[int], way: int) -> int:
        return bisect_right(stops, self.position) if way > 0 else bisect_left(stops, self.position) - 1

    def watch_as(self, audience: Audience) -> None:
        """The same moment through other eyes. Looking and looking back loses nobody's place."""
        step, self.recording = self.step, self._recording_for(audience)
        self.go(self.recording.position_of(step))
        self.step = step
