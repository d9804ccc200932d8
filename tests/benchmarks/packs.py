"""A pack's forecast beside COF's, with the same figures on every sheet, and the time to load a pack."""

import time
import tomllib

from tests.benchmarks.forecast import commands_in_a_fight, verdict
from tests.fights import Fight
from ultenor_tui.forecast.fight import Rehearsal
from ultenor_tui.systems import PACKS, find_game
from ultenor_tui.systems.packs.loading import load_pack

SHEETS = {
    "cof": ("pv=12 def=12", "attack=3 dm=1d8+1"),
    "basic": ("hp=12 defence=12", "attack=3 damage=1d8+1"),
    "5e": ("hp=12 ac=12", "attack=3 damage=1d8+1"),
    "cairn": ("hp=12", "damage=1d8"),
}
FIGHTS, LIMIT = 100, 1.5


def main():
    rehearsals, commands = {}, {}
    for system, (sheet, weapon) in SHEETS.items():
        script = f"add 4 Hero side=heroes {sheet} | add 4 Foe {sheet} | weapon all Blade {weapon}"
        runner = Fight(script, system).runner
        rehearsals[system] = Rehearsal(runner.game, runner.state)
        commands[system] = commands_in_a_fight(runner, FIGHTS)
    seconds = dict.fromkeys(SHEETS, 0.0)
    for run in range(FIGHTS):  # By turns, so that a busy moment weighs on all alike.
        for system, rehearsal in rehearsals.items():
            began = time.process_time()
            rehearsal.play(1, run)
            seconds[system] += (time.process_time() - began) / FIGHTS
    for system in SHEETS:
        ratio = seconds[system] / seconds["cof"]
        print(
            f"{system:6}{seconds[system] * 1000:5.1f} ms a fight, {ratio:.2f}× COF's,"
            f" {verdict(ratio <= LIMIT, LIMIT)};"
            f" {commands[system]:.0f} commands, each {ratio * commands['cof'] / commands[system]:.2f}× COF's"
        )
    for pack in PACKS:
        text = (find_game(pack).folder / "pack.toml").read_text(encoding="utf-8")
        began = time.process_time()
        load_pack(tomllib.loads(text))
        print(f"{pack:6}{(time.process_time() - began) * 1000:5.1f} ms to read and check")
