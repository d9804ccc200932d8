import pytest

from tests.fights import Fight, english
from ultenor_tui.core.rules.powers.supplies import MOST_ON_A_SHEET
from ultenor_tui.core.rules.powers.writing import described, line_for
from ultenor_tui.core.values.power import items_of, powers_of


@pytest.fixture
def fight():
    return Fight("add Ana side=heroes | add Bia side=heroes | add Orc")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("area=circle", "area= needs size="),
        ("size=3", "size= needs area="),
        ("spares=allies", "spares= needs area="),
        ("area=cone size=6 range=20", "so it has no range"),
        ("dc=5", "dc= needs save="),
        ("save=vigor saved=half", "saved= needs damage="),
        ("rounds=2", "rounds= needs effect="),
        ("change=forca+1", "change= needs effect="),
        ("per=fight", "per= needs uses="),
        ("uses=1 left=2", "more uses left"),
        ("damage=2 heal=2", "both damage and heal"),
        ("recharge=5 per=round", "never roll to recharge"),
        ("save=luck", "“luck” is not one of"),
        ("damage=2d", "not a roll"),
        ("effect=x change=luck+1", "no field “luck”"),
    ],
)
def test_an_unsound_power_is_refused_with_the_cause(fight, fields, cause):
    assert cause in fight.refused(f"power Ana Spell {fields}")


def test_a_change_keeps_the_other_fields_and_is_checked_with_them(fight):
    fight.do(
        "power Ana Bola de Fogo area=circle size=6 damage=8 uses=2 | power Ana bola de fogo damage=2d6 + 1"
    )
    assert fight.sheet("Ana")["powers"] == {
        "Bola de Fogo": {"area": "circle", "size": 6, "damage": "2d6+1", "uses": 2, "left": 2}
    }
    assert "area= needs size=" in fight.refused("power Ana Bola de Fogo size=")
    assert "powers" not in fight.do("power Ana bola drop").sheet("Ana")


def test_a_power_that_becomes_a_line_loses_its_range_and_takes_no_other(fight):
    fight.do("power Ana Raio range=20 damage=3 | power Ana Raio area=line size=9")
    assert fight.sheet("Ana")["powers"]["Raio"] == {"damage": 3, "area": "line", "size": 9, "left": None}
    assert "so it has no range" in fight.refused("power Ana Raio range=20")


def test_a_copy_comes_with_all_its_uses(fight):
    fight.do("power Ana Cura heal=1 uses=2 | use Cura by=Ana | power Bia cura from=Ana")
    assert [fight.sheet(name)["powers"]["Cura"]["left"] for name in ("Ana", "Bia")] == [1, 2]


@pytest.mark.parametrize(
    ("system", "cast", "kept"),
    [
        (
            "ultenor",
            "cast 2 vs 5 at=Orc save=vigor damage=4",
            {"cost": 2, "vs": 5, "save": "vigor", "damage": 4},
        ),
        ("cof", "cast 3 Orc dm=2d6", {"cost": 1, "actions": "A", "damage": "2d6+3", "vs": "def"}),
    ],
)
def test_the_last_improvised_spell_can_be_kept(system, cast, kept):
    fight = Fight("add Ana side=heroes int=16 mana=9 | add Orc", system)
    assert "no spell to keep" in fight.refused("power Ana Seta keep")
    fight.do(f"{cast} by=Ana | power Ana Seta keep")
    assert fight.sheet("Ana")["powers"]["Seta"] == kept | {"left": None}


def test_one_sentence_says_what_it_will_do(fight):
    fight.do("power Ana Cura cost=1 range=0 heal=2 uses=2 per=fight")
    said = english(described(fight.runner.game.powers, fight.state, *powers_of(fight.who("Ana"))))
    assert said == "1 Maná, 1 action, 2 uses each fight; by touch; heals 2 wounds"
    assert said in fight.log()


def test_a_save_follows_what_it_halves_and_a_circle_of_no_range_is_around_its_user(fight):
    said = fight.do("power Ana Nova range=0 area=circle size=6 save=vigor saved=half damage=8").log()
    assert said.endswith("1 action; circle of 6 cm, around its user; deals damage 8; Vigor halves it")


def test_its_line_writes_it_again(fight):
    fight.do('item Ana "Pó, fino" count=3 effect="sono leve" change=forca-1,vigor+2 fear=yes notes="a b"')
    (item,) = items_of(fight.who("Ana"))
    fight.do(line_for(fight.runner.game.powers, fight.state, fight.who("Bia"), item))
    assert fight.sheet("Bia")["items"] == fight.sheet("Ana")["items"]


def test_a_sheet_has_a_limit(fight):
    fight.do("\n".join(f"power Orc P{number}" for number in range(MOST_ON_A_SHEET)))
    assert str(MOST_ON_A_SHEET) in fight.refused("power Orc Another")
