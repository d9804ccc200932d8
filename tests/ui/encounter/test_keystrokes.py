"""How many keys the frequent things take, the target included."""

from tests.viewers import at_table

FIGHT = "add Ana side=heroes init=12 agilidade=30 | add Orc init=8 | start"


def test_next_turn_takes_one_key_and_so_does_undo():
    viewer = at_table(FIGHT)
    assert viewer.press("n").fight.active == "Orc"
    assert viewer.press("u").fight.active == "Ana"
    assert viewer.press("U").fight.active == "Orc"
    assert viewer.keys == 3


def test_an_attack_with_the_usual_weapon_takes_three():
    viewer = at_table(FIGHT + " | option real_dice=none").press("a o enter")
    assert viewer.fight.roll["success"]
    assert not viewer.controller.runner.pending
    assert viewer.keys == 3


def test_a_wound_takes_at_most_five():
    viewer = at_table(FIGHT).press("d o 2 enter")
    assert viewer.fight.sheet("Orc")["wounds"] == 2
    assert viewer.keys <= 5


def test_a_timed_effect_takes_at_most_eight():
    viewer = at_table(FIGHT).press("e o pro tab 3 enter")
    assert viewer.fight["Orc"]["effects"] == ["protected"]
    assert "for 3 rounds" in viewer.fight.log()
    assert viewer.keys <= 8


def test_four_orcs_added_and_rolled_take_at_most_ten():
    viewer = at_table().press("i '4 Orc' enter S")
    assert len(viewer.fight.view["order"]) == 4
    assert viewer.keys <= 10


def test_a_whole_attack_with_real_dice_takes_at_most_seven():
    fight = FIGHT.replace("=30", "=5")
    for call, total in (("14", 14), ("h", None), ("'6 5'", 11)):
        viewer = at_table(fight).press(f"a o {call} enter 2")
        assert viewer.fight.roll["total"] == total
        assert viewer.fight.sheet("Orc")["wounds"] == 2
        assert viewer.keys <= 7
