"""An encounter's save: every change is on the disk before it takes effect. See docs/save-format.md."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Self, TypeVar

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.state.events import Step
from ultenor_tui.core.state.state import State
from ultenor_tui.core.text.words import Text, _, joined
from ultenor_tui.store import cloud, disk, records
from ultenor_tui.store.journal import Journal
from ultenor_tui.store.ownership import SaveInUse, SaveTaken
from ultenor_tui.store.paths import unused_path
from ultenor_tui.store.reading import torn_tail_notice
from ultenor_tui.store.records import Entry, Header, Reseeded, Stepped, Upgraded
from ultenor_tui.store.savefile import SaveFile, creating, write_new
from ultenor_tui.store.step_deltas import shortened
from ultenor_tui.store.timeline import Timeline

__all__ = ["Save", "SaveInUse", "SaveTaken", "header_for", "new_seed", "require_step", "write_branch"]

Line = TypeVar("Line", Header, Entry)


class Save:
    def __init__(self, home: SaveFile | Journal) -> None:
        self._home = home
        self._file = home if isinstance(home, SaveFile) else None
        self.path = self._file.path if self._file else None
        self.notices: list[Text] = []
        """Things to tell the user once. Whoever shows them clears the list."""
        self._trouble: Text | None = None
        self._taken: Text | None = None

    @classmethod
    def create(cls, path: Path, origin: State, seed: int) -> Self:
        line = _round_trip(header_for(origin, seed), records.decode_header)[0]
        with creating(path, line + b"\n") as ownership:
            file = SaveFile(path, ownership)
            ownership.take()
        save = cls(file)
        save.notices += filter(None, [cloud.first_warning(path)])
        return save

    @classmethod
    def in_memory(cls, origin: State, seed: int) -> Self:
        return cls(Journal(header_for(origin, seed), origin))

    @classmethod
    def read(cls, path: Path) -> Self:
        """A follower, which writes and creates nothing until it claims the save."""
        file = SaveFile(path)
        save = cls(file)
        if file.reading.torn:
            save.notices.append(torn_tail_notice())
        return save

    @property
    def timeline(self) -> Timeline:
        return self._journal.timeline

    @property
    def seed(self) -> int:
        return self.seeds[-1]

    @property
    def seeds(self) -> list[int]:
        return self._journal.seeds

    @property
    def next_number(self) -> int:
        return self._journal.next_number

    @property
    def created(self) -> str:
        return self._journal.header.created

    @property
    def writable(self) -> bool:
        return self._file is None or self._file.ownership.held

    def claim(self, take_over: bool = False) -> None:
        """Becomes the writer. Raises `SaveInUse` if a living one has the save, unless taking over."""
        if self._file is None or self._still_owned(self._file):
            return
        notice = self._file.claim(take_over)
        self.notices[:] = [kept for kept in self.notices if kept not in (torn_tail_notice(), self._taken)]
        self._taken = None
        self.notices += filter(None, [notice, cloud.first_warning(self._file.path)])

    def append(self, step: Step) -> None:
        self._commit(lambda journal: Stepped(journal.next_number, step))

    def undo(self) -> Step:
        self._commit(Journal.undoing)
        return self.timeline.undone[-1]

    def redo(self) -> Step:
        self._commit(Journal.redoing)
        return self.timeline.steps[-1]

    def reseed(self, seed: int) -> None:
        if seed != self.seed:
            self._commit(lambda journal: Reseeded(journal.next_number, seed))

    def refresh(self) -> bool:
        """Takes in new records, and notices a take-over. It never raises: trouble becomes a notice."""
        if self._file is None:
            return False
        before = self.writable, self.next_number, self._trouble, self.path
        changed = False
        try:
            if moved := self._rescue_if_lost():
                self.notices.append(moved)
            self._still_owned(self._file)
            changed, self._trouble = self._file.catch_up(), None
        except Refusal as refusal:
            if refusal.reason != self._trouble:
                self._trouble = refusal.reason
                self.notices.append(refusal.reason)
        return changed or before != (self.writable, self.next_number, self._trouble, self.path)

    def close(self) -> None:
        if self._file:
            self._file.ownership.give_up()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def _journal(self) -> Journal:
        return self._home.reading.journal if isinstance(self._home, SaveFile) else self._home

    def _still_owned(self, file: SaveFile) -> bool:
        if file.ownership.held:
            try:
                with suppress(OSError):  # The next write asks again, under the lock.
                    file.ownership.confirm()
            except SaveTaken as taken:
                self._taken = taken.reason
                self.notices.append(taken.reason)
        return file.ownership.held

    def _rescue_if_lost(self) -> Text | None:
        """When another program removes, damages or rolls back the file, play goes on in a new one."""
        lost = self._file
        if not (lost and lost.ownership.held and lost.has_lost_records()):
            return None
        with disk.refusing(_("Cannot write to {path}", path=lost.path.parent)):
            path = unused_path(lost.path.parent, f"{lost.path.stem}-rescued")
        write_branch(self.timeline, path, len(self.timeline.steps))
        rescued = SaveFile(path)
        rescued.claim(take_over=False)
        rescued.reading.journal.continue_in(self.timeline)
        lost.ownership.give_up()
        self._home = self._file = rescued
        self.path = path
        return _(
            "Another program changed or removed the save. You go on in {path}, with every step.", path=path
        )

    def _commit(self, entry_for: Callable[[Journal], Entry]) -> None:
        if moved := self._rescue_if_lost():
            raise Refusal(joined(_("Nothing was done."), moved, by=" "))
        if not self.writable:
            raise SaveTaken(self._taken or _("The save is read-only here."))
        entry_for(self._journal)  # A refused undo must not upgrade the save.
        if self._journal.version < records.VERSION:
            self._write(Upgraded(self.next_number, records.VERSION))
        self._write(entry_for(self._journal))

    def _write(self, entry: Entry) -> None:
        # What takes effect is what a reader will see, so a save reopens to the very same state.
        line, entry = _round_trip(entry, records.decode_entry)
        try:
            after = self._journal.check(entry)
        except Refusal as refusal:
            raise _unsavable(refusal.reason) from refusal
        if isinstance(entry, Stepped) and (step := shortened(self.timeline.state, entry.step)) != entry.step:
            self._write(Stepped(entry.n, step))
            return
        if self._file:
            try:
                self._file.append(line)
            except SaveTaken as taken:
                self._taken = taken.reason
                raise
        self._journal.take(entry, after)


def new_seed() -> int:
    """Small enough to be exact in any JSON reader."""
    return int.from_bytes(os.urandom(6))


def write_branch(source: Save | Timeline, path: Path, at: int) -> None:
    """A new save of the first `at` steps in force. Its new seed keeps the dice to come unknown."""
    timeline = source.timeline if isinstance(source, Save) else source
    steps = timeline.steps
    require_step(at, len(steps))
    lines: list[Header | Entry] = [header_for(timeline.at(0), new_seed())]
    lines += (Stepped(number, step) for number, step in enumerate(steps[:at], 1))
    write_new(path, b"".join(records.sealed(line) + b"\n" for line in lines))


def require_step(step: int, last: int) -> None:
    if not 0 <= step <= last:
        raise Refusal(_("There is no step {step}: the save goes from 0 to {last}.", step=step, last=last))


def header_for(origin: State, seed: int) -> Header:
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    return Header(
        "ultenor", records.VERSION, now, origin.system, seed, origin.title, origin.house, origin.pack
    )


def _round_trip(record: Line, decode: Callable[[bytes], Line]) -> tuple[bytes, Line]:
    try:
        line = records.sealed(record)
        return line, decode(line)
    except UnicodeError as error:
        raise _unsavable(_("it holds text that is not valid Unicode.")) from error
    except (TypeError, ValueError, OverflowError, *records.UNREADABLE) as error:
        raise _unsavable(_("it holds a value that a save cannot ({detail}).", detail=str(error))) from error


def _unsavable(cause: Text) -> Refusal:
    return Refusal(_("Nothing was done, because this cannot be saved: {cause}", cause=cause))
