"""Whose chances a player is shown while aiming a power."""

import pytest

from tests.runner.seated import Table
from ultenor_tui.core.rules.powers.hooks import Use
from ultenor_tui.core.values.power import powers_of
from ultenor_tui.runner.power_chances import Chances

FIGHT = """
add Mago side=heroes init=12 intelecto=6 at=10,10
add Ana side=heroes init=11 reflexos=6 at=13,10
add Orc init=8 reflexos=7 at=16,10
start
"""
SECRET = "effect Ana curse change=reflexos-3 secret"


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        ("power Mago Bola save=reflexos damage=8", ["28%", ""]),
        (f"power Mago Bola save=reflexos damage=8 | {SECRET}", ["28%", ""]),
        ("power Mago Bola vs=reflexos damage=8", ["72%", "58%"]),
        ("power Mago Bola vs=reflexos damage=8 | option odds=hidden", ["", ""]),
        ("power Mago Bola damage=8", ["", ""]),
    ],
)
def test_a_player_sees_the_chances_that_rest_on_heroes_rolls(lines, shown):
    player = Table(FIGHT).do(lines).ana
    mago, *others = player.view.lineup
    chances = Chances(player, player.view, Use(mago, powers_of(mago)[0]))
    assert list(map(chances.on, others)) == shown
