"""The chance that a power takes full effect on each target, as far as one seat may know it."""

from contextlib import suppress

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import whole_game
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.powers.aiming import chance_on
from ultenor_tui.core.rules.powers.hooks import Use
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.values.fields import ODDS
from ultenor_tui.core.views.odds import percent
from ultenor_tui.core.views.view import View
from ultenor_tui.runner.seat_view import SeatView


class Chances:
    """Players know what the log would tell them: the odds of heroes' rolls, but not of a foe's save."""

    def __init__(self, seat_view: SeatView, view: View, use: Use) -> None:
        self.view, self._seat_view, self._use = view, seat_view, use
        self._known: dict[int, str] = {}

    def on(self, target: Combatant) -> str:
        """Such as `72%`. Empty if nothing is rolled, or if it is a secret."""
        if target.id not in self._known:
            self._known[target.id] = percent(self._chance(target))
        return self._known[target.id]

    def by_chance(self, targets: list[Combatant]) -> dict[str, list[Combatant]]:
        """So that a horde is told of in a few words."""
        alike: dict[str, list[Combatant]] = {}
        for target in targets:
            alike.setdefault(self.on(target), []).append(target)
        return alike

    def _chance(self, target: Combatant) -> float | None:
        view, who, power = self.view, self._use.who, self._use.power
        is_hidden = view.audience != "narrator" and ODDS.of(view.state) == "hidden"
        if is_hidden or (power.vs is None and not power.save):
            return None
        if view.knows(who) and view.knows(target):
            return chance_on(whole_game(view.game).powers, view.state, self._use, target)
        if not (power.save or self._seat_view.seat.narrates):
            with suppress(Refusal):
                odds = self._seat_view.odds_of(Command("use", by=who).quoting(power.name).plus([target]).line)
                return odds.chance if odds else None
        return None
