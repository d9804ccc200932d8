import pytest

from tests.shells import ultenor
from tests.shelves import written


@pytest.fixture
def imported(tmp_path):
    return lambda text: ultenor("import", written(tmp_path / "a.csv", text), "--system", "cof", "--json").json


@pytest.mark.parametrize(
    "rows",
    [
        "Ogre;+3*;-1\nLoup;+1;+2",
        "Ogre;3*;-1\nLoup;1;2",
        "Ogre;3*;-1,0\nLoup;1,0;2,0",
        "Ogre;16*;8\nLoup;12;14",
        "Ogre;16*;8 (-1)\nLoup;12;14",
    ],
)
def test_abilities_may_be_scores_or_modifiers_with_or_without_their_sign(imported, rows):
    sheets = imported(f"Nom;FOR;DEX\n{rows}")
    assert [(each["mod_for"], each["mod_dex"]) for each in sheets.values()] == [(3, -1), (1, 2)]
    assert sheets["Ogre"]["superior"] == ["for"]


def test_the_attack_and_damage_beside_a_weapon_are_that_weapons(imported):
    weapon = imported("Nom;DEF;Arme;Att.;DM\nBandit;14;Épée longue;+4;1d8+3")["Bandit"]["weapons"][
        "Épée longue"
    ]
    assert (weapon["attack"], weapon["dm"]) == (4, "1d8+3")
