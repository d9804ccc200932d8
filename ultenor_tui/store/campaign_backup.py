"""A campaign as one file: a zip archive of its saves, as they are, with the times when they were played."""

import io
import os
import zipfile
import zlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import msgspec

from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.store import disk, save_list
from ultenor_tui.store.campaigns import Campaign
from ultenor_tui.store.ownership import Ownership
from ultenor_tui.store.paths import SAVE_SUFFIX, data_folder, saves_folder, unused_path
from ultenor_tui.store.reading import looks_like_a_save, read_sound_part
from ultenor_tui.store.savefile import creating

MOST_SAVES = 5000
LARGEST_MB = 256
_MANIFEST = "campaign.json"
_LARGEST_READ = 2 * 2**20
_LONGEST_HEADER = 2**16
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, msgspec.DecodeError, UnicodeError)
"""All that a bad archive raises. An encrypted one gives a RuntimeError."""


class _Manifest(msgspec.Struct):
    campaign: str
    modified_ns: dict[str, Annotated[int, msgspec.Meta(ge=0, le=2**62)]]
    """By the name of each save in the archive."""


def backup_name(campaign: Campaign, folder: Path) -> Path:
    return unused_path(folder, save_list.safe_name(campaign.name), ".zip")


def backup_path(campaign: Campaign, asked: Path) -> Path:
    """That file, or a new one in it if it is a folder."""
    return backup_name(campaign, asked) if os.path.isdir(asked) else asked  # noqa: PTH112 - never raises


def back_up(campaign: Campaign, path: Path) -> list[Text]:
    """Gives what is wrong with the campaign. A file that it replaces is kept among the deleted."""
    problems, modified, size, buffer = campaign.problems(), dict[str, int](), 0, io.BytesIO()
    with disk.refusing(_("Cannot write {path}", path=path)):
        if looks_like_a_save(path):
            raise Refusal(_("{path} is a save, and is left as it is. Choose another name.", path=path))
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for save in map(campaign.path_of, campaign.saves):
                try:
                    stamp, data = disk.read(save)
                except Refusal as refusal:
                    problems.append(refusal.reason)
                    continue
                modified[save.name], size = stamp.modified_ns, size + len(data)
                _require_within_limits(len(modified), size)
                archive.writestr(save.name, data)
            archive.writestr(_MANIFEST, msgspec.json.encode(_Manifest(campaign.name, modified)))
    disk.write_file(path, buffer.getvalue(), bin_=data_folder() / "deleted")
    return problems


@dataclass
class Restored:
    campaign: str
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    """Those that the backup had played further."""
    unchanged: int = 0
    remarks: list[Text] = field(default_factory=list)

    @property
    def summary(self) -> Text:
        return _(
            "“{name}” is restored. Saves added: {added}; updated: {updated}; already here: {same}.",
            name=self.campaign, added=len(self.added), updated=len(self.updated), same=self.unchanged,
        )  # fmt: skip


def restore(path: Path) -> Restored:
    """Into the saves folder. No step that is there is lost: different work is put beside it."""
    with disk.refusing(_("Cannot read {path}", path=path)):
        if not path.is_file():
            raise Refusal(_("{path} is not a file.", path=path))
        try:
            with _Bounded(io.FileIO(path)) as file, zipfile.ZipFile(file) as archive, disk.in_bulk():
                return _Restoring(archive).run()
        except _BROKEN as error:
            raise Malformed(_("{path} is not the backup of a campaign, or is damaged.", path=path)) from error


class _Bounded(io.BufferedReader):
    """`zipfile` reads an archive's whole directory at once, however long it claims to be."""

    def read(self, size: int | None = -1) -> bytes:
        if size and size > _LARGEST_READ:
            raise _too_large()
        return super().read(size)


class _Restoring:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        members = archive.infolist()
        _require_within_limits(len(members) - 1, sum(each.file_size for each in members))
        self._members = {each.filename: each for each in members}
        if any(each.file_size > disk.LARGEST for each in members):
            raise _too_large()
        # The other methods unpack a block whole, whatever size was declared for it.
        is_plain = all(each.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members)
        if not is_plain or _MANIFEST not in self._members:
            raise zipfile.BadZipFile
        self._manifest = msgspec.json.decode(self._read(_MANIFEST), type=_Manifest)
        self._done = Restored(self._manifest.campaign[:80])
        self._here: dict[bytes, list[Path]] = defaultdict(list)
        """The saves that were here before, by their headers, which renaming does not change."""
        for path in filter(Path.is_file, save_list.saves_in(saves_folder())):
            with suppress(OSError), path.open("rb") as file:
                self._here[file.readline(_LONGEST_HEADER)].append(path)

    def run(self) -> Restored:
        if len(self._manifest.modified_ns) > MOST_SAVES:
            raise _too_large()
        for member, modified_ns in self._manifest.modified_ns.items():
            name = member.removesuffix(SAVE_SUFFIX)[: save_list.LONGEST_NAME]
            try:
                self._restore(name, self._read(member), modified_ns)
            except KeyError:
                self._done.remarks.append(_("The save “{name}” is missing.", name=name))
            except Refusal as refusal:
                self._leave_out(name, refusal.reason)
            except _BROKEN:
                self._leave_out(name, _("The backup is damaged there."))
        return self._done

    def _leave_out(self, name: str, cause: Text) -> None:
        self._done.remarks.append(_("The save “{name}” is left out. {cause}", name=name, cause=cause))

    def _read(self, member: str) -> bytes:
        with self._archive.open(self._members[member]) as file:
            return b"".join(iter(lambda: file.read(_LARGEST_READ // 4), b""))

    def _restore(self, name: str, data: bytes, modified_ns: int) -> None:
        done = self._done
        if damage := read_sound_part(Path(name), data).damage:
            done.remarks.append(_("The save “{name}” is damaged: {cause}", name=name, cause=damage.fault))
        akin = {path: disk.read(path)[1] for path in self._here[data[: data.find(b"\n") + 1]]}
        if any(_continues(here, data) for here in akin.values()):
            done.unchanged += 1
            return
        behind = [path for path, here in akin.items() if not damage and _continues(data, here)]
        path = max(behind, key=lambda each: len(akin[each]), default=None)
        if path:
            _extend(path, akin[path], data)
            done.updated.append(path.stem)
        else:
            wanted = _safe_stem(name)
            path = unused_path(saves_folder(), wanted)
            with creating(path, data):
                done.added.append(path.stem)
            if path.stem != wanted:
                words = _(
                    "“{name}” is different here, so the backup's is now “{new}”.", name=name, new=path.stem
                )
                done.remarks.append(words)
        with suppress(OSError):
            os.utime(path, ns=(modified_ns, modified_ns))


def _safe_stem(name: str) -> str:
    """Whatever an archive says, it names a file in the saves folder and nothing else."""
    try:
        return save_list.named(name).stem
    except Malformed:
        return save_list.safe_name(name)


def _continues(later: bytes, earlier: bytes) -> bool:
    """It is the same save, or that one played further. A copy goes on with a new seed, and is another."""
    return later.startswith(earlier) and not later.startswith(b'{"t":"seed"', len(earlier))


def _extend(path: Path, former: bytes, data: bytes) -> None:
    ownership = Ownership(path)
    with disk.refusing(_("Cannot write {path}", path=path)), ownership.locked():
        ownership.require_free()
        if disk.read(path)[1] != former:
            raise Refusal(_("It is being played here."))
        disk.replace(path, data)


def _require_within_limits(saves: int, size: int) -> None:
    if saves > MOST_SAVES or size > LARGEST_MB * 2**20:
        raise _too_large()


def _too_large() -> Refusal:
    return Malformed(
        _(
            "A backup holds at most {saves} saves and {megabytes} MB, and no save over {each} MB.",
            saves=MOST_SAVES, megabytes=LARGEST_MB, each=disk.LARGEST_MB,
        )
    )  # fmt: skip
