"""Writing a file in the exports folder, and saying where it is."""

from collections.abc import Callable

from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.store import disk
from ultenor_tui.store.paths import exports_folder, unused_path
from ultenor_tui.ui.controller import Controller


def export(owner: Controller, name: str, suffix: str, write: Callable[[Translator], str]) -> None:
    """In the background, so `write` is given a translator of its own."""
    folder, language = exports_folder(), owner.voice.language

    def work() -> Text:
        from ultenor_tui.exchange.export.formats import write_export

        text = write(Translator(language))
        with disk.refusing(_("Cannot write to {path}", path=folder)):
            folder.mkdir(parents=True, exist_ok=True)
            path = unused_path(folder, name, suffix)
        write_export(path, text)
        return _("Exported to {path}", path=path)

    owner.host.in_background(work, owner.tell)
