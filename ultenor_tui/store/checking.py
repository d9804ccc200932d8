"""Verifying a save, and rescuing what is sound in a damaged one."""

import codecs
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.state.state import State
from ultenor_tui.core.text.words import Text, _, _n
from ultenor_tui.store import disk
from ultenor_tui.store.journal import Journal, require_known
from ultenor_tui.store.reading import Unreadable, read_sound_part, torn_tail_notice
from ultenor_tui.store.records import UNREADABLE, decode_entry, decode_header, intact_within, sealed
from ultenor_tui.store.save import header_for, new_seed
from ultenor_tui.store.savefile import write_new

_STRING_FIELD = rb'"%b": ?("(?:[^"\\]|\\.)*")'


class Report(NamedTuple):
    steps: int
    """Those in force once all that is sound is taken."""
    lines_left_out: int = 0
    torn: bool = False
    """The last line is unfinished. That is no damage: the save opens without it."""
    problem: Text | None = None
    """Why the save does not open, with its path and line."""
    new_header: bool = False

    @property
    def findings(self) -> list[Text]:
        """What is wrong with the save, or that nothing is, a sentence to a line."""
        if self.problem:
            return [self.problem]
        sound = _n("The save is sound: {count} step.", "The save is sound: {count} steps.", count=self.steps)
        return [sound, torn_tail_notice()] if self.torn else [sound]

    def recovery(self, name: str | Path) -> list[Text]:
        """What went into the new save of that name."""
        kept = _n(
            "Recovered {count} step to {path}. Lines left out: {lines}.",
            "Recovered {count} steps to {path}. Lines left out: {lines}.",
            count=self.steps,
            path=name,
            lines=self.lines_left_out,
        )
        rebuilt = _("Its first line was made anew, with the game's own house values.")
        return [kept, rebuilt] if self.new_header else [kept]


def check_save(path: Path) -> Report:
    """Refuses a file of which nothing is sound: one that is missing, too large, foreign or newer."""
    return _examined(path)[0]


def recover(path: Path, new: Path) -> Report:
    report, sound = _examined(path)
    write_new(new, sound)
    return report


def _examined(path: Path) -> tuple[Report, bytes]:
    data = disk.read(path)[1]
    try:
        reading = read_sound_part(path, data)
    except Unreadable as damage:
        if damage.newer:
            raise
        return _salvaged(data, damage)
    if reading.damage:
        return _salvaged(data, reading.damage)
    torn = bool(reading.torn)
    return Report(len(reading.journal.timeline.steps), int(torn), torn), data[: reading.end]


def _salvaged(data: bytes, damage: Unreadable) -> tuple[Report, bytes]:
    """Every record that follows on from the last. Those after a lost one build on it, and so stay out."""
    lines = list(filter(None, map(bytes.strip, data.removeprefix(codecs.BOM_UTF8).splitlines())))
    own_header = _sound_header(lines[0])
    header = own_header or _new_header(lines[0])
    if header is None:
        raise Refusal(damage.fault) from damage
    journal = Journal(decode_header(header))
    kept = {header: 0}
    """Each record, and the line that it came from."""
    # A record that cannot come next ends it, even a rival for a number: two histories must not be spliced.
    with suppress(Refusal, *UNREADABLE):
        for number, line in enumerate(lines):
            for record in intact_within(line):
                if record not in kept:
                    entry = decode_entry(record)
                    journal.take(entry, journal.check(entry))
                    kept[record] = number
    left_out = len(lines) - len(set(kept.values()))
    report = Report(len(journal.timeline.steps), left_out, problem=damage.fault, new_header=not own_header)
    return report, b"\n".join(kept) + b"\n"


def _sound_header(line: bytes) -> bytes | None:
    with suppress(IndexError, Refusal, *UNREADABLE):
        header = intact_within(line)[0]
        require_known(decode_header(header).version)
        return header
    return None


def _new_header(damaged: bytes) -> bytes | None:
    """Its house values cannot be trusted, and a game fills in those that a save lacks."""
    system, title = _string_in(damaged, b"system"), _string_in(damaged, b"title")
    if system and not intact_within(damaged):
        return sealed(header_for(State(system, title), new_seed()))
    return None


def _string_in(line: bytes, field: bytes) -> str:
    with suppress(*UNREADABLE):
        if found := re.search(_STRING_FIELD % field, line):
            return msgspec.json.decode(found[1], type=str)
    return ""
