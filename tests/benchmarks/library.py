"""What a library of 5,000 creatures costs: at the start, on opening it, and at each key."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.viewers import at_table

CREATURES = 5000
KINDS = ("Orc", "Gobelin", "Esqueleto", "Lobo", "Bandido", "Troll", "Aranha", "Cultista", "Sentinela", "Urso")


def main():
    without = _start_time()
    with tempfile.TemporaryDirectory() as folder:
        roster = Path(folder) / "roster.csv"
        rows = (f"{KINDS[n % 10]} {n},{n % 12},Espada,Lives in cave {n}\n" for n in range(CREATURES))
        roster.write_text("name,forca,weapon,notes\n" + "".join(rows))
        print(f"importing {CREATURES} creatures: {_milliseconds(_ultenor, 'import', roster) / 1000:.1f} s")
    print(f"start: {without:.0f} ms with no library, {_start_time():.0f} ms with it (target: the same)")
    narrator = at_table(size=(160, 50))
    print(f"opening the library: {_milliseconds(narrator.press, 'L'):.0f} ms")
    _report("searching", narrator, [*"gobelin", "space", *"12", *["backspace"] * 10, *"cave", "down"])
    narrator.press("escape enter add space")
    _report("completing `add`", narrator, [*"sentinela", *["backspace"] * 9])


def _report(what, narrator, keys):
    times = [_milliseconds(narrator.press, key) for key in keys]
    print(f"{what}: {statistics.median(times):.1f} ms a key, {max(times):.1f} at worst (target: 16)")


def _start_time():
    """From a new process to the demo's first frame."""
    code = "from tests.viewers import at_demo; at_demo()"
    return min(_milliseconds(subprocess.check_call, [sys.executable, "-c", code]) for _run in range(5))


def _ultenor(*words):
    subprocess.run([sys.executable, "-m", "ultenor_tui", *words], check=True, stdout=subprocess.DEVNULL)


def _milliseconds(work, *args):
    start = time.perf_counter()
    work(*args)
    return (time.perf_counter() - start) * 1000
