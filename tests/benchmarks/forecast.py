"""The forecast: its speed on every core, beside the release, at ten times the size, and on screen."""

import tempfile
import time
from math import inf

from tests.benchmarks import searches, waits
from tests.benchmarks.searches import PATIENCE_SECONDS, ROOT
from tests.fights import Fight
from tests.terminals import Terminal
from ultenor_tui.forecast.balance import Balance
from ultenor_tui.forecast.fight import Rehearsal
from ultenor_tui.forecast.runs import Forecast
from ultenor_tui.systems import BUILT_IN

OPEN_GROUND = "add 4 Hero side=heroes | add 4 Foe"
WALLED = """
    terrain wall 58,15 60,70 | terrain rough 30,20 45,40 | terrain cover 75,50 80,65
    add 4 Hero side=heroes at=20,45 | add 4 Foe at=100,45
"""
HORDE = "terrain wall 60,0 61,60 | add 2 Hero side=heroes at=10,10 | add 30 Foe at=100,40 group"
RUNS, MOST_FOR_A_MAP = 500, 1.5
HORDE_RUNS, LEAST_GAIN = 5, 5


def tenfold(script):
    return script.replace("add 4 ", "add 40 ").replace("add 30 ", "add 300 ")


def verdict(is_met, target):
    return f"{'within' if is_met else 'OVER'} {target}"


class Counting(Rehearsal):
    commands = 0

    def _do(self, line, actor=None):
        self.commands += 1
        return super()._do(line, actor)


def commands_in_a_fight(runner, runs=10):
    """A fight on a map has its moves to play too, which sets a floor under its time."""
    rehearsal = Counting(runner.game, runner.state)
    for run in range(runs):
        rehearsal.play(1, run)
    return rehearsal.commands / runs


def four_against_four(system):
    seconds, commands = [], []
    for script in (OPEN_GROUND, WALLED):
        runner, since = Fight(script, system).runner, time.perf_counter()
        Forecast(runner.game, runner.state, RUNS, 1).wait()
        seconds.append(time.perf_counter() - since)
        commands.append(commands_in_a_fight(runner))
    ratio = seconds[1] / seconds[0]
    return (
        f"{seconds[0]:.1f} s with no map, {seconds[1]:.1f} s on one: {ratio:.2f}×,"
        f" {verdict(ratio <= MOST_FOR_A_MAP, MOST_FOR_A_MAP)}; {commands[1] / commands[0]:.2f}× the commands"
    )


def a_fight(source, script, runs):
    """Milliseconds of processor time, in a process of its own."""
    figures = searches.played(source, (script, runs))
    return figures[0] / runs if figures else inf


def horde(released):
    now = a_fight(ROOT, HORDE, HORDE_RUNS)
    if not released:
        return f"{now:.0f} ms a fight"
    if (then := a_fight(released, HORDE, HORDE_RUNS)) == inf:
        return f"{now:.0f} ms a fight; the release was cut off at {PATIENCE_SECONDS} s"
    return f"{now:.0f} ms a fight, released {then:.0f} ms: {then / now:.1f}× as many, target {LEAST_GAIN}×"


def first_estimate(version, size):
    version.run("run", "fight", script=WALLED if size == 1 else tenfold(WALLED))
    version.run("run", "warm", script=OPEN_GROUND)
    version.run("simulate", "warm", "--runs", 1)  # Python compiles the modules on their first use.
    with Terminal(*waits.ULTENOR, "play", "fight", "--lang", "en", **version.settings) as terminal:
        terminal.wait_for("? help").cost(quiet=0.5)
        since = time.perf_counter()
        end = since + PATIENCE_SECONDS
        terminal.send("B").wait_until(lambda: "Who wins" in terminal.text or time.perf_counter() > end)
        seconds = time.perf_counter() - since if "Who wins" in terminal.text else inf
        terminal.send("escape").wait_for("? help")  # That ends the workers.
        return seconds


def close_fight():
    runner, since = Fight(OPEN_GROUND).runner, time.perf_counter()
    balance = Balance(runner.game, runner.state, None, None, 1)
    while balance.is_searching and balance.is_running:
        balance.wait(0.02)
    found = time.perf_counter() - since
    balance.wait()
    return f"a count in {found:.1f} s, the whole chart in {time.perf_counter() - since:.1f} s"


def main():
    def say(title, result):
        print(f"{title}: {result}", flush=True)

    for system in BUILT_IN:
        say(f"{RUNS} fights of four against four, {system}", four_against_four(system))
    with tempfile.TemporaryDirectory() as folder:
        released = folder if searches.unpack_release(folder) else None
        say("a horde on a map", horde(released))
        say("the first estimate", waits.measured(first_estimate, ROOT, limit=1000))
        say("  ten times the fighters", waits.measured(first_estimate, ROOT, 10))
        if released:
            say("  released", waits.measured(first_estimate, released))
    for title, script in (("no map", OPEN_GROUND), ("a map", WALLED), ("a horde", HORDE)):
        usual, large = a_fight(ROOT, script, 10), a_fight(ROOT, tenfold(script), 1)
        say(f"one fight, {title}", f"{usual:.0f} ms; with ten times the fighters, {large:.0f} ms")
    say("how many make a close fight", close_fight())
