"""What it costs to open a long campaign, against a short one."""

import os
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from tests.campaigns import PARTY, played
from tests.shells import ultenor
from tests.viewers import AtScreen
from ultenor_tui.store.campaign_index import index_file
from ultenor_tui.store.campaigns import campaigns
from ultenor_tui.ui.home.controller import HomeController

SIZES = (2, 200)
RUNS = 9
MOST_RATIO = 1.5
_ROUND = "attack orc1 by=Ana wounds=0 force | attack Ana by=orc2 wounds=0 force" + " | next" * 6
FIGHT = (
    f"add 4 Orc | start | {' | '.join([_ROUND] * 5)} | damage foes 5 | end | settle | award heroes 1 | camp"
)


def main():
    with TemporaryDirectory() as short, TemporaryDirectory() as long:
        homes = (short, long)
        for home, size in zip(homes, SIZES, strict=True):
            os.environ["ULTENOR_HOME"] = home
            played(
                *(f"fight{number}" for number in range(size)), first=f"campaign Ford | {PARTY}", each=FIGHT
            )
        # They take turns, so that the machine's moods fall on both alike.
        runs = [[_opening(home) for home in homes] for _run in range(RUNS + 1)][1:]
        few, many = (median(times) for times in zip(*runs, strict=True))
        print(f"from the start of the app to “last time”, {SIZES[0]} saves: {few:.0f} ms of processor time")
        print(f"with {SIZES[1]} saves: {many:.0f} ms, or {many / few:.2f}× (at most {MOST_RATIO}×)")
        index_file().unlink()
        print(f"rebuilding the index of {SIZES[1]}: {_milliseconds(campaigns):.0f} ms")
        for words in (("recap", "Ford"), ("campaign", "search", "Ford", "baron")):
            print(f"ultenor {' '.join(words)}: {_milliseconds(ultenor, *words):.0f} ms")


def _opening(home):
    os.environ["ULTENOR_HOME"] = home
    start = process_time()
    viewer = AtScreen(HomeController).press("enter")
    assert "Last time" in viewer.text
    taken = (process_time() - start) * 1000
    viewer.stop()
    return taken


def _milliseconds(work, *args):
    start = process_time()
    work(*args)
    return (process_time() - start) * 1000
