"""A process that plays its share of the fights: a job a line in, and a result a line out."""

import os
import signal
import sys

import msgspec

from ultenor_tui.core.state.state import State, Values
from ultenor_tui.exchange.games.finding import game_of
from ultenor_tui.forecast.fight import Rehearsal


class Job(msgspec.Struct):
    state: State
    seed: int
    runs: list[int]
    creatures: dict[str, Values]


def work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # whoever started it decides when it stops
    if sys.platform != "win32":
        os.nice(10)  # the screen comes first
    for line in sys.stdin.buffer:
        job = msgspec.json.decode(line, type=Job)
        rehearsal = Rehearsal(game_of(job.state), job.state, job.creatures)
        for run in job.runs:
            sys.stdout.buffer.write(msgspec.json.encode(rehearsal.play(job.seed, run)) + b"\n")
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    work()
