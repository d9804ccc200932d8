"""One viewer's translator, which also gives words their inks."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from ultenor_tui.core.state.state import State
from ultenor_tui.core.text.language import Pieces, Translator
from ultenor_tui.core.text.words import Cell, Name, Words, _
from ultenor_tui.ui.text.lines import Line, flowed, strung, tagged
from ultenor_tui.ui.text.plain_ascii import SPELLED_OUT

LEAST_FOLDED = 3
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
        self.colon = str(self._separator(": "))

    def pieces(self, words: object, spec: str = "", gender: str = "") -> Pieces:
        pieces = super().pieces(_shortened(words) if isinstance(words, tuple) else words, spec, gender)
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
        if key.startswith("ctrl+"):
            return key.title()
        return self(_KEY_NAMES.get(key, key.upper() if key[1:].isdigit() and key[:1] == "f" else key))

    def hint(self, key: str, label: Words) -> Line:
        """A key and what it does. A click on it presses the key, unless it stands for several."""
        line = [(self.key(key), "key"), (" " + self(label), "dim")]
        return tagged(line, "key", key) if len(key) == 1 or key in _KEY_NAMES else line

    def hints(self, hints: Iterable[Hint], width: int) -> list[Line]:
        return flowed((self.hint(*each) for each in hints), width)


def kind_of(name: object) -> str:
    """Empty for whatever is not a name that ends in a number."""
    kind, _space, number = name.name.rpartition(" ") if isinstance(name, Name) else ("", "", "")
    return kind if number.isdecimal() else ""


def numbers_of(names: Iterable[Name]) -> str:
    numbers = [int(each.name.rpartition(" ")[2]) for each in names]
    parts: list[str] = []
    for _offset, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _place, number in pairs]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) >= LEAST_FOLDED else run
    return ", ".join(parts)


def _shortened(items: Sequence[object]) -> tuple[object, ...]:
    """Orc 1, Orc 2, Orc 3 is Orc 1–3, in the ink of the first one's side."""
    kept: list[object] = []
    for kind, alike in groupby(items, key=kind_of):
        run = list(alike)
        names = [each for each in run if isinstance(each, Name)]
        is_long = kind and len(names) >= LEAST_FOLDED
        kept += [Name(names[0].id, f"{kind} {numbers_of(names)}")] if is_long else run
    return tuple(kept)
