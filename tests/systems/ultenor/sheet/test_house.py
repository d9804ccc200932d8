import tomllib

import pytest

from tests.fights import Fight
from ultenor_tui.systems.ultenor.game import GAME
from ultenor_tui.systems.ultenor.sheet.fields import Boss

DUEL = "add Ana side=heroes init=12 | add Orc init=8 | start"


@pytest.fixture
def house(tmp_path):
    def line(text):
        (tmp_path / "house.toml").write_text(text, encoding="utf-8")
        return f"house {tmp_path / 'house.toml'}"

    return line


def test_a_file_replaces_only_what_it_names(house):
    fight = Fight(house("[sheet]\nmobility = 12\n[wounds]\nlevels = [2, 3]\npenalties = [0, 1, 2, 3]"))
    assert fight.do(f"{DUEL} | attack Orc dice=6,6,2,2,2").sheet("Orc")["wounds"] == 2
    assert (fight.sheet("Ana")["mobility"], fight.sheet("Ana")["forca"]) == (12, 5)
    assert fight.do("test Orc forca vs 5").roll["needed"] == 8


def test_a_table_may_add_skills_weapons_and_disasters(house):
    text = """
        skills."Natação" = "forca"
        weapons."Arpão" = { skill = "natacao", damage = 4 }
        magic.disasters.7 = "The torches gutter out"
    """
    fight = Fight(f"{house(text)} | {DUEL} | set Ana natação=green forca=7")
    assert fight.do("test Ana natação vs 5 dice=1,4,4").roll["needed"] == 4
    assert fight.do("attack Orc with=arpao dice=1,2,2").roll["total"] == 4
    assert "The torches gutter out" in fight.do("cast 1 tirel dice=3,4").log()


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ("sheet.mobilty = 3", "sheet.mobilty", "Did you mean “mobility”?"),
        ("sheet.forca = -1", "sheet.forca", ">= 0"),
        ("wounds.levels = [9, 6]", "levels", "higher than the one before"),
        ("wounds.locations = ['head']", "wounds.locations", "length >= 6"),
        ("wounds.bonus.tail = 1", "bonus.tail", "not among the locations"),
        ("magic.disasters.13 = 'x'", "disasters.13", "not a roll of 2d6"),
        ("weapons.Foice = { skill = 'x', damage = 1 }", "weapons.Foice.skill", "must be one of"),
        ("skills.Vigor = 'forca'", "skills.Vigor", "already on the sheet"),
    ],
)
def test_a_mistake_is_reported_with_its_key_and_cause(house, text, key, cause):
    message = Fight().refused(house(text))
    assert key in message and cause in message


def test_the_declared_defaults_are_the_shipped_house_values():
    figures = [field for field in GAME.fields if field.house and field.id not in Boss.defaults]
    assert {field.id: field.default for field in figures} == GAME.house.shipped["sheet"]


def test_every_shipped_creature_can_be_added_and_can_attack():
    creatures = tomllib.loads((GAME.folder / "creatures.toml").read_text(encoding="utf-8"))["creature"]
    for creature in creatures:
        fight = Fight(f'add Ana side=heroes | add Beast like="{creature["name"]}" | attack Ana by=Beast')
        assert f"({next(iter(creature['weapons']))})" in fight.log()
