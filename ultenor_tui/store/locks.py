"""Locks on files, which the system lets go of when their holder dies.

`filelock` is slow to import, and nearly every lock is free, so a free one is taken here with the very
call that it would use. Waiting and Windows are left to it. Its stand-in for a missing `flock` is not used:
that is a file which outlives a holder who dies.
"""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import _

PATIENCE_SECONDS = 3.0
_UNSUPPORTED = (errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOLCK, errno.EINVAL)


class NoLocks(Refusal):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            _(
                "The file system of {folder} cannot lock files to keep two writers apart. Use a local disk.",
                folder=folder,
            )
        )


class Lock(Protocol):
    def release(self) -> None: ...


def acquire(path: Path, patience: float) -> Lock:
    """Raises `TimeoutError` if another still holds it after so many seconds, or `NoLocks`."""
    if lock := _at_once(path):
        return lock
    from filelock import FileLock

    waiting = FileLock(path, thread_local=False)
    waiting.acquire(timeout=patience, poll_interval=0.005)
    return waiting


class _Flock:
    def __init__(self, path: Path, flags: int) -> None:
        # As a file object it is closed, and so unlocked, even if its holder drops it unreleased.
        self.file = os.fdopen(os.open(path, flags, 0o666), "rb", buffering=0)

    def release(self) -> None:
        self.file.close()


def _at_once(path: Path) -> Lock | None:
    if sys.platform == "win32":
        return None
    try:
        import fcntl

        lock = _Flock(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW | os.O_NONBLOCK)
    except (ImportError, OSError):
        return None
    try:
        fcntl.flock(lock.file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        # Its last holder may have removed it meanwhile, and a lock on a removed file keeps nobody out.
        if os.path.samestat(os.fstat(lock.file.fileno()), path.lstat()):
            return lock
    except OSError as error:
        if error.errno in _UNSUPPORTED:
            lock.release()
            with suppress(OSError):
                path.unlink()
            raise NoLocks(path.parent) from error
    lock.release()
    return None
