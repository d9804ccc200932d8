"""A rectangle of cells to draw on. Whatever falls outside it is dropped."""

import re
from collections.abc import Iterable

from rich.cells import get_character_cell_size

from ultenor_tui.ui.drawing.lines import Line, clipped, inked, text_width, width_of

# Latin letters, punctuation, arrows, mathematics, box lines and plain shapes are all one cell wide.
_NARROW = re.compile("[ -~\xa0-\xac\xae-\u02ff\u2010-\u2027\u202f-\u205e\u2190-\u22ff\u2500-\u25fc]*")
SECOND_HALF = ""
"""What the cell after a wide character holds."""


class Surface:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = max(0, width), max(0, height)
        self.characters = [[" "] * self.width for _row in range(self.height)]
        self.inks = [[""] * self.width for _row in range(self.height)]
        self._left = self._top = 0

    def part(self, x: int, y: int, width: int, height: int) -> "Surface":
        """A window on this surface: what is drawn on it is drawn here."""
        part = Surface(0, 0)
        x, y = max(0, x), max(0, y)
        part.width, part.height = max(0, min(width, self.width - x)), max(0, min(height, self.height - y))
        part.characters, part.inks = self.characters, self.inks
        part._left, part._top = self._left + x, self._top + y
        return part

    def write(self, x: int, y: int, text: str, ink: str = "") -> int:
        """Gives back the column after the text."""
        cells = list(text) if _NARROW.fullmatch(text) else _cells(text)
        self.put(x, y, cells, [ink] * len(cells))
        return x + len(cells)

    def put(self, x: int, y: int, characters: list[str], inks: list[str]) -> None:
        """Cells that are ready made, one character and one ink each."""
        first, last = max(0, -x), min(len(characters), self.width - x)
        if 0 <= y < self.height and first < last:
            start, row = self._left + x, self._top + y
            self.characters[row][start + first : start + last] = characters[first:last]
            self.inks[row][start + first : start + last] = inks[first:last]

    def line(self, y: int, line: Line, x: int = 0, ink: str = "") -> int:
        """With an ink, the whole row takes it, as a highlight does."""
        if ink:
            self.write(0, y, " " * self.width, ink)
        for text, own in inked(clipped(line, self.width - x), ink):
            x = self.write(x, y, text, own)
        return x

    def lines(self, lines: Iterable[Line], x: int = 0, y: int = 0) -> None:
        for row, line in zip(range(y, self.height), lines, strict=False):
            self.line(row, line, x)

    def clear(self) -> None:
        for y in range(self.height):
            self.put(0, y, [" "] * self.width, [""] * self.width)

    def paste(self, other: "Surface", x: int = 0, y: int = 0) -> None:
        """Copies a whole surface, such as one that was kept from an earlier frame."""
        for row, (characters, inks) in enumerate(zip(other.characters, other.inks, strict=True)):
            self.put(x, y + row, characters, inks)

    def titled(self, title: str, note: Line | None = None, ink: str = "title") -> "Surface":
        """Draws a thin rule with a title on the top row, and gives back the rest."""
        self.write(0, 0, "─" * self.width, "border")
        if title:
            self.line(0, [(" ", ""), *clipped([(title, ink)], self.width - 4), (" ", "")], 1)
        if note and text_width(title) + width_of(note) + 7 <= self.width:
            self.line(0, [(" ", ""), *note, (" ", "")], self.width - width_of(note) - 3)
        return self.part(0, 1, self.width, self.height - 1)

    def divide(self, x: int) -> None:
        for y in range(self.height):
            self.write(x, y, "│" if y else "┬", "border")

    def text(self) -> str:
        rows = self.characters[self._top : self._top + self.height]
        return "\n".join("".join(row[self._left : self._left + self.width]).rstrip() for row in rows)


def _cells(text: str) -> list[str]:
    cells: list[str] = []
    for character in text:
        # Terminals disagree about joiners and marks that have no width, so those are not shown.
        size = get_character_cell_size(character) if character.isprintable() else 0
        cells += [character, SECOND_HALF][:size]
    return cells
