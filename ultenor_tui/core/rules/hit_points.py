"""Points that damage takes away and healing gives back, told alike in every game that has them."""

from collections.abc import Callable

from msgspec import Struct

from ultenor_tui.core.rules.changes import set_field
from ultenor_tui.core.rules.rolls.rolling import told_of
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.words import Phrase, Words, joined
from ultenor_tui.core.values.fields import Field

TAKES = Phrase("points.takes", "{who} takes {amount}")
REGAINS = Phrase("points.regains", "{who} regains {amount}")
POINTS_LEFT = Phrase("points.left", "{left} of {most} left")


class HitPoints(Struct, frozen=True):
    """A field that counts down to 0. A game may word the log its own way."""

    field: Field
    gauge: Callable[[State, Combatant], tuple[int, int]]
    """What is left, and the most there can be."""
    takes: Phrase = TAKES
    regains: Phrase = REGAINS
    shown: Callable[[int, int], Words] = lambda left, most: POINTS_LEFT(left=left, most=most)

    def report_loss(self, play: Play, who: Combatant, amount: int, working: Words = "") -> Rule[int]:
        """Says what it takes and changes nothing. Gives what would be left."""
        left, most = self.gauge(play.state, play.now(who))
        left = max(0, left - amount)
        words = joined(self.takes(who=who, amount=amount), working, told_of(who, self.shown(left, most)))
        yield Said(words, "wound" if amount else "plain")
        return left

    def lose(self, play: Play, who: Combatant, amount: int, working: Words = "") -> Rule[None]:
        left = yield from self.report_loss(play, who, amount, working)
        yield from set_field(play, who, self.field, left)

    def regain(
        self, play: Play, who: Combatant, amount: int, working: Words = "", secret: bool = False
    ) -> Rule[None]:
        """Never past the most, and never taking away what is already past it."""
        left, most = self.gauge(play.state, play.now(who))
        gain = max(0, min(amount, most - left))
        after = told_of(who, self.shown(left + gain, most))
        yield Said(joined(self.regains(who=who, amount=gain), working, after), "good", secret)
        yield from set_field(play, who, self.field, left + gain)
