"""Listing, summing up, renaming, copying, deleting and restoring saves. None is ever replaced or erased."""

import os
import re
import unicodedata
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.state.state import Phase
from ultenor_tui.core.text.spelling import printable
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.store import disk
from ultenor_tui.store.locks import NoLocks
from ultenor_tui.store.ownership import Ownership, SaveInUse
from ultenor_tui.store.paths import SAVE_SUFFIX, is_device_name, saves_folder, torn_path, unused_path
from ultenor_tui.store.reading import Unreadable, read_sound_part, read_whole
from ultenor_tui.store.records import Reseeded, sealed
from ultenor_tui.store.save import new_seed
from ultenor_tui.store.savefile import write_new

LONGEST_NAME = 60
# Saves travel, so a name must suit every system.
_FORBIDDEN = re.compile(r'[/\\:*?"<>|]|^\.')


def deleted_folder() -> Path:
    return saves_folder() / "deleted"


def saves_in(folder: Path) -> list[Path]:
    """The latest first. It opens none of them."""
    dated = []
    with suppress(OSError):
        for path in folder.glob(f"[!.]*{SAVE_SUFFIX}"):
            with suppress(OSError):
                dated.append((-path.stat().st_mtime_ns, path))
    return [path for _modified, path in sorted(dated)]


def named(name: str) -> Path:
    """The place in the saves folder for a name that a user typed."""
    name = unicodedata.normalize("NFC", printable(name)).strip().removesuffix(SAVE_SUFFIX)
    if not name:
        raise Malformed(_("A save needs a name."))
    if len(name) > LONGEST_NAME:
        raise Malformed(_("A save's name has at most {limit} letters.", limit=LONGEST_NAME))
    if found := _FORBIDDEN.search(name):
        raise Malformed(_("A save's name cannot have that “{character}” in it.", character=found[0]))
    if is_device_name(name):
        raise Malformed(_("Windows keeps the name “{name}” for itself. Choose another.", name=name))
    return saves_folder() / (name + SAVE_SUFFIX)


def safe_name(wanted: str) -> str:
    """A name like that one which `named` accepts, with room for a number."""
    name = _FORBIDDEN.sub("-", printable(wanted).strip())[: LONGEST_NAME - 5].strip() or "save"
    return f"_{name}" if is_device_name(name) else name


def free_name(wanted: str) -> str:
    """A safe name that no save has."""
    with disk.refusing(_("Cannot read {path}", path=saves_folder())):
        return unused_path(saves_folder(), safe_name(wanted)).stem


def is_in_use(path: Path) -> bool:
    try:
        with suppress(OSError, NoLocks):
            Ownership(path).require_free()
    except SaveInUse:
        return True
    return False


def move_save(path: Path, new: Path) -> Path:
    """Raises `SaveInUse` while it has a writer, whose next step would have nowhere to go."""
    disk.stamp_of(path)
    if str(new) == str(path):  # On Windows, paths that differ only by case are equal.
        return new
    with disk.refusing(_("Cannot move {path}", path=path)):
        is_respelled = _is_another_spelling(path, new)
        disk.make_folder(new.parent)
        ownership, waiting = Ownership(path), disk.beside(path, "waiting")
        with ownership.locked(), nullcontext() if is_respelled else Ownership(new).locked():
            ownership.require_free()
            if not is_respelled:
                disk.require_vacant(new)
            disk.move(path, new)
            with suppress(OSError):
                disk.move(waiting, disk.beside(new, "waiting"))
    if is_respelled or not os.path.lexists(torn_path(new)):
        with suppress(OSError):
            disk.move(torn_path(path), torn_path(new))
    return new


def _is_another_spelling(path: Path, new: Path) -> bool:
    """The file system takes both names for one, as those of Windows and macOS do when only case differs."""
    if new.parent != path.parent or not new.exists() or not new.samefile(path):
        return False
    return all(each.name != new.name for each in new.parent.iterdir())


def copy_save(path: Path, new: Path) -> Path:
    """All its history, even while it is being played. A new seed gives the copy dice of its own."""
    data = disk.read(path)[1]
    reading = read_whole(path, data)
    reseeding = sealed(Reseeded(reading.journal.next_number, new_seed()))
    write_new(new, b"\n".join([data[: reading.end].rstrip(), reseeding, b""]))
    return new


def delete_save(path: Path) -> Path:
    """Gives the place from which `restore_save` brings it back."""
    return _move_into(deleted_folder(), path)


def restore_save(deleted: Path) -> Path:
    return _move_into(saves_folder(), deleted)


def _move_into(folder: Path, path: Path) -> Path:
    with disk.refusing(_("Cannot move {path}", path=path)):
        return move_save(path, unused_path(folder, path.stem))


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
    pack: str = ""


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
        pack=state.pack,
    )
