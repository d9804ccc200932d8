"""Combatants filed by what is true of each, so that each of a horde need not go through all the others."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import compress
from operator import is_not
from threading import local
from typing import Generic, TypeVar

from ultenor_tui.core.state.state import Combatant, State

T = TypeVar("T")


class Index(local, Generic[T]):
    """Files each combatant under the keys that `cards` gives for it, which must follow from it alone.

    It answers for any state, and files again only those who differ from the last state that it was asked
    about. Each thread has files of its own.
    """

    def __init__(self, cards: Callable[[Combatant], Mapping[Hashable, T]]) -> None:
        self._cards = cards
        self._known: dict[int, Combatant] = {}
        self._keys: dict[int, Iterable[Hashable]] = {}
        self._files = defaultdict[Hashable, dict[int, T]](dict)

    def under(self, state: State, *keys: Hashable) -> list[T]:
        """Key by key, and under each in the order of the combatants' ids."""
        if state.combatants is not self._known:
            self._catch_up(state.combatants)
        return [file[id_] for file in map(self._files.get, keys) if file for id_ in sorted(file)]

    def _catch_up(self, new: dict[int, Combatant]) -> None:
        old = self._known
        if list(old) == list(new):
            changed = list(compress(new, map(is_not, old.values(), new.values())))
        else:
            changed = [id_ for id_ in old | new if old.get(id_) is not new.get(id_)]
        # All that may fail comes before anything is changed.
        filed = {id_: self._cards(new[id_]) if id_ in new else {} for id_ in changed}
        for id_, cards in filed.items():
            for key in self._keys.get(id_, ()):
                del self._files[key][id_]
            for key, card in cards.items():
                self._files[key][id_] = card
            self._keys[id_] = cards
        self._known = new
