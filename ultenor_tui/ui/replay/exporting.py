"""Exporting a replay from inside the app."""

from functools import partial

from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.export.recording import AUDIENCES, Recording
from ultenor_tui.store.save_list import safe_name
from ultenor_tui.ui.controller import Controller
from ultenor_tui.ui.dialogs.exporting import export
from ultenor_tui.ui.dialogs.menu import Item, Menu


def offer_exports(owner: Controller, recording: Recording, name: str) -> None:
    items = [
        Item("h", _("replay page (HTML)"), partial(_export, owner, recording, name, "html")),
        Item("m", _("report (Markdown)"), partial(_export, owner, recording, name, "md")),
    ]
    owner.enter(Menu(owner, _("Export: {view}", view=AUDIENCES[recording.audience]), items))


def _export(owner: Controller, recording: Recording, name: str, form: str) -> None:
    from ultenor_tui.exchange.export.formats import FORMATS

    def write(translate: Translator) -> str:
        translate.include(recording.game.locales)
        return FORMATS[form](recording, translate)

    export(owner, f"{safe_name(name)}-{recording.audience}", f".{form}", write)
