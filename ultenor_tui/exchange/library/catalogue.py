"""All that a game's library offers, the user's own and what is shipped, in one list to search."""

from pathlib import Path
from typing import Literal, NamedTuple

from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.exchange.library.creature import Creature, read_creature, shipped_creatures
from ultenor_tui.exchange.library.creatures import Library, searched_words
from ultenor_tui.exchange.library.files import file_stem
from ultenor_tui.exchange.library.setups import Setup, setups_of
from ultenor_tui.exchange.prepared import heading_of

_KINDS = {"creature": _("creature"), "hero": _("hero"), "parties": _("party"), "encounters": _("encounter")}


class Item(NamedTuple):
    name: str
    kind: Literal["creature", "hero", "parties", "encounters"]
    key: str
    words: str
    file: str = ""
    shipped: bool = False
    problem: Text | None = None
    title: str = ""
    is_invented: bool = False
    """A shipped creature that the game's book does not give."""

    @property
    def shown(self) -> str:
        return self.title or self.name

    @property
    def is_creature(self) -> bool:
        return self.kind in ("creature", "hero")

    @property
    def description(self) -> Text:
        if self.problem:
            return _("damaged")
        if not self.shipped:
            return _KINDS[self.kind]
        if self.is_creature:
            return _("house values") if self.is_invented else _("bestiary")
        return _("example")


class Catalogue:
    """As things stood when it was made. The user's own come first."""

    def __init__(self, library: Library, language: str = "en") -> None:
        self.library = library
        setups = [_setup_item(setup, language) for setup in setups_of(library.game)]
        own = [
            Item(c.name, _kind(c.side), c.key, f"{c.key}\n{c.words}", c.file, problem=c.problem)
            for c in library.cards
        ]
        bestiary = shipped_creatures(library.game)
        shipped = [
            Item(
                each.name,
                _kind(each.side),
                key,
                f"{key}\n{searched_words(each)}",
                shipped=True,
                is_invented=not library.game.adds_shipped,
            )
            for key in sorted(bestiary)
            if library.path_of((each := bestiary.as_written(key)).name) is None
        ]
        self.items = sorted(
            [*own, *shipped, *setups], key=lambda item: (item.shipped, item.is_creature != item.shipped)
        )

    def search(self, query: str) -> list[Item]:
        """Those with every word in their name, weapons or notes. The nearest names come first."""
        found = self.items
        for word in map(fold, query.split()):
            found = [item for item in found if word in item.words]
        key = fold(query)
        return sorted(found, key=lambda item: _distance(key, item.key)) if key else found

    def path_of(self, item: Item) -> Path:
        return self.library.folder / item.file

    def creature(self, item: Item) -> Creature:
        if item.shipped:
            return shipped_creatures(self.library.game)[item.key]
        return read_creature(self.library.sheets, self.path_of(item))


def _setup_item(setup: Setup, language: str) -> Item:
    title = heading_of(setup.path, language)[1]
    # A copy keeps its original's title, so only its file's name tells them apart.
    shown = title if setup.shipped or file_stem(title) == setup.name else ""
    words = f"{fold(setup.name)}\n{fold(title)}"
    return Item(
        setup.name, setup.kind, fold(shown or setup.name), words, str(setup.path), setup.shipped, title=shown
    )


def _kind(side: str) -> Literal["creature", "hero"]:
    return "hero" if side == "heroes" else "creature"


def _distance(typed: str, name: str) -> int:
    return 0 if name == typed else 1 if name.startswith(typed) else 2 if typed in name else 3
