import pytest

from tests.libraries import written
from tests.shells import ultenor
from ultenor_tui.core.errors import Malformed
from ultenor_tui.systems.cof.sheet.kinds import Reduction


@pytest.fixture
def imported(tmp_path):
    def imported(text, name="a.csv"):
        return ultenor("import", written(tmp_path / name, text), "--system", "cof", "--json").json

    return imported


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


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize("line", ["créature, vivante", "Créature", "créature, taille, niveau"])
def test_a_line_like_headings_does_not_make_a_stat_block_a_roster(imported, name, line):
    text = f"Vouivre\n{line}\nNC 4, taille énorme\nDEF 17 PV 52 Init 11\nQueue +6 DM 2d6\nElle dort.\n"
    assert [(key, each["def"], each["pv"]) for key, each in imported(text, name).items()] == [
        ("Vouivre", 17, 52)
    ]


def test_a_structured_file_is_never_taken_for_a_roster(imported):
    text = "about: >-\n  créature, notes\n" + "  ici, là\n" * 9
    text += "name: Vouivre\nsystem:\n  attributes:\n    def:\n      value: 17\n"
    assert [(key, each["def"]) for key, each in imported(text, "a.yml").items()] == [("Vouivre", 17)]


def test_figures_in_a_rosters_notes_do_not_make_it_a_stat_block(imported):
    sheets = imported("Nom;DEF;Notes\nOurs;13;enragé : DEF 11 PV 40\nLynx;15;\n", "a.txt")
    assert {name: each["def"] for name, each in sheets.items()} == {"Ours": 13, "Lynx": 15}


@pytest.mark.parametrize(
    ("roster", "weapons", "notes"),
    [
        ("Nom;Type;PV\nOurs;Animal;9", [], "Type: Animal"),
        ("Nom;PV;Traits\nOurs;9;Velu", [], "Traits: Velu"),
        ("Nom;Type;Arme;DM\nOurs;Animal;Patte;1d6", ["Patte"], "Type: Animal"),
        ("Nom;Type;Arme;Type\nOurs;Animal;Patte;contact", ["Patte"], "Type: Animal"),
        ("Nom;Arme;PV;Traits\nOurs;Patte;9;Velu", ["Patte"], "Traits: Velu"),
        ("Nom;Arme;DM;Traits\nOurs;-;1d6;Velu", [], "Traits: Velu"),
        ("Nom;Arme;DM;Traits\nOurs;Patte;1d6;argent", ["Patte"], ""),
    ],
)
def test_a_column_is_a_weapons_only_beside_a_weapon(imported, roster, weapons, notes):
    bear = imported(roster)["Ours"]
    assert (list(bear.get("weapons") or ()), bear.get("notes") or "") == (weapons, notes)


def test_sizes_beyond_the_scale_take_the_nearest(imported):
    words = ["Tiny", "Très petite", "Miúdo", "Gargantuan", "Colossale", "Gigantesco"]
    sheets = imported("Nom;Taille\n" + "".join(f"Bête {n};{word}\n" for n, word in enumerate(words)))
    assert [each["size"] for each in sheets.values()] == ["small"] * 3 + ["huge"] * 3


def test_a_second_rd_is_not_taken_for_what_bypasses_the_first():
    with pytest.raises(Malformed, match="several parts"):
        Reduction().read("6/feu, 3/argent")
