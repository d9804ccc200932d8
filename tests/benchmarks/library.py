"""What a library of 5,000 creatures costs: at the start, on opening it, and at each key."""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.screen import (
    MOST_SCREEN_MS,
    MOST_STEP_MS,
    STARTS,
    medians,
    opening_costs,
    report,
    start_time,
)
from tests.terminals import ULTENOR, Terminal

CREATURES = 5000
KINDS = ("Orc", "Gobelin", "Esqueleto", "Lobo", "Bandido", "Troll", "Aranha", "Cultista", "Sentinela", "Urso")


def roster_of(count):
    rows = (f"{KINDS[n % 10]} {n},{n % 12},Espada,Lives in cave {n}\n" for n in range(count))
    return "name,forca,weapon,notes\n" + "".join(rows)


def main():
    with tempfile.TemporaryDirectory() as folder:
        roster = Path(folder) / "roster.csv"
        roster.write_text(roster_of(CREATURES))
        print(f"importing {CREATURES} creatures: {_milliseconds(_ultenor, 'import', roster) / 1000:.1f} s")
    without, with_it = _start_times()
    print(f"start: {without:.0f} ms with no library, {with_it:.0f} ms with it (target: the same)")
    _ultenor("run", "fight")
    with Terminal(*ULTENOR, "play", "fight") as terminal:
        terminal.wait_for("? help").cost(quiet=0.5)
        (first_ms, _size), (ms, _size) = opening_costs(terminal, "L")
        report("opening the library", (ms, "ms", MOST_SCREEN_MS), (first_ms, "ms at first"))
        terminal.send("L").wait_for("Found").cost(quiet=0.5)
        _report("searching", terminal, [*"gobelin 12", *["backspace"] * 10, *"cave", "down"])
        terminal.send("escape").wait_for("? help").send(":add ").cost(quiet=0.5)
        _report("completing `add`", terminal, [*"sentinela", *["backspace"] * 9])


def _report(what, terminal, keys):
    times = [terminal.cost(key, quiet=0.2)[0] for key in keys]
    report(what, (median(times), "ms", MOST_STEP_MS), (max(times), "ms at worst"))


def _start_times():
    """To the demo's first screen, taking turns so that the machine's moods fall on both alike."""
    with tempfile.TemporaryDirectory() as empty:
        homes = (empty, os.environ["ULTENOR_HOME"])
        return medians(
            [start_time(*ULTENOR, "demo", ULTENOR_HOME=home) for home in homes] for _run in range(STARTS)
        )


def _ultenor(*words):
    subprocess.run([*ULTENOR, *words], input=b"", check=True, stdout=subprocess.DEVNULL)


def _milliseconds(work, *args):
    start = time.perf_counter()
    work(*args)
    return (time.perf_counter() - start) * 1000
