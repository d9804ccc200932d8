"""The timeline under a replay: round numbers, over a track marked with wounds, routs and deaths."""

from functools import lru_cache

from ultenor_tui.core.text.words import Tone, Words, _
from ultenor_tui.exchange.export.recording import Recording
from ultenor_tui.ui.drawing.lines import Line, Run, strung
from ultenor_tui.ui.drawing.voice import Voice

MARKS: dict[Tone, tuple[str, Words]] = {
    "wound": ("•", _("wound")),
    "rout": ("!", _("rout")),
    "death": ("†", _("death")),
}
"""Where two fall on one cell, the later one here is shown."""


def track(recording: Recording, position: int, width: int) -> list[Line]:
    numbers, marks = _fixed_part(recording, width)
    here = _column(recording, position, width)
    cells = [marks.get(x, ("━", "dim") if x < here else ("─", "border")) for x in range(width)]
    cells[here] = (marks[here][0] if here in marks else "o", "lit")
    return [[(numbers, "dim")], cells]


def legend(voice: Voice) -> Line:
    return strung([(sign, tone), (" " + voice(label), "dim")] for tone, (sign, label) in MARKS.items())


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
