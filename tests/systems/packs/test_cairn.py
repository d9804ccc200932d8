import pytest

from tests.fights import Fight


@pytest.fixture
def fight():
    cast = "add Bea side=heroes hp=5 dex=13 armor=1 | add Rook side=heroes | add 4 Hound hp=3 group"
    return Fight(f"{cast} | weapon hound* Bite damage=d6 | start dice=14,10", "cairn")


def test_those_who_save_go_before_the_foes(fight):
    assert fight.view["order"] == ["Rook", "Hound 1", "Hound 2", "Hound 3", "Hound 4", "Bea"]
    assert (fight.roll["compare"], fight.roll["chance"]) == ("<=", pytest.approx(0.65))


def test_only_the_highest_die_counts(fight):
    assert fight.do("attack Bea by=hound1,hound2 dice=2,4").sheet("Bea")["hp"] == 2
    fight.do("weapon Rook Knives damage=d6+d8 | attack hound1 dice=2,1")
    assert fight.sheet("Hound 1")["hp"] == 1


def test_damage_past_hp_comes_off_str_with_a_save(fight):
    fight.do("attack Bea by=hound1 enhanced dice=9,7")
    assert (fight.sheet("Bea")["str"], fight.roll["needed"], fight["Bea"]["out"]) == (7, 7, False)
    assert fight.do("attack Bea by=hound2 dice=2,7")["Bea"]["out"]
    fight.do("end | rest Bea breather")
    assert (fight["Bea"]["out"], fight.sheet("Bea")["hp"], fight.sheet("Bea")["str"]) == (False, 5, 6)


def test_a_hero_at_exactly_0_reads_the_scars(fight):
    assert "Scars 5: The wound festers" in fight.do("attack Bea by=hound1 dice=6").log("players")


def test_morale_is_owed_at_the_first_casualty_and_at_half(fight):
    assert fight.do("damage hound1 13").due == [("Hound 2", "morale")]
    assert fight.do("due dice=1 | damage hound2 13").due == [("Hound 3", "morale")]
    assert fight.do("due dice=11")["Hound 4"]["out"]


def test_a_lone_foe_owes_it_at_0_hp():
    assert Fight("add Ogre hp=4 | damage Ogre 4", "cairn").due == [("Ogre", "morale")]


def test_a_detachment_is_hard_to_hurt_and_strikes_everyone(fight):
    fight.do("set hound1 detachment=yes")
    assert "A d4 has no face" in fight.refused("attack hound1 dice=5")
    fight.do("attack Bea,Rook by=hound1 dice=2,1")
    assert (fight.sheet("Bea")["hp"], fight.sheet("Rook")["hp"]) == (4, 2)


def test_morale_is_not_owed_once_the_fight_is_over(fight):
    assert fight.do("damage hound1 30").due
    assert fight.do("end").due == []
