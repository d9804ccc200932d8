"""The forecast of an encounter as it stands, and what fights add up to, with margins of error at 95%."""

from collections import Counter
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import Game
from ultenor_tui.core.rules.placement import is_measured
from ultenor_tui.core.rules.verbs import Sources
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.words import _
from ultenor_tui.forecast.fight import Result, fates_of, heroes_of, sides_standing, summonable
from ultenor_tui.forecast.study import Study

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
        return _mean(list(self.rounds.elements()))

    def losses(self) -> Estimate:
        """How many heroes fall or flee."""
        fights = (result.fates.values() for result in self._results)
        return _mean([sum("falls" in fate or "flees" in fate for fate in fates) for fates in fights])

    def _share(self, count: int) -> Estimate:
        """The margin reaches the far end of Wilson's interval, so it is not nothing even at 0 or 100%."""
        share, weight = count / self.runs, _Z**2 / self.runs
        centre = (share + weight / 2) / (1 + weight)
        half = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
        return Estimate(share, half + abs(centre - share))


def _mean(numbers: list[int]) -> Estimate:
    return Estimate(fmean(numbers), _Z * stdev(numbers) / sqrt(len(numbers)) if len(numbers) > 1 else 0)


_USUAL_RUNS, _FEWEST_RUNS = 500, 50
_MOST_ON_A_ROOMY_MAP = 12
MOST_RUNS = 100_000


class Forecast(Study):
    def __init__(
        self, game: Game, state: State, runs: int | None, seed: int | None, sources: Sources | None = None
    ) -> None:
        if len(sides_standing(state)) < 2:
            raise Refusal(_("A forecast needs at least one hero and one foe who are in the fight."))
        self.runs = runs or usual_runs(state)
        self._results: list[Result] = []
        creatures = summonable((who.sheet for who in state.combatants.values()), sources)
        super().__init__(game, state, seed, self.runs, creatures)

    @property
    def progress(self) -> tuple[int, int]:
        return len(self._results), self.runs

    def tally(self) -> Tally:
        """Of the fights played so far."""
        self.require_sound()
        return Tally(self.game, self.state, self._results[:])

    def _conduct(self) -> None:
        self._play(self.state, self._results, self.runs)


def usual_runs(state: State) -> int:
    """Fewer on a crowded map, where the time to find everyone's way grows as the square of their number."""
    share = (_MOST_ON_A_ROOMY_MAP / max(_placed(state), _MOST_ON_A_ROOMY_MAP)) ** 2
    return max(_FEWEST_RUNS, round(int(_USUAL_RUNS * share), -1))


def is_crowded(state: State) -> bool:
    return usual_runs(state) == _FEWEST_RUNS


def _placed(state: State) -> int:
    return sum(bool(who.at) for who in state.standing()) if is_measured(state) else 0
