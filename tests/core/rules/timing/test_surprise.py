"""An ambush, by either side."""

import pytest

from tests.fights import Fight
from ultenor_tui.systems import BUILT_IN

SIDES = "add Ana side=heroes init=90 | add Orc init=5"


@pytest.mark.parametrize("system", BUILT_IN)
def test_the_surprised_have_no_turn_in_round_1(system):
    fight = Fight(f"{SIDES} | start surprised=heroes", system)
    assert fight.active == "Orc" and not fight.runner.game.can_act(fight.who("Ana"))
    assert (fight.do("next").active, fight.view["round"], fight["Ana"]["effects"]) == ("Ana", 2, [])
    assert Fight(f"{SIDES} | start surprised=all", system).view["round"] == 2


def test_they_do_not_react_and_in_cof_they_are_surpris():
    fight = Fight(f"{SIDES} react=dodge | start surprised=Orc | attack Orc result=hit wounds=1")
    assert len(fight.rolls) == 1 and fight.sheet("Orc")["wounds"] == 1
    assert Fight(f"{SIDES} | start surprised=Orc", "cof")["Orc"]["effects"] == ["surpris"]


def test_after_a_stealthy_approach_they_lose_the_round_in_which_they_discover_it():
    fight = Fight(f"{SIDES} | start stealth surprised=foes | next | next | discovered dice=6,6")
    assert (fight.view["round"], fight["Orc"]["effects"]) == (3, ["surprised"])
    assert (fight.do("next").view["round"], fight["Orc"]["effects"]) == (4, [])


def test_it_ends_with_the_fight_and_tells_of_nobody_hidden():
    fight = Fight(f"{SIDES} | add Troll | hide Troll | start surprised=foes")
    assert "Orc is taken by surprise" in fight.log("players") and "Troll" not in fight.log("players")
    assert fight.do("end")["Orc"]["effects"] == []
