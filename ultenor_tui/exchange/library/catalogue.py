"""All that a game's library offers, the user's own and what is shipped, in one list to search."""

from pathlib import Path
from typing import Literal, NamedTuple

from ultenor_tui.core.spelling import fold
from ultenor_tui.core.text import Text, _, joined
from ultenor_tui.exchange.library.creature import Creature, read_creature, shipped_creatures
from ultenor_tui.exchange.library.creatures import Library, searched_words
from ultenor_tui.exchange.library.setups import setups_of

_KINDS = {"creature": _("creature"), "hero": _("hero"), "parties": _("party"), "encounters": _("encounter")}


class Item(NamedTuple):
    name: str
    kind: Literal["creature", "hero", "parties", "encounters"]
    key: str
    words: str
    file: str = ""
    shipped: bool = False
    problem: Text | None = None

    @property
    def is_creature(self) -> bool:
        return self.kind in ("creature", "hero")

    @property
    def description(self) -> Text:
        if self.problem:
            return _("damaged")
        if not self.shipped:
            return _KINDS[self.kind]
        return joined(_("house values") if self.is_creature else _("example"))


class Catalogue:
    """As things stood when it was made. The user's own come first."""

    def __init__(self, library: Library) -> None:
        self.library = library
        setups = [
            Item(each.name, each.kind, fold(each.name), fold(each.name), str(each.path), each.shipped)
            for each in setups_of(library.game)
        ]
        own = [
            Item(c.name, _kind(c.side), c.key, f"{c.key}\n{c.words}", c.file, problem=c.problem)
            for c in library.cards
        ]
        shipped = [
            Item(each.name, _kind(each.side), key, f"{key}\n{searched_words(each)}", shipped=True)
            for key, each in sorted(shipped_creatures(library.game).items())
            if library.path_of(each.name) is None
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


def _kind(side: str) -> Literal["creature", "hero"]:
    return "hero" if side == "heroes" else "creature"


def _distance(typed: str, name: str) -> int:
    return 0 if name == typed else 1 if name.startswith(typed) else 2 if typed in name else 3
