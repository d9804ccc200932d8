"""Verifying a save, and rescuing what is sound in a damaged one."""

from dataclasses import dataclass
from pathlib import Path

from ultenor_tui.core.text import Text, _, _n
from ultenor_tui.store import disk
from ultenor_tui.store.reading import Reading, read_sound_part
from ultenor_tui.store.savefile import write_new


@dataclass(frozen=True)
class Report:
    steps: int
    """Those in force at the end of the sound part."""
    records: int
    """The sound ones, not counting the header."""
    lines_left_out: int
    torn: bool
    """The last line is unfinished. That is no damage: the save opens without it."""
    problem: Text | None
    """Why the save does not open, with its path and line."""
    line: int | None

    @property
    def sound(self) -> bool:
        return self.problem is None

    @property
    def findings(self) -> list[Text]:
        """The report in words, a sentence to a line."""
        if self.problem:
            rescued = _n(
                "{count} step before that line is sound, and can be recovered.",
                "{count} steps before that line are sound, and can be recovered.",
                count=self.steps,
            )
            return [self.problem, rescued]
        sound = _n("The save is sound: {count} step.", "The save is sound: {count} steps.", count=self.steps)
        return [sound, torn_tail_notice()] if self.torn else [sound]


def torn_tail_notice() -> Text:
    return _("The save's last line was cut short, and is left out.")


def check_save(path: Path) -> Report:
    """Refuses a file of which nothing is sound: one that is missing, too large, or has no good header."""
    data = disk.read(path)[1]
    return _report(read_sound_part(path, data), data)


def recover(path: Path, new: Path) -> Report:
    """Copies all before the first damage to `new`. Later steps build on the lost one, so they stay out."""
    data = disk.read(path)[1]
    reading = read_sound_part(path, data)
    write_new(new, data[: reading.end])
    return _report(reading, data)


def _report(reading: Reading, data: bytes) -> Report:
    return Report(
        steps=len(reading.journal.timeline.steps),
        records=reading.journal.next_number - 1,
        lines_left_out=sum(1 for line in data[reading.end :].splitlines() if line.strip()),
        torn=bool(reading.torn),
        problem=reading.damage.reason if reading.damage else None,
        line=reading.damage.line if reading.damage else None,
    )
