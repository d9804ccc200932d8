"""One sentence of the log, and whose good news it is."""

from msgspec import Struct

from ultenor_tui.core.state.state import State
from ultenor_tui.core.text.words import Name, Tone, Words
from ultenor_tui.core.views.log import Entry

GRAVE: tuple[Tone, ...] = ("death", "rout", "wound")
"""The worst first."""
SIGNS = {1: "+", 0: " ", -1: "−"}
"""What marks each `favour`, since colour alone never carries a meaning."""
_SIDES = {"heroes": 1, "foes": -1}


class Sentence(Struct, frozen=True):
    words: Words
    entries: tuple[Entry, ...]
    """The saved lines that it stands for."""
    tone: Tone = "plain"
    dice: Words = ""
    """Such as `8 vs 5+`."""
    winner: Name | None = None
    loser: Name | None = None

    @property
    def working(self) -> tuple[Entry, ...]:
        """Nothing, if it already says all that was saved."""
        return () if [entry.words for entry in self.entries] == [self.words] else self.entries

    def favour(self, state: State) -> int:
        """1 if it is good news for the heroes, −1 if it is for their foes, and otherwise 0."""
        winner, loser = (
            state.combatants.get(each.id) if each else None for each in (self.winner, self.loser)
        )
        return -_SIDES.get(loser.side if loser else "", 0) or _SIDES.get(winner.side if winner else "", 0)

    def ink(self, state: State) -> Tone:
        """A tone is as the roller has it. This is as the heroes do, so a foe's hit is never `good`."""
        favour = self.favour(state)
        if favour:
            return "good" if favour > 0 else self.tone if self.tone in GRAVE else "bad"
        return "plain" if self.tone in ("good", "bad") else self.tone
