"""A journal kept in step with its file, as its writer or as a follower."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.store import disk
from ultenor_tui.store.ownership import Ownership
from ultenor_tui.store.paths import torn_path
from ultenor_tui.store.reading import Unreadable, read_whole


@contextmanager
def creating(path: Path, data: bytes) -> Iterator[Ownership]:
    """Writes a new save, and keeps other writers off it until the block ends."""
    disk.require_room(len(data))
    with disk.refusing(_("Cannot create {path}", path=path)):
        disk.require_vacant(path)
        disk.make_folder(disk.real(path).parent)
        ownership = Ownership(path)
        with ownership.locked():
            disk.publish(path, data)
            disk.beside(path, "waiting").unlink(missing_ok=True)  # It was another save's.
            yield ownership


def write_new(path: Path, data: bytes) -> None:
    """Refuses what would not open again."""
    read_whole(path, data)
    with creating(path, data):
        pass


class SaveFile:
    def __init__(self, path: Path, ownership: Ownership | None = None) -> None:
        self.path = path
        self._stamp, data = disk.read(path)
        self.reading = read_whole(path, data)
        self.ownership = ownership or Ownership(path)
        self._read_whole_at = self._stamp
        self._refused: tuple[disk.Stamp, Text] | None = None

    def catch_up(self) -> bool:
        """Takes in what others wrote. True if the journal changed."""
        stamp = disk.stamp_of(self.path)
        if stamp == self._stamp:
            return False
        if self._refused and self._refused[0] == stamp:
            raise Refusal(self._refused[1])
        before = self._position()
        # Nobody else should touch an owned save, so its owner trusts none of it after a change.
        grew = stamp.inode == self._stamp.inode and stamp.size > self._stamp.size
        if self.ownership.held or not grew or not self._read_on():
            self._read_again()
        return self._position() != before

    def has_lost_records(self) -> bool:
        """The file no longer holds, soundly, all that was read from it or written to it."""
        try:
            if disk.stamp_of(self.path) == self._stamp:
                return False
            data = disk.read(self.path)[1]
            read_whole(self.path, data)
        except Refusal as refusal:
            return not (isinstance(refusal, Unreadable) and refusal.newer)
        return self.reading.last_line.removeprefix(BOM_UTF8).strip() not in data

    def claim(self, take_over: bool) -> Text | None:
        """Gives a notice if a torn tail was set aside."""
        disk.stamp_of(self.path)  # Leave no lock beside a save that is gone.
        with disk.refusing(_("Cannot write to {path}", path=self.path)), self.ownership.locked():
            if not take_over:
                self.ownership.require_free()
            # Following checks only the end of the file, and a writer must be sure of all of it.
            if disk.stamp_of(self.path) != self._read_whole_at or not self._read_on():
                self._read_again()
            self.path.open("r+b").close()  # Learn now, not at the first step, that it is read-only.
            notice = self._set_aside_torn_tail()
            self.ownership.take()
            return notice

    def append(self, line: bytes) -> None:
        failure = _("Nothing was done, because {path} could not be written", path=self.path)
        with disk.refusing(failure), self.ownership.locked():
            self.ownership.confirm()
            if self.catch_up():
                raise Refusal(
                    _(
                        "Nothing was done: another program changed {path}, and it was read again.",
                        path=self.path,
                    )
                )
            reading, line = self.reading, line + b"\n"
            data = line if reading.last_line.endswith((b"\n", b"\r")) else b"\n" + line
            disk.require_room(reading.end + len(data))
            self._set_aside_torn_tail()
            self._write_at_end(data)
            reading.end, reading.last_line = reading.end + len(data), line

    def _position(self) -> object:
        journal = self.reading.journal
        return journal.next_number, journal.seeds[-1], journal.timeline.state, journal.timeline.steps[-1:]

    def _read_again(self) -> None:
        stamp, data = disk.read(self.path)
        try:
            reading = read_whole(self.path, data)
        except Refusal as refusal:
            self._refused = stamp, refusal.reason
            raise
        reading.journal.continue_in(self.reading.journal.timeline)
        self.reading, self._stamp, self._read_whole_at = reading, stamp, stamp

    def _read_on(self) -> bool:
        """False if the file must be read from its start, as when its writer cut back a line that was seen."""
        reading = self.reading
        start = reading.end - len(reading.last_line)
        stamp, data = disk.read(self.path, start)
        lines = data.splitlines(keepends=True)
        if not lines or lines[0].strip() != reading.last_line.strip():
            return False
        reading.end, reading.last_line, reading.damage = start + len(lines[0]), lines[0], None
        reading.take_in(self.path, lines[1:], first_number=0)  # Reading from the start finds the true number.
        if reading.damage:
            return False
        self._stamp = stamp
        return True

    def _set_aside_torn_tail(self) -> Text | None:
        if not self.reading.torn:
            return None
        aside = torn_path(self.path)
        disk.add_to(aside, self.reading.torn + b"\n")
        disk.sync_folder(aside.parent)
        self._write_at_end(b"")
        self.reading.torn = b""
        return _("The save's last line was cut short. It was set aside in {path}.", path=aside)

    def _write_at_end(self, data: bytes) -> None:
        try:
            disk.write_at(self.path, self.reading.end, data)
        finally:
            # Also after a failure: what could not be cut back must not be taken for someone's step.
            with suppress(Refusal):
                self._stamp = disk.stamp_of(self.path)
