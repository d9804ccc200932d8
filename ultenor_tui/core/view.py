"""An encounter as one audience may see it. Widgets, JSON and exports all work from this."""

from collections.abc import Sequence
from functools import cached_property

from ultenor_tui.core.debts import Debt, debts, owed_test
from ultenor_tui.core.events import Event, Moved, Step
from ultenor_tui.core.fields import ODDS
from ultenor_tui.core.game import Game, Stride
from ultenor_tui.core.hindsight import Hindsight
from ultenor_tui.core.log import Entry, entries, retracted_steps
from ultenor_tui.core.secrecy import Audience, known_to_players, without_secret_effects
from ultenor_tui.core.stamping import stamped_odds
from ultenor_tui.core.state import Combatant, Odds, State
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.telltales import veiled_odds
from ultenor_tui.core.text import Words
from ultenor_tui.core.working import for_players


class View:
    def __init__(
        self,
        game: Game,
        state: State,
        audience: Audience = "narrator",
        steps: Sequence[Step] = (),
        hindsight: Hindsight | None = None,
    ) -> None:
        """`steps` are the save's steps in force. Only those up to the state's own are ever read.

        A view that is shown to players needs `hindsight`, which takes out what was hidden afterwards.
        """
        self.game, self.audience = game, audience
        self._hindsight = hindsight if audience == "players" else None
        if self._hindsight:
            self.state = self._hindsight.state(state)
        else:
            self.state = state if audience == "narrator" else known_to_players(game, state)
        self.length = min(state.step, len(steps))
        """How many steps lie behind it, seen or not."""
        self._whole, self._steps = state, steps

    def knows(self, who: Combatant) -> bool:
        """Whether its sheet is open to this audience."""
        return self.audience == "narrator" or who.is_hero

    @cached_property
    def lineup(self) -> list[Combatant]:
        """Those in the queue, in order, and then the rest."""
        everyone, queued = self.state.combatants, set(self.state.order)
        rest = [who for who in everyone.values() if who.id not in queued]
        return [everyone[id_] for id_ in self.state.order] + rest

    @cached_property
    def debts(self) -> list[Debt]:
        return debts(self.state)

    def odds(self, debt: Debt) -> Odds | None:
        test = owed_test(self.game, debt.test)
        if test is None:
            return None
        if self.audience == "narrator":
            return test.odds(self._whole, debt)
        whole = {due.id: due for due in self._whole.due}
        dues = tuple(whole[due.id] for due in debt.dues)
        odds = test.odds(self._whole, Debt(self._whole.combatants[debt.who.id], dues, debt.ripe))
        odds = veiled_odds(self.game, self._whole, odds)
        return for_players(stamped_odds(self._whole, odds), ODDS.of(self.state) == "hidden")

    def strides(self, who: Combatant) -> tuple[Stride, ...]:
        """How far its next move could go, if its sheet is open to this audience."""
        state = self._whole if self.audience == "narrator" else without_secret_effects(self._whole)
        return self.game.strides(state, state.combatants[who.id]) if self.knows(who) else ()

    def test_label(self, debt: Debt) -> Words:
        test = owed_test(self.game, debt.test)
        return test.label if test else debt.test

    def events(self, number: int) -> tuple[Event, ...]:
        """Those of one step, for this audience's log to be made from. Secret ones are among them."""
        return self._hindsight.events(number) if self._hindsight else self._steps[number - 1].events

    def log(self, number: int) -> list[Entry]:
        """The lines of one step, counted from 1 up to `length`."""
        return entries(self.events(number), self.audience)

    @cached_property
    def latest(self) -> list[Entry]:
        """The lines of the last step that this audience saw."""
        return entries(self._latest_events(), self.audience)

    @cached_property
    def trails(self) -> list[tuple[Point, ...]]:
        """The ways taken in that step. Under fog, players are shown only their heroes'."""
        is_clear = self.audience == "narrator" or self._whole.remembered is None
        followed = {id_ for id_, who in self.state.combatants.items() if is_clear or who.is_hero}
        moves = (event for event in self._latest_events() if isinstance(event, Moved))
        return [move.path for move in moves if move.who in followed and len(move.path) > 1]

    @cached_property
    def retracted(self) -> frozenset[int]:
        return frozenset(retracted_steps(self._whole))

    def _latest_events(self) -> tuple[Event, ...]:
        for index in reversed(range(self.length)):
            if self.audience == "narrator" or not self._steps[index].secret:
                return self.events(index + 1)
        return ()
