"""A forecast under way on every core, and what its fights add up to, with margins of error at 95%.

The workers are plain subprocesses: `multiprocessing` cannot start while Textual has replaced standard
error, and forking a process that has threads is unsafe.
"""

import os
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from math import sqrt
from statistics import fmean, stdev
from threading import Thread
from typing import NamedTuple

import msgspec

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import Game
from ultenor_tui.core.rules.placement import is_measured
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.words import _
from ultenor_tui.forecast import worker
from ultenor_tui.forecast.fight import Result, fates_of, heroes_of, sides_standing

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


_USUAL_RUNS, _FEWEST_RUNS = 500, 50
_MOST_ON_A_ROOMY_MAP = 12
MOST_RUNS = 100_000
_LEAST_SHARE = 10


class Forecast:
    def __init__(self, game: Game, state: State, runs: int | None, seed: int | None) -> None:
        if len(sides_standing(state)) < 2:
            raise Refusal(_("A forecast needs at least one hero and one foe who are in the fight."))
        if not game.tactic_summary:
            raise Refusal(_("{game} has no tactic with which to play a fight out.", game=game.title))
        runs, seed = runs or usual_runs(state), _fresh_seed() if seed is None else seed
        self.game, self.state, self.runs, self.seed = game, state, runs, seed
        self._results: list[Result] = []
        self._failure = ""
        self._is_cancelled = False
        count = max(1, min(_cores(), runs // _LEAST_SHARE))
        self._workers = [_start_worker() for _index in range(count)]
        jobs = (worker.Job(state, seed, first, runs, count) for first in range(count))
        self._readers = [
            Thread(target=self._serve, args=pair, daemon=True)
            for pair in zip(self._workers, jobs, strict=True)
        ]
        for reader in self._readers:
            reader.start()

    @property
    def is_running(self) -> bool:
        return any(reader.is_alive() for reader in self._readers)

    def tally(self) -> Tally:
        """Of the fights played so far."""
        if self._failure:
            raise Refusal(_("The forecast failed: {cause}", cause=self._failure))
        return Tally(self.game, self.state, self._results[:])

    def wait(self, seconds: float | None = None) -> None:
        for reader in self._readers:
            reader.join(seconds)

    def cancel(self) -> None:
        self._is_cancelled = True
        for process in self._workers:
            process.kill()

    def _serve(self, process: "subprocess.Popen[bytes]", job: worker.Job) -> None:
        assert process.stdin and process.stdout and process.stderr
        with suppress(OSError), process:
            process.stdin.write(msgspec.json.encode(job))
            process.stdin.close()
            for line in process.stdout:
                if line.endswith(b"\n"):
                    self._results.append(msgspec.json.decode(line, type=Result))
            complaint = process.stderr.read().decode(errors="replace").strip().rpartition("\n")[2]
            if process.wait() and not self._is_cancelled:
                self._failure = complaint or str(process.returncode)


def usual_runs(state: State) -> int:
    """Fewer on a crowded map, where the time to find everyone's way grows as the square of their number."""
    placed = sum(bool(who.at) for who in state.standing()) if is_measured(state) else 0
    share = (_MOST_ON_A_ROOMY_MAP / max(placed, _MOST_ON_A_ROOMY_MAP)) ** 2
    return max(_FEWEST_RUNS, round(int(_USUAL_RUNS * share), -1))


def _fresh_seed() -> int:
    """Short enough to be typed again."""
    return int.from_bytes(os.urandom(4)) % 100_000


def _start_worker() -> "subprocess.Popen[bytes]":
    # -P keeps the current folder off the module path, where any file could pass for a module.
    command = [sys.executable, "-P", "-m", worker.__name__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
