"""What the form of `use` has beyond its parameters: prices, areas, and which blank aims the power."""

from collections.abc import Iterator

from ultenor_tui.commands.verbs.powers import UseArgs
from ultenor_tui.core.game import whole_game
from ultenor_tui.core.rules.powers.aiming import inside, template_of
from ultenor_tui.core.rules.powers.hooks import Use
from ultenor_tui.core.rules.powers.using import why_not
from ultenor_tui.core.rules.powers.writing import described, stock_of
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.table.areas import shaded
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text.words import Words, _, joined
from ultenor_tui.core.values.power import usable_by
from ultenor_tui.core.views.view import View
from ultenor_tui.runner.power_chances import Chances
from ultenor_tui.runner.seat_view import SeatView
from ultenor_tui.serve.web.messages import Option, Shade
from ultenor_tui.ui.text.voice import Voice

POWER, TARGETS, AT = (each.name for each in UseArgs.declared)


class Aiming:
    """It reads only the players' view, so an area shows nobody who is hidden in it."""

    def __init__(self, view: View, who: Combatant, chosen: list[str]) -> None:
        self._state, self._who, self._rules = view.state, who, whole_game(view.game).powers
        self.power = next((each for each in usable_by(who) if each.name in chosen), None)

    def choices(self, voice: Voice) -> Iterator[Option]:
        for power in usable_by(self._who):
            obstacle = why_not(self._rules, self._state, self._who, power) or ""
            yield Option(power.name, voice(power.name), voice(stock_of(self._rules, power)), voice(obstacle))

    @property
    def aimed_by(self) -> str | None:
        """The name of the blank. Off the table, an area too is given by naming those in it."""
        if self.power is None or (self.power.summon and not self._who.at):
            return None
        return AT if (self.power.area or self.power.summon) and self._who.at else TARGETS

    @property
    def is_for_oneself(self) -> bool:
        """Whether its user is the likeliest target."""
        return self.power is not None and not (self.power.area or self._rules.is_hostile(self.power))

    def description(self) -> list[Words]:
        return [described(self._rules, self._state, self.power)] if self.power else []

    def area(self, at: Point) -> tuple[list[Shade], list[Combatant]]:
        if not (self.power and (template := template_of(self._rules, self._who, self.power, at))):
            return [], []
        caught = inside(self._rules, self._state, self._who, self.power, at)
        return [Shade("area", shaded(self._state.table, template))], caught

    def inside_in_words(self, seat_view: SeatView, caught: list[Combatant]) -> Words:
        assert self.power
        alike = Chances(seat_view, seat_view.view, Use(self._who, self.power)).by_chance(caught)
        groups = (joined(whom, chance and f"({chance})", by=" ") for chance, whom in alike.items())
        return _("In the area: {names}", names=joined(*groups) if caught else _("nobody"))
