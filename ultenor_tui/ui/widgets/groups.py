"""A folded group's members, and what ails them, in the little room that the queue has."""

from collections import defaultdict

from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Cell
from ultenor_tui.core.views.descriptions import effect_words, standing_of
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.text.lines import Line, strung, tagged
from ultenor_tui.ui.text.voice import Voice

_MOST_LISTED = 40
_UNTROUBLING = ("plain", "dim", "good")


def states_of(view: View, who: Combatant, with_status: bool = True) -> list[Cell]:
    effects = [Cell(effect_words(view, each), "note" if each.secret else "warning") for each in who.effects]
    return [*standing_of(view, who, with_status), *([] if who.out else effects)]


class Band:
    """Those of a group who are still standing."""

    def __init__(self, voice: Voice, view: View, standing: list[Combatant]) -> None:
        self._members = standing[:_MOST_LISTED]
        self._is_whole = len(standing) <= _MOST_LISTED
        self._troubles: dict[tuple[str, str], list[Combatant]] = defaultdict(list)
        """Who suffers from each, by its words and ink."""
        for who in self._members:
            for cell in states_of(view, who):
                if cell.ink not in _UNTROUBLING:
                    self._troubles[voice(cell.words), cell.ink].append(who)

    def shared(self) -> Line:
        """What they all suffer from."""
        troubles = ([trouble] for trouble, whom in self._troubles.items() if self._is_all(whom))
        return strung(troubles, (", ", "dim"))

    def labels(self, marked: frozenset[int]) -> Line:
        """One with a trouble of its own is in capitals."""
        inks = {
            who.id: ink
            for (_words, ink), whom in self._troubles.items()
            if not self._is_all(whom)
            for who in whom
        }
        gap = " " if any(len(who.label) > 1 for who in self._members) else ""
        labels: Line = []
        for who in self._members:
            ink = "lit" if who.id in marked else inks.get(who.id, "key")
            label = who.label.upper() if who.id in inks else who.label
            labels += [*tagged([(label, ink)], "who", who.id), (gap, "")]
        return labels

    def troubles(self) -> Line:
        """Each that only some of them have, after their labels."""
        parts = (
            [(" ".join(who.label for who in whom) + " ", "key"), trouble]
            for trouble, whom in self._troubles.items()
            if not self._is_all(whom)
        )
        return strung(parts, (", ", "dim"))

    def _is_all(self, whom: list[Combatant]) -> bool:
        return self._is_whole and len(whom) >= len(self._members)
