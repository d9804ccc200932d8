"""A campaign of several saves in the saves folder, to test with."""

import os

from tests.fights import Fight
from ultenor_tui.runner.opening import open_save
from ultenor_tui.store.paths import save_path

PARTY = "add Ana side=heroes | add Bia side=heroes"
SKIRMISH = "add 2 Orc | start | damage foes 50 | end | settle | award heroes 1"
LONG_AGO = 1_750_000_000


def play(name, script):
    """Gives back the fight, with its save closed."""
    fight = Fight(script, runner=open_save(save_path(name)))
    fight.runner.save.close()
    return fight


def played(*names, first=f"campaign Ford | {PARTY}", each=SKIRMISH):
    """A save of each name, each following from the one before and played a day later."""
    onward = [f"encounter title={name} | {each}" for name in names[1:]]
    play(names[0], " | ".join([first, f"title {names[0]}", each, *onward]))
    for day, name in enumerate(names):
        os.utime(save_path(name), (LONG_AGO + day * 86400,) * 2)
