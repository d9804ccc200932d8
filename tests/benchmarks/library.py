"""What a library of 5,000 creatures costs: at the start, on opening it, and at each key."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.screen import medians, start_time
from tests.terminals import ULTENOR
from tests.viewers import at_table

CREATURES = 5000
KINDS = ("Orc", "Gobelin", "Esqueleto", "Lobo", "Bandido", "Troll", "Aranha", "Cultista", "Sentinela", "Urso")


def main():
    with tempfile.TemporaryDirectory() as folder:
        roster = Path(folder) / "roster.csv"
        rows = (f"{KINDS[n % 10]} {n},{n % 12},Espada,Lives in cave {n}\n" for n in range(CREATURES))
        roster.write_text("name,forca,weapon,notes\n" + "".join(rows))
        print(f"importing {CREATURES} creatures: {_milliseconds(_ultenor, 'import', roster) / 1000:.1f} s")
    without, with_it = _start_times()
    print(f"start: {without:.0f} ms with no library, {with_it:.0f} ms with it (target: the same)")
    narrator = at_table(size=(160, 50))
    print(f"opening the library: {_milliseconds(narrator.press, 'L'):.0f} ms")
    _report("searching", narrator, [*"gobelin", "space", *"12", *["backspace"] * 10, *"cave", "down"])
    narrator.press("escape enter add space")
    _report("completing `add`", narrator, [*"sentinela", *["backspace"] * 9])


def _report(what, narrator, keys):
    times = [_milliseconds(narrator.press, key) for key in keys]
    print(f"{what}: {statistics.median(times):.1f} ms a key, {max(times):.1f} at worst (target: 16)")


def _start_times():
    """To the demo's first screen, taking turns so that the machine's moods fall on both alike."""
    with tempfile.TemporaryDirectory() as empty:
        homes = (empty, os.environ["ULTENOR_HOME"])
        return medians(
            [start_time(*ULTENOR, "demo", ULTENOR_HOME=home) for home in homes] for _run in range(21)
        )


def _ultenor(*words):
    subprocess.run([sys.executable, "-m", "ultenor_tui", *words], check=True, stdout=subprocess.DEVNULL)


def _milliseconds(work, *args):
    start = time.perf_counter()
    work(*args)
    return (time.perf_counter() - start) * 1000
