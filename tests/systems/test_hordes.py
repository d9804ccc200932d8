"""In every game, a horde's attack goes ahead with those who can strike."""

import pytest

from tests.fights import Fight

EVERY_GAME = pytest.mark.parametrize("game", ["ultenor", "cof", "jeitinho"])
PLACED = "add Ana side=heroes at=10,10 | add Orc at=13,10 | add Rat at=30,10 | start"


def attackers(fight):
    return [roll["who"] for roll in fight.rolls]


@EVERY_GAME
def test_one_out_of_range_is_passed_over(game):
    assert attackers(Fight(f"{PLACED} | attack Ana by=Orc,Rat result=fail", game)) == ["Orc"]


@EVERY_GAME
def test_it_is_refused_when_none_is_in_range(game):
    assert "Ana" in Fight(f"{PLACED} | place Orc 20,10", game).refused("attack Ana by=Orc,Rat")


@EVERY_GAME
def test_it_is_refused_when_none_can_act(game):
    assert Fight(f"{PLACED} | out Orc,Rat", game).refused("attack Ana by=Orc,Rat")


@EVERY_GAME
def test_a_horde_may_turn_on_one_of_its_own(game):
    assert attackers(Fight("add Orc | add Rat | start | attack Orc by=Orc,Rat result=fail", game)) == ["Rat"]


@pytest.mark.parametrize(("game", "spent"), [("cof", "act by=Orc cost=A"), ("jeitinho", "act by=Orc")])
def test_one_with_no_action_left_is_passed_over(game, spent):
    fight = Fight(f"{PLACED} | place Rat 10,13 | {spent} | attack Ana by=Orc,Rat result=fail", game)
    assert attackers(fight) == ["Rat"]
