"""Reading and writing a save's file so that a kill or a full disk leaves nothing half done."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text import Text, _

LARGEST_MB = 64
LARGEST = LARGEST_MB * 1024 * 1024
_WRITING = os.O_WRONLY | getattr(os, "O_BINARY", 0)


class Stamp(NamedTuple):
    """It differs whenever the file does."""

    inode: int
    size: int
    modified_ns: int
    changed_ns: int


def cause_of(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


@contextmanager
def refusing(failure: Text) -> Iterator[None]:
    """Turns the system's errors into a refusal that says what failed, and why."""
    try:
        yield
    except (OSError, ValueError) as error:  # ValueError: a path with a NUL in it
        raise Refusal(_("{failure}: {cause}.", failure=failure, cause=cause_of(error))) from error


def stamp_of(path: Path) -> Stamp:
    with refusing(_("Cannot read {path}", path=path)):
        try:
            status = path.stat()
        except FileNotFoundError:
            raise Refusal(_("There is no save at {path}.", path=path)) from None
    if not stat.S_ISREG(status.st_mode):  # Opening a pipe would wait for ever.
        raise Refusal(_("{path} is not a file.", path=path))
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def read(path: Path, start: int = 0) -> tuple[Stamp, bytes]:
    """The stamp is taken first, so whatever is written meanwhile shows as a change next time."""
    stamp = stamp_of(path)
    if stamp.size > LARGEST:
        raise Refusal(_("{path} is larger than a save can be ({limit} MB).", path=path, limit=LARGEST_MB))
    with refusing(_("Cannot read {path}", path=path)), path.open("rb") as file:
        file.seek(start)
        return stamp, file.read(max(stamp.size - start, 0))


def require_room(size: int) -> None:
    if size > LARGEST:
        raise Refusal(
            _(
                "The save is full ({limit} MB), so nothing was done. Take the party to a new encounter.",
                limit=LARGEST_MB,
            )
        )


def write_at(path: Path, offset: int, data: bytes) -> None:
    """Makes `data` the end of the file, on the disk itself. If that fails, the file ends at `offset`."""
    descriptor = os.open(path, _WRITING)
    try:
        if os.lseek(descriptor, 0, os.SEEK_END) > offset:
            os.ftruncate(descriptor, offset)
            os.lseek(descriptor, offset, os.SEEK_SET)
        _write_through(descriptor, data)
    except BaseException:
        with suppress(OSError):
            os.ftruncate(descriptor, offset)
            os.fsync(descriptor)
        raise
    finally:
        with suppress(OSError):  # The data is on the disk by now, so this must not report it lost.
            os.close(descriptor)


def add_to(path: Path, data: bytes) -> None:
    descriptor = os.open(path, _WRITING | os.O_CREAT | os.O_APPEND, 0o666)
    try:
        _write_through(descriptor, data)
    finally:
        os.close(descriptor)


def is_vacant(path: Path) -> bool:
    """Nothing is there, or only an empty file such as `mktemp` leaves."""
    return not os.path.exists(path) or (path.is_file() and path.stat().st_size == 0)  # noqa: PTH110 - never raises


def require_vacant(path: Path) -> None:
    if not is_vacant(path):
        raise Refusal(_("{path} already exists. Choose another name.", path=path))


def publish(path: Path, data: bytes) -> None:
    """Makes the file appear whole or not at all. The caller holds the save's lock."""
    target = real(path)
    with _drafted(beside(path, "new"), data) as draft:
        try:
            os.link(draft, target)  # Unlike a rename, this never replaces a file.
        except OSError:  # Something is there, or the file system has no links.
            require_vacant(path)
            _take_place(draft, target)
    _sync_folder(target.parent)


def write_file(path: Path, data: bytes) -> None:
    """As `replace`, making any folders that it needs, and refusing with the cause."""
    with refusing(_("Cannot write {path}", path=path)):
        real(path).parent.mkdir(parents=True, exist_ok=True)
        replace(path, data)


def replace(path: Path, data: bytes) -> None:
    """If it fails, whatever was there stays. A device or a pipe is simply written to."""
    if path.exists() and not path.is_file():
        path.write_bytes(data)
        return
    with _drafted(beside(path, f"{os.getpid()}.new"), data) as draft:
        _take_place(draft, real(path))


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def beside(path: Path, kind: str) -> Path:
    """A hidden companion of the save, the same by whatever link the save was reached."""
    target = real(path)
    name, encoded = target.name, os.fsencode(target.name)
    if len(encoded) > 200:  # Leave room for the rest within a file name's 255 bytes.
        name = f"{name[:40]}-{crc32(encoded):08x}"
    return target.parent / f".{name}.{kind}"


@contextmanager
def _drafted(draft: Path, data: bytes) -> Iterator[Path]:
    """The data is on the disk under that name for as long as the block lasts."""
    try:
        draft.unlink(missing_ok=True)
        add_to(draft, data)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _take_place(draft: Path, target: Path) -> None:
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(target.stat().st_mode))
    draft.replace(target)


def _write_through(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
