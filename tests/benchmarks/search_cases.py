"""Plays one case for `searches`, and prints its figures. It runs on the release too."""

import inspect
import json
import re
import resource
import sys
import time
from importlib import import_module
from pathlib import Path

from ultenor_tui.core.errors import Refusal
from ultenor_tui.runner.opening import origin_of
from ultenor_tui.runner.runner import Runner
from ultenor_tui.store.save import Save
from ultenor_tui.systems import find_game

IS_RELEASE = Path(inspect.getfile(Runner)).with_name("forecast").joinpath("fight.py").exists()
Rehearsal = import_module(f"ultenor_tui.{'runner.' * IS_RELEASE}forecast.fight").Rehearsal


def main(script, job):
    """The job is a line to give, or a number of fights to imagine."""
    runner = Runner(Save.in_memory(origin_of(find_game("ultenor")), 1))
    for line in script:
        runner.submit(line)
    since, refused = time.process_time(), False
    if isinstance(job, int):
        rehearsal = Rehearsal(runner.game, runner.state)
        for run in range(job):
            rehearsal.play(1, run)
    else:
        try:
            runner.submit(job)
        except Refusal:
            refused = True
    print(json.dumps([(time.process_time() - since) * 1000, peak_megabytes(), refused]))


def peak_megabytes():
    """On Linux `getrusage` would give the parent's peak, if that is higher."""
    if (status := Path("/proc/self/status")).exists():
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024 ** (2 if sys.platform == "darwin" else 1)


if __name__ == "__main__":
    main(*json.load(sys.stdin))
