"""How many of one creature make a close fight."""

from statistics import fmean

from ultenor_tui.commands.verbs.mustering import MUSTER, Troop, troops_of_foes
from ultenor_tui.core.dice import SeededDice
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import Game
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.decide import decide
from ultenor_tui.core.rules.joining import MOST_COMBATANTS
from ultenor_tui.core.rules.questions import Answers
from ultenor_tui.core.rules.verbs import Call, Sources
from ultenor_tui.core.state.state import State
from ultenor_tui.core.text.words import _
from ultenor_tui.forecast.fight import Result, heroes_of, summonable
from ultenor_tui.forecast.runs import Tally, usual_runs
from ultenor_tui.forecast.study import Study

MOST_TRIED = 100
_EVEN = 0.5
_CHARTED = 7
_FIRST_RUNS = 12
"""Enough to tell on which side of an even chance a count lies, unless it is close."""
_SHARE_OF_A_FORECAST = 0.4


class Balance(Study):
    """It doubles the count and halves the gap until it nears an even chance, then plays on round that."""

    def __init__(
        self,
        game: Game,
        state: State,
        troop: Troop | None,
        runs: int | None,
        seed: int | None,
        sources: Sources | None = None,
    ) -> None:
        """With no troop it takes the most numerous foe. `runs` is for each count."""
        if not heroes_of(state):
            raise Refusal(_("A forecast needs at least one hero and one foe who are in the fight."))
        if not (troop := troop or next(iter(troops_of_foes(state)), None)):
            raise Refusal(_("There is no foe yet, so name a creature of the library."))
        if troop.side != "foes":
            raise Refusal(_("{name} is not a foe.", name=troop.kind))
        self.troop, self.present, self._runs = troop, len(troop.standing(state)), runs
        self.most = max(self.present, min(MOST_TRIED, self.present + MOST_COMBATANTS - len(state.combatants)))
        self._states: dict[int, State] = {self.present: state}
        self._results: dict[int, list[Result]] = {}
        self._charted: list[int] = []
        self._aim = runs or int(usual_runs(state) * _SHARE_OF_A_FORECAST)
        sheets = [troop.sheet or {}, *(who.sheet for who in state.combatants.values())]
        super().__init__(game, state, seed, self._aim, summonable(sheets, sources))

    @property
    def is_searching(self) -> bool:
        """Whether it has yet to find the counts to chart."""
        return not self._charted

    @property
    def progress(self) -> tuple[int, int]:
        played = sum(tally.runs for tally in self.tallies().values())
        return played, max(played, self._aim * (len(self._charted) or _CHARTED))

    def tallies(self) -> dict[int, Tally]:
        """By count, in order: all that were tried while it searches, and then those round the closest."""
        self.require_sound()
        counts = [count for count in self._charted or sorted(self._results) if self._results.get(count)]
        return {count: self.tally(count) for count in counts}

    def tally(self, count: int) -> Tally:
        return Tally(self.game, self.state, self._results[count][:])

    def line_for(self, count: int) -> str:
        return Command(MUSTER.name, count, self.troop.kind).line

    def _conduct(self) -> None:
        runs = min(_FIRST_RUNS, self._aim)
        self._search(runs)
        middle = closest(self.tallies())
        self._aim = self._runs or int(usual_runs(self._states[middle]) * _SHARE_OF_A_FORECAST)
        step = 1 + middle // 12
        while True:
            near = [middle + step * far for far in range(-_CHARTED, _CHARTED + 1)]
            near.sort(key=lambda count: abs(count - middle))
            counts = [count for count in near if 1 <= count <= self.most][:_CHARTED]
            self._charted = sorted(counts)
            for count in counts:
                self._try(count, runs)
            if runs >= self._aim:
                return
            middle, runs = closest(self.tallies()), min(2 * runs, self._aim)

    def _search(self, runs: int) -> None:
        won, lost, count = 0, self.most + 1, self.present or 1
        while lost - won > 1:
            self._try(count, runs)
            won, lost = (count, lost) if self.tally(count).wins("heroes").value > _EVEN else (won, count)
            count = min(2 * won, self.most) if lost > self.most else (won + lost) // 2

    def _try(self, count: int, runs: int) -> None:
        if count not in self._states:
            call = Call(MUSTER, {"count": count, "troop": self.troop}, self.line_for(count))
            answers = Answers(call.args, SeededDice(self.seed, "muster"))
            self._states[count] = decide(self.game, self.state, call, answers).state
        self._play(self._states[count], self._results.setdefault(count, []), runs)


def closest(tallies: dict[int, Tally]) -> int:
    """Of counts that are as far from an even chance, the most that are beaten or the fewest that win."""
    smoothed = _smoothed(tallies)

    def distance(count: int) -> tuple[float, float, int]:
        chance = tallies[count].wins("heroes").value
        return abs(smoothed[count] - _EVEN), abs(chance - _EVEN), -count if chance > _EVEN else count

    return min(tallies, key=distance)


def _smoothed(tallies: dict[int, Tally]) -> dict[int, float]:
    """More foes are never easier, so counts whose luck says otherwise share their fights."""

    def chance(counts: list[int]) -> float:
        shares = [tallies[count].wins("heroes").value for count in counts]
        return fmean(shares, [tallies[count].runs for count in counts])

    pools: list[list[int]] = []
    for count in sorted(tallies):
        pools.append([count])
        while len(pools) > 1 and chance(pools[-2]) < chance(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    return {count: round(chance(pool), 9) for pool in pools for count in pool}
