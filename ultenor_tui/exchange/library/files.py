"""Where the library's files are, and writing them whole or not at all."""

import os
import re
import unicodedata
from pathlib import Path
from typing import Literal, TypeAlias

from ultenor_tui.core.text import _
from ultenor_tui.store import disk
from ultenor_tui.store.paths import data_folder, is_device_name, unused_path

Section: TypeAlias = Literal["creatures", "parties", "encounters"]
SUFFIX = ".toml"


def section_folder(system: str, section: Section) -> Path:
    return data_folder() / "library" / file_stem(system) / section


def file_stem(name: str) -> str:
    """Only letters, digits and hyphens, so that no name can reach outside its folder on any system."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    stem = "-".join(re.findall(r"[^\W_]+", bare))[:50] or "unnamed"
    return stem + "-1" if is_device_name(stem) else stem


def toml_entries(folder: Path) -> list[os.DirEntry[str]]:
    """Leaves out the hidden files that editors and file managers drop."""
    try:
        with os.scandir(folder) as entries:
            return [each for each in entries if each.name.lower().endswith(SUFFIX) and each.name[0] != "."]
    except OSError:
        return []


def discard_file(path: Path) -> Path:
    """Moves it to the `deleted` folder beside it, from which it can be fetched back."""
    with disk.refusing(_("Cannot delete {path}", path=path)):
        bin_ = path.parent / "deleted"
        bin_.mkdir(exist_ok=True)
        return path.replace(unused_path(bin_, path.stem, SUFFIX))
