"""Who may write to a save: whoever's token is in the file beside it.

An owner also keeps a lock on a file named after its token. The system lets go of that lock when the
process dies, however it dies, so no process id is ever trusted. Taking over only replaces the token,
and so needs nothing from a process that hangs.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import _
from ultenor_tui.store import disk, locks
from ultenor_tui.store.records import UNREADABLE


class SaveInUse(Refusal):
    """A living writer has the save."""


class SaveTaken(Refusal):
    """This writer no longer has the save."""


class Owner(msgspec.Struct, frozen=True):
    token: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{16}$")]
    who: str
    pid: int
    """Only to tell the user."""
    since: str


class Ownership:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._token_file = disk.beside(path, "owner")
        self._lock_file = disk.beside(path, "lock")
        self._mine: tuple[Owner, locks.Lock] | None = None

    @property
    def held(self) -> bool:
        """As far as it last knew."""
        return self._mine is not None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The brief lock under which the token is checked and the save is written."""
        try:
            lock = locks.acquire(self._lock_file, locks.PATIENCE_SECONDS)
        except TimeoutError:
            raise SaveInUse(
                _(
                    "Another process is stuck in the middle of writing {path}. End it, and try again.",
                    path=self._path,
                )
            ) from None
        try:
            yield
        finally:
            if not self.held:  # Leave no litter. A waiter sees that its file is gone, and locks a new one.
                _remove(self._lock_file)
            with suppress(OSError):
                lock.release()

    def require_free(self) -> None:
        owner = self._owner()
        if owner and self._is_alive(owner):
            raise SaveInUse(
                _(
                    "{path} is in use by {who} (process {pid}) since {since}.",
                    path=self._path,
                    who=owner.who,
                    pid=str(owner.pid),
                    since=owner.since,
                )
            )

    def take(self) -> None:
        """Only under the lock."""
        former = self._owner()
        me = Owner(os.urandom(8).hex(), _login(), os.getpid(), f"{datetime.now():%Y-%m-%d %H:%M}")
        draft = disk.beside(self._path, "next")
        self._mine = me, locks.acquire(self._pulse_file(me), patience=0)
        try:
            draft.write_bytes(msgspec.json.encode(me))
            draft.replace(self._token_file)
        except OSError:
            self._let_go()
            _remove(draft)
            raise
        if former:
            _remove(self._pulse_file(former))

    def confirm(self) -> None:
        """Raises `SaveTaken`, and lets go, if the token is no longer this one's."""
        owner = self._owner()
        if self._mine and owner == self._mine[0]:
            return
        self._let_go()
        if owner is None:
            raise SaveTaken(_("The save was taken over. It is now read-only here."))
        raise SaveTaken(
            _(
                "{who} took the save over at {since}. It is now read-only here.",
                who=owner.who,
                since=owner.since,
            )
        )

    def give_up(self) -> None:
        if self._mine is None:
            return
        # A token that cannot be removed is harmless: it counts for nothing without its pulse.
        with suppress(OSError, Refusal):
            if self._owner() == self._mine[0]:
                with self.locked():
                    self.confirm()
                    self._token_file.unlink()
                    self._let_go()
        self._let_go()

    def _let_go(self) -> None:
        if self._mine:
            (me, pulse), self._mine = self._mine, None
            with suppress(OSError):
                pulse.release()
            _remove(self._pulse_file(me))

    def _owner(self) -> Owner | None:
        try:
            return msgspec.json.decode(self._token_file.read_bytes(), type=Owner)
        except (FileNotFoundError, *UNREADABLE):
            return None

    def _is_alive(self, owner: Owner) -> bool:
        try:
            pulse = locks.acquire(self._pulse_file(owner), patience=0)
        except (TimeoutError, PermissionError):  # Another user's cannot be tested, but can be taken over.
            return True
        pulse.release()
        return False

    def _pulse_file(self, owner: Owner) -> Path:
        return self._token_file.with_suffix(f".{owner.token}")


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _login() -> str:
    from platform import node

    user = os.environ.get("USER") or os.environ.get("LOGNAME") or os.environ.get("USERNAME")
    return (f"{user}@{node()}" if user else node()).encode(errors="replace").decode()
