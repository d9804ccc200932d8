"""A process that plays its share of the fights: a job on standard input, and a result a line out."""

import os
import signal
import sys

import msgspec

from ultenor_tui.core.state.state import State
from ultenor_tui.forecast.fight import Rehearsal
from ultenor_tui.systems import find_game


class Job(msgspec.Struct):
    state: State
    seed: int
    first: int
    stop: int
    stride: int


def work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # whoever started it decides when it stops
    if sys.platform != "win32":
        os.nice(10)  # the screen comes first
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    rehearsal = Rehearsal(find_game(job.state.system), job.state)
    for run in range(job.first, job.stop, job.stride):
        sys.stdout.buffer.write(msgspec.json.encode(rehearsal.play(job.seed, run)) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    work()
