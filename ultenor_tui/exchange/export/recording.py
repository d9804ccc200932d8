"""A fight as one audience may replay it. The replay screen and the exports all work from this."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

import ultenor_tui.commands.vocabulary  # noqa: F401 - the verbs hold the wording of their own log lines
from ultenor_tui.core.game import sentences_of
from ultenor_tui.core.state.events import RoundBegan, Said
from ultenor_tui.core.state.evolve import take_step
from ultenor_tui.core.state.state import State
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Tone, Words, _
from ultenor_tui.core.views.log import Entry
from ultenor_tui.core.views.players_past import PlayersPast
from ultenor_tui.core.views.secrecy import Audience
from ultenor_tui.core.views.view import View
from ultenor_tui.exchange.games.finding import game_to_show
from ultenor_tui.store.timeline import Timeline

AUDIENCES = {"narrator": _("narrator's view"), "players": _("players' view")}
LANDMARKS: tuple[Tone, ...] = ("death", "rout", "wound", "round", "turn")
"""The tones of the lines that mark a timeline, the most telling first."""


class Recording:
    """A position counts the steps that this audience saw, so nothing shows where a secret one was."""

    def __init__(self, timeline: Timeline, audience: Audience = "narrator") -> None:
        self.audience = audience
        self.game = game_to_show(timeline.state)
        self._timeline = timeline.frozen()
        self._players_past = PlayersPast(self.game, self._timeline)
        steps = enumerate(self._timeline.steps, 1)
        self.numbers = [0, *(n for n, step in steps if audience == "narrator" or not step.secret)]
        """The save's own number for the step at each position."""
        self.last = len(self.numbers) - 1
        self.final = self._view(self._timeline.state)
        self.title: Words = self.final.state.title or _("Encounter")

    @property
    def last_state(self) -> State:
        """Whole, whatever the audience."""
        return self._timeline.state

    def view(self, position: int) -> View:
        return self._view(self._timeline.at(self.numbers[position]))

    def views(self) -> Iterator[View]:
        """Every position's, at the cost of one reading."""
        state = self._timeline.at(0)
        for number in self.numbers:
            while state.step < number:
                state = take_step(state, self._timeline.steps[state.step])
            yield self._view(state)

    def lines(self, position: int) -> list[Entry]:
        return self.final.log(self.numbers[position]) if position else []

    def is_retracted(self, position: int) -> bool:
        return self.numbers[position] in self.final.retracted

    def search(self, wanted: str, translate: Translator) -> list[int]:
        """The positions whose lines or working hold that text, whatever its case, accents and spaces."""
        folded = fold(wanted)
        return [
            position
            for position in range(1, self.last + 1)
            if any(folded in fold(translate(words)) for words in self._all_words(position))
        ]

    def position_of(self, number: int) -> int:
        """Where this audience stands once the save's step of that number is taken."""
        return bisect_right(self.numbers, number) - 1

    @cached_property
    def landmarks(self) -> dict[Tone, list[int]]:
        """The positions of each kind, in order. What was taken back is no landmark."""
        found: dict[Tone, list[int]] = {tone: [] for tone in LANDMARKS}
        narrator = self.audience == "narrator"
        for position, number in enumerate(self.numbers[1:], 1):
            for event in self.final.events(number):
                if type(event) is Said and event.tone in found and (narrator or not event.secret):
                    positions = found[event.tone]
                    if positions[-1:] != [position] and number not in self.final.retracted:
                        positions.append(position)
        return found

    @cached_property
    def rounds(self) -> list[tuple[int, int]]:
        """The position at which each round began, and its number."""
        return [
            (position, event.round)
            for position in self.landmarks["round"]
            for event in self._timeline.steps[self.numbers[position] - 1].events
            if type(event) is RoundBegan
        ]

    def _all_words(self, position: int) -> Iterator[Words]:
        for sentence in sentences_of(self.game, self.lines(position)):
            yield sentence.words
            yield from (entry.words for entry in sentence.working)

    def _view(self, state: State) -> View:
        game = self.game if state.pack == self._timeline.state.pack else game_to_show(state)
        return View(game, state, self.audience, self._timeline.steps, self._players_past)
