"""Folders that a cloud service keeps in step. Its locks do not travel, and it may roll a file back."""

import os
import re
from contextlib import suppress
from pathlib import Path

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.store import disk
from ultenor_tui.store.paths import data_folder

_NAMES = (
    r"(?i)(Dropbox|OneDrive|Google ?Drive|My Drive|Meu Drive|Mon Drive|iCloud ?Drive|Mobile Documents"
    r"|CloudStorage|Nextcloud|ownCloud|pCloud ?Drive|MEGAsync|Proton ?Drive)( \(.+\)| - .+)?"
)
_MARKERS = (".stfolder", ".dropbox.cache")
"""Syncthing and Dropbox leave these in the folder that they sync, whatever it is called."""


def first_warning(save: Path) -> Text | None:
    """Given once for each synced folder."""
    folder = next(filter(_is_synced, reversed(disk.real(save).parents)), None)
    if folder is None:
        return None
    record, entry, warned = data_folder() / "synced-folders", os.fsencode(folder) + b"\n", b""
    with suppress(OSError):
        warned = record.read_bytes()
    if entry in warned.splitlines(keepends=True):
        return None
    with suppress(Refusal):
        disk.write_file(record, warned + entry)
    return _(
        "{folder} is synced with other machines. Play a save on one at a time, and let it sync in between.",
        folder=folder,
    )


def _is_synced(folder: Path) -> bool:
    return bool(re.fullmatch(_NAMES, folder.name)) or any(os.path.lexists(folder / name) for name in _MARKERS)
