"""Pictures of the three main screens. `./run test --snapshot-update` accepts a change."""

import pytest
from ultenor_tui.ui.shell import Shell
from ultenor_tui.ui.terminal.app import UltenorApp

from ultenor_tui.runner.opening import open_demo

FIGHT = (
    "discovered dice=1,1,2,2,1,2,1,3",
    "attack sentinela2 dice=5,4 wounds=1",
    "attack sentinela2 dice=3,2",
    "act",
    "set Mago fatigue=2",
    "effect Clériga protected 3",
    "courage sentinela2 dice=1,2,3",
)


@pytest.mark.parametrize("key", ["escape", "c", "f"], ids=["encounter", "cowardice", "fatigue"])
def test_screen(snap_compare, key):
    runner = open_demo(seed=1)
    for line in FIGHT:
        runner.submit(line)
    app = UltenorApp(Shell(), lambda shell: EncounterScreen(shell, runner))
    assert snap_compare(app, press=[key], terminal_size=(80, 24))
