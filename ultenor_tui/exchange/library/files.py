"""Where the library's files are, and writing them whole or not at all, one writer at a time."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Literal, TypeAlias

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.spelling import plain
from ultenor_tui.core.text.words import _
from ultenor_tui.store import disk, locks
from ultenor_tui.store.paths import data_folder, is_device_name, unused_path

Section: TypeAlias = Literal["creatures", "parties", "encounters"]
SUFFIX = ".toml"


def section_folder(system: str, section: Section) -> Path:
    return data_folder() / "library" / file_stem(system) / section


def file_stem(name: str) -> str:
    """Only letters, marks, digits and hyphens, so that no name can reach outside its folder on any system."""
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in plain(name))
    stem = "-".join("".join(kept).split())[:50].rstrip("-") or "unnamed"
    return stem + "-1" if is_device_name(stem) else stem


def markless_stem(name: str) -> str:
    """The stem that the first release gave a file, which lacks the marks of a Hindi or Thai name."""
    bare = "".join(each for each in plain(name) if not unicodedata.combining(each))
    return file_stem(" ".join(re.findall(r"[^\W_]+", bare)))


def toml_entries(folder: Path) -> list[os.DirEntry[str]]:
    """Leaves out the hidden files that editors and file managers drop."""
    try:
        with os.scandir(folder) as entries:
            return [each for each in entries if each.name.lower().endswith(SUFFIX) and each.name[0] != "."]
    except OSError:
        return []


def bin_for(path: Path) -> Path:
    """Where it goes when it is deleted or replaced."""
    return path.parent / "deleted"


def discard_file(path: Path) -> Path:
    """Moves it to the `deleted` folder beside it, from which it can be fetched back."""
    with disk.refusing(_("Cannot delete {path}", path=path)):
        return disk.move(path, unused_path(bin_for(path), path.stem, SUFFIX))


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
