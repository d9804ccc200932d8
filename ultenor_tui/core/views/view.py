"""An encounter as one audience may see it. Widgets, JSON and exports all work from this."""

from collections.abc import Sequence
from functools import cached_property

from ultenor_tui.core.rules.owed_tests import owed_rolls, owed_test
from ultenor_tui.core.rules.ruleset import Ruleset, Stride
from ultenor_tui.core.rules.secret_stamps import stamped_odds, veiled_odds
from ultenor_tui.core.state.events import Event, Moved, Step
from ultenor_tui.core.state.state import Combatant, Odds, OwedRoll, State
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text.words import Words
from ultenor_tui.core.values.fields import ODDS
from ultenor_tui.core.views.log import Entry, entries, retracted_steps
from ultenor_tui.core.views.odds import for_players
from ultenor_tui.core.views.players_past import PlayersPast
from ultenor_tui.core.views.secrecy import Audience, known_to_players, without_secret_effects


class View:
    def __init__(
        self,
        game: Ruleset,
        state: State,
        audience: Audience = "narrator",
        steps: Sequence[Step] = (),
        players_past: PlayersPast | None = None,
    ) -> None:
        """`steps` are the save's steps in force. Only those up to the state's own are ever read.

        A view that is shown to players needs `players_past`, which takes out what was hidden afterwards.
        """
        self.game, self.audience = game, audience
        self._players_past = players_past if audience == "players" else None
        if self._players_past:
            self.state = self._players_past.state(state)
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
    def bearers(self) -> dict[int, Combatant]:
        """Who has each effect, by the effect's id."""
        return {effect.id: who for who in self.state.combatants.values() for effect in who.effects}

    @cached_property
    def owed_rolls(self) -> list[OwedRoll]:
        return owed_rolls(self.state)

    @cached_property
    def pressing(self) -> list[OwedRoll]:
        """Those that do not wait for the end of the fight."""
        return [owed for owed in self.owed_rolls if owed.ripe or owed.when != "fight"]

    def odds(self, owed: OwedRoll) -> Odds | None:
        test = owed_test(self.game, owed.test)
        if test is None:
            return None
        if self.audience == "narrator":
            return test.odds(self._whole, owed)
        whole = {entry.id: entry for entry in self._whole.due}
        entries = tuple(whole[entry.id] for entry in owed.entries)
        plain = without_secret_effects(self._whole)
        odds = test.odds(plain, OwedRoll(plain.combatants[owed.who.id], entries, owed.ripe))
        odds = veiled_odds(self.game, self._whole, odds)
        return for_players(stamped_odds(self._whole, odds), ODDS.of(self.state) == "hidden")

    def strides(self, who: Combatant) -> tuple[Stride, ...]:
        """How far its next move could go, if its sheet is open to this audience."""
        state = self._whole if self.audience == "narrator" else without_secret_effects(self._whole)
        return self.game.strides(state, state.combatants[who.id]) if self.knows(who) else ()

    def test_label(self, owed: OwedRoll) -> Words:
        test = owed_test(self.game, owed.test)
        return test.label if test else owed.test

    def events(self, number: int) -> tuple[Event, ...]:
        """Those of one step, for this audience's log to be made from. Secret ones are among them."""
        return self._players_past.events(number) if self._players_past else self._steps[number - 1].events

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
