"""A save in one line, for a list of them."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.state import Phase
from ultenor_tui.core.text import Text
from ultenor_tui.store import disk
from ultenor_tui.store.reading import Unreadable, read_sound_part


@dataclass(frozen=True)
class Summary:
    path: Path
    modified: datetime | None = None
    """In local time; None if the file cannot be reached."""
    system: str = ""
    title: str = ""
    phase: Phase = "setup"
    round: int = 0
    steps: int = 0
    party: tuple[str, ...] = ()
    created: str = ""
    problem: Text | None = None
    """Why it does not open. The other fields then tell of its sound part, if it has one."""


def summary(path: Path) -> Summary:
    """Never raises, and reads a file again only when it has changed."""
    try:
        return _summary(path, disk.stamp_of(path))
    except Refusal as refusal:
        return Summary(path, problem=refusal.reason)


@lru_cache(maxsize=1024)
def _summary(path: Path, stamp: disk.Stamp) -> Summary:
    modified = datetime.fromtimestamp(stamp.modified_ns / 1e9)
    try:
        reading = read_sound_part(path, disk.read(path)[1])
    except Refusal as refusal:
        return Summary(
            path, modified, problem=refusal.fault if isinstance(refusal, Unreadable) else refusal.reason
        )
    state = reading.journal.timeline.state
    return Summary(
        path,
        modified,
        state.system,
        state.title,
        state.phase,
        state.round,
        state.step,
        party=tuple(who.name for who in state.combatants.values() if who.is_hero),
        created=reading.journal.header.created,
        problem=reading.damage.fault if reading.damage else None,
    )
