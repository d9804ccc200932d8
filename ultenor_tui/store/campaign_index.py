"""What each save says of its campaign, kept so that it need not be read again. It can be rebuilt."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from zlib import crc32

import msgspec

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.state.events import Joined, MarkSet
from ultenor_tui.core.state.state import State
from ultenor_tui.store import disk
from ultenor_tui.store.journal import Journal
from ultenor_tui.store.paths import SAVE_SUFFIX, data_folder, saves_folder
from ultenor_tui.store.reading import read_sound_part
from ultenor_tui.store.save import Save

_FOLLOWS = "follows"
_JOINING = b'"key":"campaign"'
"""A save without these bytes is in no campaign, and is not read further."""


class Link(msgspec.Struct, frozen=True):
    """The save that another follows from. Its seed finds it after a renaming, and tells it from a copy."""

    name: str
    seed: int
    campaign: str = ""
    """The one that it was in. If that was none, it is not missed."""

    @classmethod
    def to(cls, save: Save) -> "Link | None":
        return cls(save.path.stem, save.seed, save.timeline.state.campaign) if save.path else None

    @property
    def event(self) -> MarkSet:
        return MarkSet(None, _FOLLOWS, msgspec.to_builtins(self))


class Chapter(msgspec.Struct, frozen=True, omit_defaults=True):
    """One save, as a part of its campaign."""

    name: str
    """Its file's, without the suffix."""
    stamp: disk.Stamp
    campaign: str = ""
    follows: Link | None = None
    seeds: tuple[int, ...] = ()
    """All that it has had. A copy has its original's, and then one more."""
    created: float = 0
    steps: int = 0
    opening: int = 0
    """A checksum of its first steps, which its branches share."""
    is_damaged: bool = False


def link_of(state: State) -> Link | None:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(state.marks.get(_FOLLOWS), Link)
    return None


def index_file() -> Path:
    return data_folder() / "campaign-index.json"


def chapters_in(folder: Path) -> list[Chapter]:
    """One for each save, in a campaign or not. In the saves folder, only those that changed are read."""
    is_indexed = folder == saves_folder()
    known = _read_index() if is_indexed else {}
    chapters = {}
    for name, stamp in _stamps(folder).items():
        is_known = name in known and known[name].stamp == stamp
        chapters[name] = known[name] if is_known else _read_chapter(folder / (name + SAVE_SUFFIX), stamp)
    if is_indexed and chapters != known:
        with suppress(OSError, UnicodeError):  # Without it, the next listing is only slower.
            index_file().write_bytes(msgspec.json.encode(chapters))
    return list(chapters.values())


def _read_index() -> dict[str, Chapter]:
    try:
        return msgspec.json.decode(index_file().read_bytes(), type=dict[str, Chapter])
    except (OSError, UnicodeError, msgspec.DecodeError):
        return {}


def _stamps(folder: Path) -> dict[str, disk.Stamp]:
    stamps = {}
    with suppress(OSError), os.scandir(folder) as files:
        for file in files:
            if file.name.endswith(SAVE_SUFFIX) and not file.name.startswith("."):
                with suppress(OSError):
                    found = file.stat()
                    stamp = disk.Stamp(found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)
                    stamps[file.name.removesuffix(SAVE_SUFFIX)] = stamp
    return stamps


def _read_chapter(path: Path, stamp: disk.Stamp) -> Chapter:
    try:
        data = disk.read(path)[1]
        if _JOINING not in data:
            return Chapter(path.stem, stamp)
        reading = read_sound_part(path, data)
    except Refusal:
        return Chapter(path.stem, stamp, is_damaged=True)
    journal, state = reading.journal, reading.journal.timeline.state
    created = datetime.fromisoformat(journal.header.created).timestamp()
    return Chapter(
        path.stem, stamp, state.campaign, link_of(state), tuple(journal.seeds), created, state.step,
        _opening(journal), is_damaged=reading.damage is not None,
    )  # fmt: skip


def _opening(journal: Journal) -> int:
    checksum = crc32(journal.header.title.encode())
    for step in journal.timeline.steps:
        checksum = crc32(msgspec.json.encode(step), checksum)
        if any(isinstance(event, Joined) for event in step.events):
            break
    return checksum
