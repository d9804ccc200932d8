"""Fights being played on every core, while whoever asked for them goes on.

The workers are plain subprocesses: `multiprocessing` cannot start while Textual has replaced standard
error, and forking a process that has threads is unsafe.
"""

import os
import sys
from contextlib import suppress
from subprocess import PIPE, Popen
from threading import Thread

import msgspec

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import Game
from ultenor_tui.core.state.state import State, Values
from ultenor_tui.core.text.words import Words, _
from ultenor_tui.forecast import worker
from ultenor_tui.forecast.fight import Result

_LEAST_SHARE = 5


class _Stopped(Exception):
    """It was cancelled, or a worker has failed."""


class Study:
    """A subclass says in `_conduct` which fights to play. With one seed, no number of cores changes them."""

    def __init__(
        self, game: Game, state: State, seed: int | None, most_at_once: int, creatures: dict[str, Values]
    ) -> None:
        if not game.tactic_summary:
            raise Refusal(_("{game} has no tactic with which to play a fight out.", game=game.title))
        self.game, self.state, self.seed = game, state, _fresh_seed() if seed is None else seed
        self._creatures = creatures
        self._failure: Words = ""
        self._is_cancelled = False
        count = max(1, min(_cores(), most_at_once // _LEAST_SHARE))
        self._workers = [_start_worker() for _index in range(count)]
        self._conductor = Thread(target=self._see_through, daemon=True)
        self._conductor.start()

    @property
    def is_running(self) -> bool:
        return self._conductor.is_alive()

    @property
    def progress(self) -> tuple[int, int]:
        """How many fights have been played, and of how many."""
        raise NotImplementedError

    def wait(self, seconds: float | None = None) -> None:
        self._conductor.join(seconds)

    def cancel(self) -> None:
        self._is_cancelled = True
        for process in self._workers:
            process.kill()

    def require_sound(self) -> None:
        if self._failure:
            raise Refusal(_("The forecast failed: {cause}", cause=self._failure))

    def _conduct(self) -> None:
        raise NotImplementedError

    def _play(self, state: State, results: list[Result], runs: int) -> None:
        """Adds to the results as they come, until there are so many."""
        wanted, count = range(len(results), runs), len(self._workers)
        jobs = (
            worker.Job(state, self.seed, list(wanted[first::count]), self._creatures)
            for first in range(count)
        )
        readers = [
            Thread(target=self._serve, args=(process, job, results), daemon=True)
            for process, job in zip(self._workers, jobs, strict=True)
            if job.runs
        ]
        for reader in readers:
            reader.start()
        for reader in readers:
            reader.join()
        if len(results) < runs:
            raise _Stopped

    def _see_through(self) -> None:
        try:
            with suppress(_Stopped):
                self._conduct()
        except Refusal as refusal:
            self._failure = refusal.reason
        finally:
            for process in self._workers:
                with suppress(OSError), process:  # Leaving it closes the pipes, at which it ends.
                    pass

    def _serve(self, process: "Popen[bytes]", job: worker.Job, results: list[Result]) -> None:
        assert process.stdin and process.stdout and process.stderr
        with suppress(OSError):
            process.stdin.write(msgspec.json.encode(job) + b"\n")
            process.stdin.flush()
        for _run in job.runs:
            if not (line := process.stdout.readline()).endswith(b"\n"):
                complaint = process.stderr.read().decode(errors="replace").strip().rpartition("\n")[2]
                if not self._is_cancelled:
                    self._failure = complaint or str(process.wait())
                    self.cancel()
                return
            results.append(msgspec.json.decode(line, type=Result))


def _fresh_seed() -> int:
    """Short enough to be typed again."""
    return int.from_bytes(os.urandom(4)) % 100_000


def _start_worker() -> "Popen[bytes]":
    # -P keeps the current folder off the module path, where any file could pass for a module.
    return Popen([sys.executable, "-P", "-m", worker.__name__], stdin=PIPE, stdout=PIPE, stderr=PIPE)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
