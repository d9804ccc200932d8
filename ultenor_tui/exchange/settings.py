"""What a user has chosen for themselves, apart from any save, in a TOML file that they may edit."""

from pathlib import Path

import msgspec

from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.text.words import _, joined
from ultenor_tui.core.values.fields import unknown_field
from ultenor_tui.exchange.textfile import read_toml
from ultenor_tui.store.disk import write_file
from ultenor_tui.store.paths import config_folder

LARGEST_FILE = 100_000


class Settings(msgspec.Struct, omit_defaults=True):
    language: str = ""
    theme: str = ""
    ascii: bool | None = None
    """Draw with ASCII alone. None leaves it to the terminal and the locale."""
    guide: bool = True
    mouse: bool = True
    working: bool = False
    """The log always shows the figures behind each line."""
    keys: dict[str, str] = {}
    """The key of each action that has been rebound, by the action's name."""


def settings_file() -> Path:
    return config_folder() / "settings.toml"


def read_settings(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    values = {key.lower(): value for key, value in read_toml(path, LARGEST_FILE).items()}
    for key in values:
        if key not in Settings.__struct_fields__:
            raise Malformed(joined(str(path), unknown_field(key, Settings.__struct_fields__).reason, by=": "))
    try:
        return msgspec.convert(values, Settings, strict=False)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`", "").replace("$.", "")
        raise Malformed(_("{path}: a setting will not do ({cause}).", path=str(path), cause=cause)) from None


def write_settings(path: Path, settings: Settings) -> None:
    bin_ = path.parent / "deleted" if _was_edited(path) else None
    write_file(path, msgspec.toml.encode(settings), read_settings, bin_)


def _was_edited(path: Path) -> bool:
    """It holds something that writing it again would lose, such as a comment or a mistake."""
    try:
        return path.read_bytes() != msgspec.toml.encode(read_settings(path))
    except Refusal:
        return True
    except OSError:
        return False
