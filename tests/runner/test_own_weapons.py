"""Players use only what they carry."""

import pytest

from tests.runner.seated import Table
from ultenor_tui.systems import BUILT_IN


def beside_the_orc(system):
    return Table(system=system).do("option table=physical")


@pytest.mark.parametrize("system", BUILT_IN)
def test_a_weapon_of_the_game_is_refused_until_it_is_on_the_sheet(system):
    table = beside_the_orc(system)
    weapon = list(table.runner.game.known_weapons(table.state))[1]
    line = f'attack Orc with="{weapon}"'
    assert table.refusal(table.ana.submit, line) == f"Mago has no weapon called “{weapon}”."
    assert table.narrator.odds_of(line)
    assert table.do(f'weapon Mago "{weapon}"').ana.odds_of(line)


@pytest.mark.parametrize(
    ("system", "hands"), [("ultenor", "unarmed"), ("jeitinho", "desarmado"), ("cof", '"mains nues"')]
)
def test_anyone_has_bare_hands(system, hands):
    assert beside_the_orc(system).ana.odds_of(f"attack Orc with={hands}")


def test_the_start_of_a_name_means_ones_own_weapon_before_the_games():
    table = beside_the_orc("ultenor").do('weapon Mago "Montante velho"')
    assert table.ana.odds_of("attack Orc with=Montante").title.args["weapon"] == "Montante velho"


def test_the_off_hand_is_held_to_the_sheet_too():
    table = beside_the_orc("cof")
    assert table.refusal(table.ana.submit, "attack Orc off=Dague") == "Mago has no weapon called “Dague”."
