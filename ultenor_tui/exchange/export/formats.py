"""The forms in which a fight is exported, and writing one to a file."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.export.film import page
from ultenor_tui.exchange.export.recording import Recording
from ultenor_tui.exchange.export.report import report
from ultenor_tui.store import disk
from ultenor_tui.store.paths import data_folder
from ultenor_tui.store.reading import looks_like_a_save

FORMATS: dict[str, Callable[[Recording, Translator], str]] = {"md": report, "html": page}


def format_for(path: Path) -> str:
    return "html" if path.suffix.lower() in (".html", ".htm") else "md"


def write_export(path: Path, text: str) -> None:
    """It replaces an earlier export, but never a save, by whatever name or link that is reached."""
    with disk.refusing(_("Cannot write to {path}", path=path)):
        if looks_like_a_save(path):
            raise Refusal(_("{path} is a save, and is left as it is. Choose another name.", path=path))
        data = text.encode(errors="replace")
        with suppress(OSError):  # One may export without a data folder to write in.
            disk.keep_former(path, data, data_folder() / "deleted")
        disk.replace(path, data)
