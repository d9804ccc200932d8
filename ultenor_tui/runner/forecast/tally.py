"""What many fights add up to, with margins of error at 95%."""

from collections import Counter
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from ultenor_tui.core.game import Game
from ultenor_tui.core.state import Combatant, State
from ultenor_tui.runner.forecast.fight import Result, fates_of, heroes_of

_Z = 1.96


class Estimate(NamedTuple):
    value: float
    margin: float


class Tally:
    def __init__(self, game: Game, state: State, results: list[Result]) -> None:
        self.runs, self._results = len(results), results
        self.heroes = heroes_of(state)
        fates = (fates_of(game, hero, state, state) for hero in self.heroes)
        self.fate_labels = {fate: label for own in fates for fate, (label, _did) in own.items()}
        self.rounds = Counter(sorted(result.rounds for result in results))

    def wins(self, winner: str) -> Estimate:
        return self._share(sum(result.winner == winner for result in self._results))

    def fate(self, hero: Combatant, fate: str) -> Estimate:
        return self._share(sum(fate in result.fates[hero.id] for result in self._results))

    def length(self) -> Estimate:
        lengths = list(self.rounds.elements())
        return Estimate(fmean(lengths), _Z * stdev(lengths) / sqrt(self.runs) if self.runs > 1 else 0)

    def _share(self, count: int) -> Estimate:
        """The margin reaches the far end of Wilson's interval, so it is not nothing even at 0 or 100%."""
        share, weight = count / self.runs, _Z**2 / self.runs
        centre = (share + weight / 2) / (1 + weight)
        half = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
        return Estimate(share, half + abs(centre - share))
