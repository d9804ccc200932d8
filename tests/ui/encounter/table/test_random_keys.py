from functools import partial
from random import Random

import pytest

from tests.viewers import see_table

SCENE = """
    resize 50x36 | terrain wall 20,0 20,24 | terrain door 20,8 20,11 | label 30,5 Well
    add Ana side=heroes init=12 at=10,10 | add 3 Orc group init=8 at=30,20
    add Spy hidden init=1 at=3,3 | start
"""
OPENINGS = ("m", "m", "p enter", "j r", "j c", "j v", "j i", "j d", "g", "z", "Z", "P", "n")
KEYS = (
    "up down left right shift+up shift+right tab space enter end home backspace pageup pagedown 1 0 + a b C z"
)
MEANWHILE = (
    "resize 14x14",
    "resize 60x40",
    "option fog=on",
    "place Ana",
    "place all 5,5",
    "remove orc1",
    "undo",
)


def play_at_random(seed, rounds, **how):
    random, viewer = Random(seed), see_table(SCENE, **how)
    for _round in range(rounds):
        viewer.press(random.choice(OPENINGS))
        for _key in range(8):
            if viewer.controller.gestures:
                viewer.press(random.choice(KEYS.split())).wait()
            if random.random() < 0.06:
                meanwhile = partial(viewer.fight.do, random.choice(MEANWHILE))
                viewer.do(partial(viewer.controller.guarded, meanwhile))
        viewer.press("escape escape escape")
        assert (viewer.controller.gestures, viewer.controller.board.table.overlay) == ([], None)


@pytest.mark.parametrize("seed", range(3))
def test_any_keys_end_with_the_pane_given_back(seed):
    play_at_random(seed, rounds=8)
