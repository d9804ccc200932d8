"""500 fights of four against four, and the usual forecast of a horde, on every core."""

import time

from tests.fights import Fight
from ultenor_tui.forecast.runs import Forecast
from ultenor_tui.systems import BUILT_IN

OPEN_GROUND = "add 4 Hero side=heroes | add 4 Foe"
WALLED = """
    terrain wall 58,15 60,70 | terrain rough 30,20 45,40 | terrain cover 75,50 80,65
    add 4 Hero side=heroes at=20,45 | add 4 Foe at=100,45
"""
HORDE = "terrain wall 60,0 61,60 | add 2 Hero side=heroes at=10,10 | add 30 Foe at=100,40 group"
CASES = (("no map", OPEN_GROUND, 500, 10), ("a map", WALLED, 500, 60), ("horde", HORDE, None, 60))


def main():
    for system in BUILT_IN:
        for title, script, runs, limit in CASES:
            runner = Fight(script, system).runner
            began = time.perf_counter()
            forecast = Forecast(runner.game, runner.state, runs, 1)
            forecast.wait()
            seconds, tally = time.perf_counter() - began, forecast.tally()
            print(
                f"{system:9}{title:7}{seconds:5.1f} s, {'within' if seconds <= limit else 'OVER'} {limit};"
                f" {tally.runs} fights, {tally.length().value:.1f} rounds a fight,"
                f" {tally.wins('draw').value:.0%} drawn"
            )
