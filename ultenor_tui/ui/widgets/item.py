"""The library's item that is lit."""

from ultenor_tui.core.text.words import Words
from ultenor_tui.exchange.library.catalogue import Catalogue, Item
from ultenor_tui.ui.library.details import details
from ultenor_tui.ui.text.lines import Line, wrapped
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.widgets.lines import Lines


class ItemPane(Lines):
    _voice: Voice | None = None

    def show_item(self, voice: Voice, catalogue: Catalogue, item: Item | None, otherwise: Words) -> None:
        self._voice, self._catalogue, self._item, self._otherwise = voice, catalogue, item, otherwise
        self.redraw((voice, catalogue, item))

    def draw(self, width: int, height: int) -> list[Line]:
        if self._voice is None:
            return []
        if self._item is None:
            self.entitle([])
            return wrapped(self._voice.line(self._otherwise, "dim"), width)
        title, note, lines = details(self._voice, self._catalogue, self._item, width, height)
        self.entitle(self._voice.line(title, "title"), self._voice.line(note, "dim") if note else None)
        return lines
