"""One viewer's translator, which also gives words their inks."""

from collections.abc import Iterable, Iterator

from ultenor_tui.core.language import Translator
from ultenor_tui.core.panels import Cell
from ultenor_tui.core.state import State
from ultenor_tui.core.text import Name, Words, _
from ultenor_tui.ui.drawing.lines import Line, flowed, strung
from ultenor_tui.ui.drawing.plain_ascii import SPELLED_OUT

_KEY_NAMES: dict[str, Words] = {
    " ": _("space"),
    "enter": _("Enter"),
    "escape": _("Esc"),
    "backspace": _("Backspace"),
    "arrows": _("arrows"),
    "tab": "Tab",
    "home": "Home",
    "end": "End",
    "delete": "Del",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}

Hint = tuple[str, Words]
"""A key, and what it does."""


class Voice(Translator):
    def __init__(self, language: str, ascii_only: bool) -> None:
        super().__init__(language)
        self.ascii_only = ascii_only

    def pieces(self, words: object, spec: str = "") -> Iterator[tuple[str, Name | None]]:
        pieces = super().pieces(words, spec)
        return ((text.translate(SPELLED_OUT), name) for text, name in pieces) if self.ascii_only else pieces

    def line(self, words: Cell | Words, ink: str = "", state: State | None = None) -> Line:
        """With a state, each combatant's name takes the ink of its side."""
        if isinstance(words, Cell):
            return self.line(words.words, ink if words.ink == "plain" else words.ink, state)
        if state is None:
            return [(self(words), ink)]
        everyone = state.combatants
        return [
            (text, everyone[name.id].side if name and name.id in everyone else ink)
            for text, name in self.pieces(words)
            if text
        ]

    def cells(self, cells: Iterable[Cell | Words], between: str = " ") -> Line:
        return strung(map(self.line, cells), (between, "dim"))

    def key(self, key: str) -> str:
        return self(_KEY_NAMES.get(key, key.upper() if key[1:].isdigit() and key[:1] == "f" else key))

    def hints(self, hints: Iterable[Hint], width: int) -> list[Line]:
        """Keys and what they do, on as many lines as they need."""
        return flowed(([(self.key(key), "key"), (" " + self(label), "dim")] for key, label in hints), width)
