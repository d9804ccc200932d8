"""What 5E's bestiary costs: at the start of another game, when it is first needed, and at each key."""

import subprocess
import sys
import time
from statistics import median

from tests.benchmarks.screen import report
from tests.terminals import ULTENOR, Terminal
from ultenor_tui.exchange.library.catalogue import Catalogue
from ultenor_tui.exchange.library.creature import shipped_creatures
from ultenor_tui.exchange.library.creatures import open_library
from ultenor_tui.systems import find_game

MOST_KEY_MS = 16
QUERY = "adult red dragon"
OPENED_BY_ANOTHER_GAME = """
import sys
from tests.fights import Fight
opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
Fight("add 3 Orc | start", "cof")
print(sum("5e" in path.replace("\\\\", "/").split("/") for path in opened))
"""


def main():
    count = subprocess.run([sys.executable, "-c", OPENED_BY_ANOTHER_GAME], check=True, capture_output=True)
    print(f"files of 5E that another game opens: {int(count.stdout)} (target: 0)")
    game = find_game("5e")
    print(f"the first monster: {_cpu(lambda: shipped_creatures(game)['goblin']):.0f} ms")
    print(f"the first spell: {_cpu(game.powers.ready_made):.0f} ms")
    catalogue = Catalogue(open_library(game))
    keys = [_cpu(_find, catalogue, QUERY[:end]) for end in range(1, len(QUERY) + 1)]
    report(
        "searching and reading one",
        (median(keys), "ms", MOST_KEY_MS),
        (max(keys), "ms at worst"),
    )
    subprocess.run([*ULTENOR, "run", "fight", "--system", "5e"], input=b"", check=True, capture_output=True)
    with Terminal(*ULTENOR, "play", "fight") as terminal:
        terminal.wait_for("help").cost(quiet=0.5)
        terminal.send("escape").cost(quiet=0.5)
        terminal.send("L").wait_for("Found").cost(quiet=0.5)
        keys = [terminal.cost(key, quiet=0.2)[0] for key in QUERY]
    report("a key on the library screen", (median(keys), "ms", MOST_KEY_MS), (max(keys), "ms at worst"))


def _find(catalogue, query):
    return catalogue.creature(catalogue.search(query)[0])


def _cpu(work, *args):
    began = time.process_time()
    work(*args)
    return (time.process_time() - began) * 1000
