"""A game's own screens, as data. Their controls only ever give command lines."""

from collections.abc import Callable, Iterable, Mapping
from math import ceil
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import force_setattr

from ultenor_tui.core.text.aliases import aliases
from ultenor_tui.core.text.words import Cell, Words
from ultenor_tui.core.views.view import View

Inputs: TypeAlias = Mapping[str, str]
"""What this viewer has picked and switched on an open panel. It starts empty."""


class Pick(Struct, frozen=True):
    """One of several. Landing on its row sets `inputs[name]` to `value`."""

    name: str
    value: str
    on: bool
    clears: tuple[str, ...] = ()
    """Inputs whose names start so belong to the previous pick, and are forgotten."""


class Switch(Struct, frozen=True):
    """Space sets `inputs[name]` to the opposite of `on`: `"on"` or `"off"`."""

    name: str
    on: bool


class Button(Struct, frozen=True):
    key: str
    """A letter, a digit, or `enter`."""
    label: Words
    line: str
    edits: bool = False
    """The line opens its verb's form to be finished, instead of being run."""
    closes: bool = False
    disabled: Words = ""
    """Why it cannot be used."""
    sets: tuple[tuple[str, str], ...] = ()
    """It gives no line, and only sets these inputs."""
    asks: Words = ""
    """What is asked for to end the line: a number or several, which its own key begins if it is a digit."""
    unasked: bool = False
    """The app's dice and the defaults answer all that the line would ask."""


class Row(Struct, frozen=True):
    cells: tuple[Cell | Words, ...]
    """Aligned with the other rows' in columns. A lone cell spans them all; the last one wraps."""
    control: Pick | Switch | None = None
    buttons: tuple[Button, ...] = ()
    """In force while the cursor is on this row. Buttons that share a label are listed as one."""
    lit: bool = False


class Section(Struct, frozen=True):
    """Up and down move within a section; Tab, left and right move between them."""

    title: Words
    rows: tuple[Row, ...]
    heading: tuple[Words, ...] = ()
    column: int = 0
    """Sections of one column are stacked, and a long one scrolls."""


class Page(Struct, frozen=True):
    """At 80×24 there are 78 columns by 15 rows for it, titles and headline included."""

    sections: tuple[Section, ...]
    buttons: tuple[Button, ...] = ()
    headline: tuple[Cell | Words, ...] = ()
    """Lines that stay in sight below the sections, such as the number needed."""


class Panel(Struct, frozen=True):
    id: str
    title: Words
    build: Callable[[View, Inputs], Page]
    key: str = ""
    label: Words = ""
    """A word for the bar of keys. Without one it is listed only in the help."""
    names: tuple[str, ...] = ()
    searchable: bool = False
    """Typing narrows the rows, so its buttons can only be on `enter`."""
    for_players: bool = False
    label_after_fight: Words = ""
    """With one, the bar of keys lists the panel early once a fight has ended, under these words."""

    def __post_init__(self) -> None:
        force_setattr(self, "names", aliases("panel", self.id, *self.names, stacklevel=2))


def switched(inputs: Inputs, name: str, otherwise: bool = False) -> bool:
    return inputs[name] == "on" if name in inputs else otherwise


def meter(value: int, most: int, width: int = 0) -> str:
    width = width or most
    filled = 0 if most <= 0 else max(0, min(width, ceil(value * width / most)))
    return "■" * filled + "□" * (width - filled)


def text_rows(lines: Iterable[Cell | Words]) -> tuple[Row, ...]:
    return tuple(Row((line,)) for line in lines)
