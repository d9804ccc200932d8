import tomllib

import pytest

from tests.systems.jeitinho.cast import fight
from ultenor_tui.systems.jeitinho.game import GAME

APART = ("name", "weapons", "powers", "items")
CREATURES = tomllib.loads((GAME.folder / "creatures.toml").read_text(encoding="utf-8"))["creature"]


@pytest.mark.parametrize("creature", CREATURES, ids=lambda creature: creature["name"])
def test_a_shipped_creature_arrives_whole_and_attacks_with_its_first_weapon(creature):
    played = fight(f'add Bicho like="{creature["name"]}" | attack Zé by=Bicho result=fail')
    sheet = played.sheet("Bicho")
    assert all(sheet[key] == value for key, value in creature.items() if key not in APART)
    assert all(len(sheet.get(key, ())) == len(creature.get(key, ())) for key in ("powers", "items"))
    assert sheet["pv_max"] == sheet["pv"]
    assert next(iter(creature.get("weapons", ["Zé"]))) in played.log()
