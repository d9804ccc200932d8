"""One writer at a time in a game's library, so that what it found there still holds when it writes."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text import _
from ultenor_tui.store import disk, locks


@contextmanager
def library_lock(section: Path, patience: float = locks.PATIENCE_SECONDS) -> Iterator[None]:
    """A file system with no locks goes without: each file is still written whole, and none is lost."""
    path = section.parent / ".lock"
    with ExitStack() as stack:
        with disk.refusing(_("Cannot write to {path}", path=section)), suppress(locks.NoLocks):
            disk.make_folder(section.parent)
            try:
                stack.callback(locks.acquire(path, patience).release)
            except TimeoutError:
                raise Refusal(
                    _("Another process is writing to the library. Try again when it has finished.")
                ) from None
        yield
