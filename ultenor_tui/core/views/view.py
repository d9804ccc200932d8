"""An encounter as one audience may see it. Widgets, JSON and exports all work from this."""

from collections.abc import Callable, Sequence
from functools import cached_property

from msgspec.structs import replace

from ultenor_tui.core.rules.owed_tests import owed_rolls, owed_test
from ultenor_tui.core.rules.ruleset import Ruleset, Stride
from ultenor_tui.core.rules.secret_stamps import stamped_odds, veiled_odds
from ultenor_tui.core.state.events import Event, Moved, Said, Step
from ultenor_tui.core.state.state import Combatant, Odds, OwedRoll, State
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Words
from ultenor_tui.core.values.fields import JOTTINGS, ODDS
from ultenor_tui.core.views.log import Entry, entries, retracted_steps
from ultenor_tui.core.views.odds import for_players
from ultenor_tui.core.views.players_past import PlayersPast
from ultenor_tui.core.views.secrecy import Audience, known_to_players, without_secret_effects
from ultenor_tui.core.views.talk import ping_in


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

    def sees(self, number: int) -> bool:
        """Whether anything in that step showed to this audience."""
        return self.audience == "narrator" or not self._steps[number - 1].secret

    @cached_property
    def ping(self) -> Point | None:
        """The place at which someone pointed, until the next step that this audience sees."""
        return ping_in(self._latest_events())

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
        return next((self.events(number) for number in range(self.length, 0, -1) if self.sees(number)), ())


class GuestView(View):
    """The players' view, with what is for one guest alone: their whispers, and their heroes' notes."""

    def __init__(self, shared: View, guest: str, owns: Callable[[str], bool]) -> None:
        # The players' state is worked out once for all the guests.
        self.game, self.audience, self.length = shared.game, shared.audience, shared.length
        self._whole, self._steps, self._players_past = shared._whole, shared._steps, shared._players_past
        self.shared, self._guest = shared, fold(guest)
        seen, whole = shared.state.combatants, self._whole.combatants
        noted = {
            id_: replace(who, sheet=who.sheet | {JOTTINGS.id: notes})
            for id_, who in seen.items()
            if who.is_hero and (notes := whole[id_].sheet.get(JOTTINGS.id)) and owns(who.name)
        }
        self.state = replace(shared.state, combatants=seen | noted) if noted else shared.state

    def events(self, number: int) -> tuple[Event, ...]:
        return tuple(map(self._opened, super().events(number)))

    def sees(self, number: int) -> bool:
        return super().sees(number) or any(self._opened(e) is not e for e in self._steps[number - 1].events)

    def _opened(self, event: Event) -> Event:
        if isinstance(event, Said) and event.to and self._guest in map(fold, event.to):
            return replace(event, secret=False)
        return event
