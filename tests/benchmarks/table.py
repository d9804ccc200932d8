"""Moving on a 300 × 200 cm dungeon with 100 tokens, in a real pseudo-terminal."""

import os
import subprocess
import time
from pathlib import Path
from random import Random
from statistics import median

from tests.benchmarks.screen import MOST_CURSOR, MOST_CURSOR_BYTES, MOST_PROMPT_MS, bare_step, report
from tests.fights import Fight
from tests.terminals import ULTENOR, Terminal

ROOM = 50
SIZES = ((80, 24), (120, 36), (200, 60))
WALK = ["right"] * 12 + ["down"] * 8 + ["left"] * 24 + ["up"] * 16
HELD_KEYS, KEYS_A_SECOND = 90, 30
# Told that the terminal can show a frame all at once, Textual marks where each one ends.
CAN_SYNCHRONISE, END_OF_FRAME = "\x1b[?2026;2$y", b"\x1b[?2026l"


def dungeon():
    """24 rooms with open doors between them, each with a pillar and rough ground. A move shades 30 cm."""
    random, lines = Random(1), ["resize 300x200"]
    corners = [(x, y) for x in range(0, 300, ROOM) for y in range(0, 200, ROOM)]
    for x, y in corners:
        lines += [
            f"terrain wall {x},{y} {x + 49},{y + 49} outline",
            f"terrain wall {x + 12},{y + 30} {x + 15},{y + 33}",
            f"terrain rough {x + 30},{y + 8} {x + 42},{y + 16}",
            f"terrain open {x},{y + 22} {x},{y + 27}",
            f"terrain open {x + 49},{y + 22} {x + 49},{y + 27}",
            f"terrain open {x + 22},{y} {x + 27},{y}",
            f"terrain open {x + 22},{y + 49} {x + 27},{y + 49}",
        ]
    spots = [(x + dx, y + dy) for x, y in corners for dx in (6, 20, 34, 44) for dy in (5, 20, 42)]
    lines.append("add Ana side=heroes init=99 mobility=15 at=135,125")
    for index, (x, y) in enumerate(random.sample(spots, 99)):
        lines.append(f"add {'Orc' if index > 3 else 'Hero side=heroes'} init=1 at={x},{y}")
    return "\n".join([*lines, "start"])


def on_screen(save, size, bare_ms):
    with Terminal(*ULTENOR, "play", save, size=size) as terminal:
        terminal.wait_for("Table").cost(quiet=0.3)
        terminal.send(CAN_SYNCHRONISE, ":", *"zoom 2", "enter").cost(quiet=0.3)
        entries = []
        for _entry in range(9):
            entries.append(first_frame(terminal, "m"))
            terminal.cost(quiet=0.2, first=0.3)
            terminal.cost("backspace")
        terminal.cost("m", quiet=0.3)
        times, sizes = zip(*(terminal.cost(key) for key in WALK), strict=True)
        lag = held_key(terminal)
    print(f"{size[0]}×{size[1]}")
    report("  opening a move, shaded", (median(entries), "ms", MOST_PROMPT_MS), (entries[0], "ms at first"))
    report("  a cursor step", (median(times), "ms", MOST_CURSOR * bare_ms), (max(times), "ms at worst"))
    report("  its bytes", (median(sizes), "B", MOST_CURSOR_BYTES), (max(sizes), "B at worst"))
    print(f"  {sum(size > MOST_CURSOR_BYTES for size in sizes)} of {len(WALK)} steps are over that")
    report(f"  an arrow held, {KEYS_A_SECOND} a second", (lag, "ms to settle"))


def first_frame(terminal, key):
    """Until the frame that the key asks for has come, whatever fills in afterwards."""
    since = time.perf_counter()
    terminal.send(key)
    data = b""
    while END_OF_FRAME not in data:
        chunk = terminal.read_raw(5)
        assert chunk, "the key drew nothing"
        data += chunk
    spent = (time.perf_counter() - since) * 1000
    terminal.show(data)
    return spent


def held_key(terminal):
    for index in range(HELD_KEYS - 1):
        due = time.perf_counter() + 1 / KEYS_A_SECOND
        terminal.send("right" if index < HELD_KEYS // 2 else "left")
        while terminal.read_raw(due - time.perf_counter()):
            pass
    return terminal.cost("left", quiet=0.3)[0]


def fog():
    fight = Fight(dungeon()).do("option fog=on")
    for title, lines in (
        ("a hero moves", [f"move {135 + step},{125 + step % 2 * 10} free" for step in range(1, 10)]),
        ("nothing moves", ["say Hush"] * 9),
    ):
        times = []
        for line in lines:
            since = time.perf_counter()
            fight.runner.submit(line)
            times.append((time.perf_counter() - since) * 1000)
        print(f"a command under fog, {title}: median {median(times):.1f} ms")


def main():
    save = str(Path(os.environ["ULTENOR_HOME"]) / "dungeon.jsonl")
    subprocess.run([*ULTENOR, "run", save], input=dungeon(), text=True, check=True, stdout=subprocess.DEVNULL)
    bare_ms, _size = bare_step()
    report("a bare Line API widget's step", (bare_ms, "ms"))
    for size in SIZES:
        on_screen(save, size, bare_ms)
    fog()
