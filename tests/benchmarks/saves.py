"""What it costs to open, seek in and undo a very long save."""

import gc
import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import msgspec

from ultenor_tui.core.errors import Refusal
from ultenor_tui.exchange.export.recording import Recording
from ultenor_tui.runner.opening import origin_of
from ultenor_tui.runner.runner import Runner
from ultenor_tui.store import disk, records
from ultenor_tui.store.save import Save, write_branch
from ultenor_tui.systems import DEFAULT_GAME, find_game

SIZES = (25_000, 50_000, 100_000)
A_SIDE = 6
# Linux hands a parent's peak on to its child's getrusage, so the child reads its own from /proc.
PEAK = """
import pathlib, re, resource, sys
from ultenor_tui.cli.main import main
main(["show", sys.argv[1]])
status = pathlib.Path("/proc/self/status")
print(int(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1]) / 1024 if status.exists()
      else resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20)
"""


def endless_fight(runner, dice):
    """Command lines: two ranks trade blows, shift about, and are patched up when they fall."""
    for n in range(A_SIDE):
        yield f"add Hero side=heroes at={10 + 8 * n},20"
        yield f"add Orc at={10 + 8 * n},24"
    posts = {who.id: "{},{}".format(*who.at) for who in runner.state.combatants.values()}
    yield "start"
    while True:
        who = runner.state.current
        yield f"attack {dice.choice(runner.state.enemies(who)).label} force"
        yield dice.choice(
            [f"move {dice.randint(5, 60)},{dice.randint(15, 30)} toward", f"effect {who.label} blessed 2"]
        )
        yield from ["due"] * len(runner.state.due)
        for each in runner.state.combatants.values():
            if each.out or len(each.effects) > 1:
                yield from (f"clear {each.label} {effect.what}" for effect in each.effects)
                yield f"set {each.label} wounds=0 fatigue=0"
                yield from (f"rally {each.label}", f"place {each.label} {posts[each.id]}")
        yield "next"


def write_saves(folder):
    """The first so many events of one fight, played by the game's own rules."""
    runner = Runner(Save.in_memory(origin_of(find_game(DEFAULT_GAME)), 1))
    lines, events, paths = endless_fight(runner, random.Random(1)), 0, []
    for size in SIZES:
        while events < size:
            with suppress(Refusal):
                events += len(runner.submit(next(lines)).step.events)
        paths.append(folder / f"{size}.jsonl")
        write_branch(runner.save.timeline, paths[-1], runner.state.step)
    return paths


def milliseconds(action, clock=process_time):
    start = clock()
    kept = action()  # Freeing the result is not part of the cost.
    spent = clock() - start
    del kept
    return spent * 1000


def decoding(body):
    """Without the garbage collector, which would double it and so flatter the comparison."""
    decoder = msgspec.json.Decoder(records.Entry)
    gc.disable()
    spent = milliseconds(lambda: decoder.decode_lines(body))
    gc.enable()
    return spent


def opening(path):
    body = path.read_bytes().split(b"\n", 1)[1]
    runs = [(decoding(body), milliseconds(lambda: Save.read(path))) for _ in range(7)]
    return map(median, zip(*runs, strict=True))


def slowest_seek(save):
    recordings = [Recording(save.timeline, audience) for audience in ("narrator", "players")]
    return max(
        milliseconds(lambda each=each, position=position: each.view(position))
        for each in recordings
        for position in range(each.last + 1)
    )


def refusal_of_too_large(path):
    with path.open("wb") as file:
        file.truncate(disk.LARGEST + 1)
    start = perf_counter()
    try:
        Save.read(path)
    except Refusal:
        return (perf_counter() - start) * 1000
    raise AssertionError("it was not refused")


def figures(folder):
    """Each is what was measured, its value, its unit, and its limit."""
    paths, per_event = write_saves(folder), []
    for size, path in zip(SIZES, paths, strict=True):
        decoded, opened = opening(path)
        per_event.append(opened / size)
        yield f"open {size:,} events ({path.stat().st_size / 1e6:.1f} MB)", opened, "ms", 1000
        yield f"  against msgspec's {decoded:.0f} ms", opened / decoded, "times", 8
    yield "cost of an event, longest against shortest", per_event[-1] / per_event[0], "times", 1.5
    shown = subprocess.run([sys.executable, "-c", PEAK, paths[-1]], capture_output=True, check=True)
    yield "peak memory of `ultenor show`", float(shown.stdout.split()[-1]), "MB", 150
    with Save.read(paths[-1]) as save:
        yield f"slowest seek of {len(save.timeline.steps):,}, in either view", slowest_seek(save), "ms", 16
        save.claim()
        yield "slowest of 1,000 undos", max(milliseconds(save.undo) for _ in range(1000)), "ms", 16
        synced = median(milliseconds(save.undo, perf_counter) for _ in range(200))
        yield "median undo by the clock, with the wait for the disk", synced, "ms", 16
    yield "refusing a file past the limit", refusal_of_too_large(folder / "huge.jsonl"), "ms", 16


def main():
    print("Times are CPU times unless they say otherwise.")
    with TemporaryDirectory() as folder:
        for what, value, unit, limit in figures(Path(folder)):
            print(f"{what:54}{value:8.1f} {unit:6}{'OVER' if value > limit else 'within'} {limit}")
