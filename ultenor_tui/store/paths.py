"""Where things are kept."""

import os
import re
from pathlib import Path

SAVE_SUFFIX = ".jsonl"
_WINDOWS_DEVICE = r"(?i)(?:con|prn|aux|nul|(?:com|lpt)[0-9])(?:\..*)?"
_PACKAGE = Path(__file__).resolve().parent.parent


def data_folder() -> Path:
    if home := os.environ.get("ULTENOR_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("ultenor", appauthor=False)


def config_folder() -> Path:
    if home := os.environ.get("ULTENOR_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_config_path

    return user_config_path("ultenor", appauthor=False)


def saves_folder() -> Path:
    return data_folder() / "saves"


def exports_folder() -> Path:
    return data_folder() / "exports"


def shipped_folder(name: str) -> Path:
    """`themes` or `saves`: inside the package in a wheel, and beside it in a checkout."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


def save_path(name: str) -> Path:
    """A path as given, or a bare name in the saves folder."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 - Path.expanduser raises for an unknown user
    if path.name != name or os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for a long name
        return path
    if path.suffix != SAVE_SUFFIX:
        return saves_folder() / (name + SAVE_SUFFIX)
    listed = saves_folder() / name
    return listed if os.path.isfile(listed) else path  # noqa: PTH113


def is_device_name(stem: str) -> bool:
    """On Windows a file so named, whatever its suffix, is the console or a port."""
    return bool(re.fullmatch(_WINDOWS_DEVICE, stem))


def torn_path(save: Path) -> Path:
    """Where a save's unfinished last lines are set aside."""
    return save.with_name(save.name + ".torn")


def unused_path(folder: Path, stem: str, suffix: str = SAVE_SUFFIX) -> Path:
    """`stem` in the folder, numbered if that name is taken."""
    path, number = folder / (stem + suffix), 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path
