"""Exporting a replay from inside the app."""

from functools import partial
from pathlib import Path

from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.export.recording import AUDIENCES, Recording
from ultenor_tui.store import disk, save_list
from ultenor_tui.store.paths import data_folder, unused_path
from ultenor_tui.ui.controller import Controller
from ultenor_tui.ui.dialogs.menu import Item, Menu


def offer_exports(owner: Controller, recording: Recording, name: str) -> None:
    items = [
        Item("h", _("replay page (HTML)"), partial(_export, owner, recording, name, "html")),
        Item("m", _("report (Markdown)"), partial(_export, owner, recording, name, "md")),
    ]
    owner.enter(Menu(owner, _("Export: {view}", view=AUDIENCES[recording.audience]), items))


def _export(owner: Controller, recording: Recording, name: str, form: str) -> None:
    from ultenor_tui.exchange.export.formats import FORMATS, write_export

    folder = data_folder() / "exports"

    def write() -> Path:
        text = FORMATS[form](
            recording, Translator(owner.voice.language, filter(None, [recording.game.locales]))
        )
        with disk.refusing(_("Cannot write to {path}", path=folder)):
            folder.mkdir(parents=True, exist_ok=True)
            path = unused_path(folder, f"{save_list.safe_name(name)}-{recording.audience}", f".{form}")
        write_export(path, text)
        return path

    owner.host.in_background(write, lambda path: owner.tell(_("Exported to {path}", path=path)))
