import pytest

from tests.fights import Fight


@pytest.fixture
def fight():
    return Fight("add Ana side=heroes init=14 | add 3 Orc group init=10 | add Bia side=heroes init=6 | start")


def turns(fight, count):
    return [fight.do("next").active for _turn in range(count)]


def test_a_group_rolls_one_initiative():
    fight = Fight("add 3 Orc group | start dice=3,2")
    assert {fight[f"Orc {number}"]["initiative"] for number in (1, 2, 3)} == {10}


def test_a_group_takes_one_turn(fight):
    assert turns(fight, 3) == ["Orc 1", "Bia", "Ana"]


def test_a_group_acts_while_any_of_it_stands(fight):
    assert turns(fight.do("out orc1-2"), 2) == ["Orc 3", "Bia"]


def test_the_turn_stays_with_the_group_when_its_leader_is_removed(fight):
    assert fight.do("next | remove orc1").active == "Orc 2"
    assert fight.do("remove orc*").active == "Bia"


def test_a_timer_on_a_member_who_leaves_stays_with_the_group(fight):
    fight.do("effect Ana wet until=end:orc1 | remove orc1 | next")
    assert fight["Ana"]["effects"] == ["wet"]
    assert fight.do("next")["Ana"]["effects"] == []


def test_passing_the_lead_within_a_group_does_not_end_its_turn(fight):
    fight.do("next | effect Ana wet until=end:orc1 | turn orc3")
    assert (fight.active, fight["Ana"]["effects"]) == ("Orc 3", ["wet"])


def test_a_group_delays_and_resumes_as_one(fight):
    assert fight.do("next | delay")["Orc 3"]["waiting"]
    assert turns(fight.do("resume orc2"), 2) == ["Orc 1", "Ana"]


@pytest.mark.parametrize("moving", ["set orc2 init=20", "order orc3 before Ana"])
def test_a_group_moves_in_the_queue_as_one(fight, moving):
    assert fight.do(moving).view["order"] == ["Orc 1", "Orc 2", "Orc 3", "Ana", "Bia"]


def test_a_crowd_names_a_turn_only_if_it_shares_one(fight):
    assert fight.do("out orc1 | turn orc*").active == "Orc 2"
    assert fight.refused("turn heroes") == "“heroes” could be: Ana, Bia."


def test_nobody_is_put_in_the_middle_of_a_group(fight):
    fight.do("order Bia before orc2")
    assert fight.view["order"] == ["Ana", "Bia", "Orc 1", "Orc 2", "Orc 3"]


def test_grouping_gathers_at_the_first_one_named(fight):
    fight.do("add Wolf init=2 | group wolf,orc2")
    assert fight.view["order"] == ["Ana", "Orc 1", "Orc 3", "Bia", "Orc 2", "Wolf"]
    assert turns(fight, 4) == ["Orc 1", "Bia", "Orc 2", "Ana"]


def test_a_group_made_from_the_middle_of_another_does_not_split_it(fight):
    fight.do("add Wolf init=2 | group orc2,wolf")
    assert fight.view["order"] == ["Ana", "Orc 1", "Orc 3", "Orc 2", "Wolf", "Bia"]


@pytest.mark.parametrize("parting", ["ungroup orc2", "group orc2,orc3"])
def test_those_who_leave_a_group_in_its_turn_still_have_their_own(fight, parting):
    assert turns(fight.do(f"next | {parting}"), 2) == ["Orc 2", "Bia"]


def test_a_horde_attacks_two_heroes_in_one_step(fight):
    fight.do("next | attack heroes by=orc* result=fail")
    assert [roll["who"] for roll in fight.rolls] == ["Orc 1", "Orc 2", "Orc 3"]
    assert [
        line.count("Bia") for line in fight.log().splitlines() if "failure" in line or "miss" in line
    ] == [0, 1, 0]
    assert fight.do("undo")["Orc 3"]["actions_used"] == 0
