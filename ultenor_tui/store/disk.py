"""Reading and writing files so that a kill, a full disk or the loss of power leaves nothing half done."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.store.paths import unused_path

Read = TypeVar("Read")
LARGEST_MB = 64
LARGEST = LARGEST_MB * 1024 * 1024
_WORTH_ONE_SYNC = 100
"""For fewer files, it is not worth waiting for what other programs have written too."""
_WRITING = os.O_WRONLY | getattr(os, "O_BINARY", 0)
_unsynced: ContextVar[set[Path] | None] = ContextVar("unsynced", default=None)
"""The folders that `in_bulk` will sync at its end."""


class SaveFull(Refusal):
    pass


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
        raise SaveFull(
            _(
                "The save is full ({limit} MB), so nothing was done. Type “encounter” to go on in a new one.",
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
            _sync(descriptor)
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
    sync_folder(target.parent)


def write_file(
    path: Path, data: bytes, read_back: Callable[[Path], object] | None = None, bin_: Path | None = None
) -> None:
    """As `replace`, making any folders that it needs, and refusing with the cause."""
    with refusing(_("Cannot write {path}", path=path)):
        make_folder(real(path).parent)
        replace(path, data, read_back, bin_)


def replace(
    path: Path, data: bytes, read_back: Callable[[Path], object] | None = None, bin_: Path | None = None
) -> None:
    """If it fails, whatever was there stays. A device or a pipe is simply written to.

    `read_back` is given the new file before it takes its place, and may refuse it. `bin_` gets the old one.
    """
    if path.exists() and not path.is_file():
        path.write_bytes(data)
        return
    with _drafted(beside(path, f"{os.getpid()}.new"), data) as draft:
        if read_back:
            _require_readable(draft, path, read_back)
        if bin_:
            keep_former(path, data, bin_)
        _take_place(draft, real(path))
    sync_folder(real(path).parent)


def write_files(folder: Path, files: dict[str, bytes], bin_: Path) -> None:
    """None takes its place until all are on the disk. `bin_` gets those that they replace.

    The caller holds the folder's lock, and none of the names is a link's.
    """
    from tempfile import TemporaryDirectory

    with refusing(_("Cannot write to {path}", path=folder)):
        make_folder(folder)
        replaced = {path.name for path in folder.iterdir()} & set(files)
        with TemporaryDirectory(prefix=".new-", dir=folder, ignore_cleanup_errors=True) as place:
            parent = Path(place)
            drafts = [parent / name for name in files]
            for draft, data in zip(drafts, files.values(), strict=True):
                draft.write_bytes(data)
            if replaced:
                _keep_all([folder / name for name in files if name in replaced], bin_)
            if len(drafts) < _WORTH_ONE_SYNC or not _sync_file_system(parent):
                for draft in drafts:
                    add_to(draft, b"")
            for draft in drafts:
                if draft.name in replaced:
                    _take_place(draft, folder / draft.name)
                else:
                    draft.replace(folder / draft.name)
    sync_folder(folder)


def _keep_all(paths: list[Path], bin_: Path) -> None:
    """A second name for a file that is on the disk already needs no wait, as a copy would."""
    make_folder(bin_)
    for path in paths:
        try:
            os.link(path, unused_path(bin_, path.stem, path.suffix))
        except OSError:  # The file system has no links.
            keep_former(path, b"", bin_)
    sync_folder(bin_)


def _sync_file_system(folder: Path) -> bool:
    """Linux can wait once for all the files, where waiting for each takes a millisecond or more."""
    if sys.platform != "linux":
        return False
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        import ctypes

        return bool(ctypes.CDLL(None).syncfs(descriptor) == 0)
    except (ImportError, AttributeError):
        return False
    finally:
        os.close(descriptor)


def keep_former(path: Path, data: bytes, bin_: Path) -> None:
    """Copies into that folder the file that `data` is about to replace, if anything would be lost."""
    if path.is_file() and (former := path.read_bytes()) not in (data, b""):
        make_folder(bin_)
        kept = unused_path(bin_, path.stem, path.suffix)
        with _drafted(beside(kept, f"{os.getpid()}.new"), former) as draft:
            _take_place(draft, kept, like=path)
        sync_folder(bin_)


def move(path: Path, new: Path) -> Path:
    make_folder(new.parent)
    path.replace(new)
    for folder in dict.fromkeys((new.parent, path.parent)):
        sync_folder(folder)
    return new


def make_folder(folder: Path) -> None:
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for each in missing:
        sync_folder(each.parent)


def sync_folder(folder: Path) -> None:
    """Until then, the loss of power may undo the making, renaming or removal of a file in it."""
    if (unsynced := _unsynced.get()) is not None:
        unsynced.add(folder)
        return
    with suppress(OSError):  # Windows cannot open a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def in_bulk() -> Iterator[None]:
    """For many files at once: the slowest part of syncing is done once, at the end."""
    folders: set[Path] = set()
    token = _unsynced.set(folders)
    try:
        yield
    finally:
        _unsynced.reset(token)
        for folder in folders:
            sync_folder(folder)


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


def _require_readable(draft: Path, path: Path, read_back: Callable[[Path], Read]) -> Read:
    def renamed(words: Any) -> Any:
        if isinstance(words, tuple):
            return tuple(map(renamed, words))
        if isinstance(words, Text):
            return type(words)(words.key, {name: renamed(each) for name, each in words.args.items()})
        return path.name if words == str(draft) else words

    try:
        return read_back(draft)
    except Refusal as refusal:
        raise unreadable(renamed(refusal.reason)) from None


def unreadable(cause: Text) -> Refusal:
    return Refusal(_("Nothing was kept, because it would not open again. {cause}", cause=cause))


def _take_place(draft: Path, target: Path, like: Path | None = None) -> None:
    with suppress(OSError):
        draft.chmod(stat.S_IMODE((like or target).stat().st_mode))
    draft.replace(target)


def _write_through(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]
    _sync(descriptor)


def _sync(descriptor: int) -> None:
    """On macOS `fsync` leaves the data in the drive's own cache."""
    if sys.platform != "win32" and _unsynced.get() is None:
        with suppress(ImportError, OSError):  # Not every file system has it.
            import fcntl

            if hasattr(fcntl, "F_FULLFSYNC"):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
                return
    os.fsync(descriptor)
