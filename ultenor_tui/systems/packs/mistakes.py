"""What is wrong with a pack, and where."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ultenor_tui.api.kinds import Malformed
from ultenor_tui.api.words import Text, Words, _, _n, joined, nearest, shorten

Keys: TypeAlias = tuple[str | int, ...]
"""The way to a value from the top of the file. A place in a list counts from 0."""
_MOST_TOLD = 10
_MOST_LISTED = 16


class Mistake(NamedTuple):
    path: Keys
    message: Text
    fix: Words = ""

    @property
    def words(self) -> Text:
        """Such as `tests.save.roll: …`, with places in lists counted from 1 as people count."""
        keys = (f"[{key + 1}]" if isinstance(key, int) else f".{shorten(key)}" for key in self.path)
        return joined("".join(keys).removeprefix("."), joined(self.message, self.fix, by=" "), by=": ")


class BadPack(Malformed):
    locales = Path(__file__).parent / "locales"

    def __init__(self, mistakes: list[Mistake]) -> None:
        self.mistakes = mistakes
        count = _n("The game has {count} mistake.", "The game has {count} mistakes.", count=len(mistakes))
        super().__init__(joined(count, *(each.words for each in mistakes[:_MOST_TOLD]), by=" "))


def likely(typed: str, known: Iterable[str]) -> Words:
    """The nearest of what may stand there, or else the list of them."""
    known = list(known)
    if word := nearest(typed, known):
        return _("Did you mean “{word}”?", word=word)
    listed = known[:_MOST_LISTED] + ["…"] * (len(known) > _MOST_LISTED)
    return _("Choose from: {known}.", known=listed) if known else _("Declare it first.")
