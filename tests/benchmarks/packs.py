"""A pack's forecast beside COF's, with the same figures on every sheet, and the time to load a pack."""

import time
import tomllib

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
FIGHTS, BATCHES, LIMIT = 20, 5, 1.5


def main():
    rehearsals = {}
    for system, (sheet, weapon) in SHEETS.items():
        script = f"add 4 Hero side=heroes {sheet} | add 4 Foe {sheet} | weapon all Blade {weapon}"
        runner = Fight(script, system).runner
        rehearsals[system] = Rehearsal(runner.game, runner.state)
    batches = [{system: _a_fight(each) for system, each in rehearsals.items()} for _batch in range(BATCHES)]
    best = {system: min(batch[system] for batch in batches) for system in SHEETS}
    for system, seconds in best.items():
        ratio = seconds / best["cof"]
        verdict = "within" if ratio <= LIMIT else "OVER"
        print(f"{system:6}{seconds * 1000:5.1f} ms a fight, {ratio:.2f}× COF's, {verdict} {LIMIT}")
    for pack in PACKS:
        text = (find_game(pack).folder / "pack.toml").read_text(encoding="utf-8")
        began = time.process_time()
        load_pack(tomllib.loads(text))
        print(f"{pack:6}{(time.process_time() - began) * 1000:5.1f} ms to read and check")


def _a_fight(rehearsal):
    began = time.process_time()
    for run in range(FIGHTS):
        rehearsal.play(1, run)
    return (time.process_time() - began) / FIGHTS
