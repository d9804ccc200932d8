"""The start, and what each key costs, through a real pseudo-terminal at 120×36."""

import shutil
import subprocess
import sys
import time
from statistics import median

from tests.fights import Fight
from tests.terminals import Terminal
from ultenor_tui.runner.opening import open_demo
from ultenor_tui.runner.runner import Runner
from ultenor_tui.store.paths import saves_folder
from ultenor_tui.store.save import Save, write_branch

STARTS, PRESSES, OPENINGS = 21, 41, 11
MOST_START, MOST_CURSOR, MOST_CURSOR_BYTES = 1.5, 2.5, 1_500
MOST_STEP_MS, MOST_STEP_BYTES, MOST_GROWTH = 20, 12_000, 1.5
MOST_PROMPT_MS, MOST_PROMPT_BYTES, MOST_SCREEN_MS = 40, 25_000, 150
PROMPTS = {"the command line": ":", "the picker of targets": "a", "the prompt to add": "i"}
SCREENS = {
    "help": "?",
    "settings": "K",
    "the log": "l",
    "the library": "L",
    "the replay": "v",
    "the palette": "\x10",
}
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("? help")
Empty().run()
"""
BARE_WIDGET = """
from rich.segment import Segment
from textual.app import App
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget
class Grid(Widget):
    x = 0
    def render_line(self, y):
        return Strip([Segment("? help" if y == 0 else "." * self.x + "X" * (y == 5) + "." * (119 - self.x))])
class Bare(App):
    def compose(self):
        yield Grid()
    def on_key(self, event):
        grid = self.query_one(Grid)
        grid.x += 1 if event.key == "right" else -1
        grid.refresh(Region(max(0, grid.x - 1), 5, 3, 1))
Bare().run()
"""


def start_time(*command, **environment):
    with Terminal(*command, **environment) as terminal:
        seen = b""
        while b"help" not in seen:
            seen += terminal.read_raw(30)
        return (time.perf_counter() - terminal.started) * 1000


def run_time(*command):
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return (time.perf_counter() - began) * 1000


def medians(costs):
    return tuple(map(median, zip(*costs, strict=True)))


def cursor_step(terminal):
    terminal.cost("right")
    return medians(terminal.cost(("right", "left")[press % 2]) for press in range(PRESSES))


def bare_step():
    with Terminal(sys.executable, "-c", BARE_WIDGET) as terminal:
        return cursor_step(terminal.wait_for("? help"))


def opening_costs(terminal, key):
    """The first time, which may import and mount, and the median of the rest."""
    costs = []
    for _opening in range(1 + OPENINGS):
        costs.append(terminal.cost(key, quiet=0.3))
        assert costs[-1][1], f"{key!r} drew nothing"
        terminal.cost("escape", quiet=0.3)
    return costs[0], medians(costs[1:])


def key_costs(*command):
    """An attack is the bytes of its keys once the picker is open, and the time of the slowest."""
    with Terminal(*command) as terminal:
        terminal.wait_for("? help").cost("escape", quiet=0.5)
        costs = {"next turn": [], "an attack": [], "undo": []}
        for _press in range(PRESSES):
            costs["next turn"].append(terminal.cost("n"))
            costs["undo"].append(terminal.cost("u"))
            terminal.cost("a")
            keys = [terminal.cost("b")]
            if "Enter/" in terminal.text:
                keys.append(terminal.cost("enter"))
            assert "hits Sentinela 2" in terminal.text or "misses Sentinela 2" in terminal.text
            costs["an attack"].append((max(key[0] for key in keys), sum(key[1] for key in keys)))
            terminal.cost("u")
        return {"a cursor step": cursor_step(terminal)} | {
            name: medians(each) for name, each in costs.items()
        }


def demo_grown(name, grow):
    """A copy of the demo, after `grow` has played on it in memory."""
    demo = open_demo(seed=1).save
    copy = Save.in_memory(demo.timeline.at(0), 1)
    for step in demo.timeline.steps:
        copy.append(step)
    demo.close()
    fight = Fight("discovered", runner=Runner(copy))
    grow(fight)
    if fight.active != "Guerreiro":
        fight.do("turn Guerreiro")
    write_branch(copy, saves_folder() / f"{name}.jsonl", len(copy.timeline.steps))
    return name


def crowd(fight):
    fight.do(f"add {200 - len(fight.state.combatants)} Orc at=60,75 fearless=yes | due skip all")


def age(fight):
    events = 0
    while events < 100_000:
        events += sum(len(fight.runner.submit(line).step.events) for line in ("act", "next"))


def report(what, *figures):
    """Each figure is a value and its unit, then its target if it has one."""
    shown = [
        f"{value:.{2 if unit == 'times' else 0 if value > 99 else 1}f} {unit}"
        + "".join(f" ({'within' if value <= most else 'OVER'} {round(most, 2):g})" for most in target)
        for value, unit, *target in figures
    ]
    print(f"{what:36}{', '.join(shown)}")


def main():
    ultenor = (shutil.which("ultenor"),)
    plain = demo_grown("plain", lambda fight: None)
    empty, demo, show = medians(
        (
            start_time(sys.executable, "-c", EMPTY_APP),
            start_time(*ultenor, "demo"),
            run_time(*ultenor, "show", plain),
        )
        for _start in range(STARTS)
    )
    report("an empty Textual app's start", (empty, "ms"))
    report("the demo's first full screen", (demo, "ms"), (demo / empty, "times", MOST_START))
    report("`ultenor show` on the demo", (show, "ms"), (show / empty, "times", 0.75))

    bare_ms, bare_size = bare_step()
    report("a bare Line API widget's step", (bare_ms, "ms"), (bare_size, "B"))
    usual = key_costs(*ultenor, "play", plain)
    targets = dict.fromkeys(usual, (MOST_STEP_MS, MOST_STEP_BYTES))
    targets["a cursor step"] = (MOST_CURSOR * bare_ms, MOST_CURSOR_BYTES)
    for name, (ms, size) in usual.items():
        report(name, (ms, "ms", targets[name][0]), (size, "B", targets[name][1]))
    for title, grow in (("200 combatants", crowd), ("100,000 events", age)):
        for name, (ms, size) in key_costs(*ultenor, "play", demo_grown(grow.__name__, grow)).items():
            most_ms, most_size = (MOST_GROWTH * most for most in targets[name])
            growth = ms / usual[name][0]
            report(f"{title}, {name}", (ms, "ms", most_ms), (growth, "times"), (size, "B", most_size))

    with Terminal(*ultenor, "play", plain) as terminal:
        terminal.wait_for("? help").cost("escape", quiet=0.5)
        for name, key in (PROMPTS | SCREENS).items():
            most_ms, *most_size = (
                (MOST_PROMPT_MS, MOST_PROMPT_BYTES) if name in PROMPTS else (MOST_SCREEN_MS,)
            )
            (first_ms, _size), (ms, size) = opening_costs(terminal, key)
            report(f"opening {name}", (ms, "ms", most_ms), (size, "B", *most_size), (first_ms, "ms at first"))
        report("idle for 5 s", (len(terminal.read(5)), "B", 0))
        terminal.cost(":", quiet=0.5)
        report("idle for 5 s at a prompt", (len(terminal.read(5)), "B", 0))
