import pytest

from tests.fights import Fight
from ultenor_tui.core.rules.timing.turns import MOST_IDLE_ROUNDS
from ultenor_tui.store.save import Save, write_branch


@pytest.fixture
def fight():
    return Fight("add A side=heroes init=15 | add B init=10 | add C side=heroes init=5 | start")


def turns(fight, count):
    return [fight.do("next").active for _turn in range(count)]


def test_turns_go_down_the_order_and_then_the_round_turns(fight):
    assert turns(fight, 3) == ["B", "C", "A"]
    assert (fight.state.round, fight.state.clock) == (2, 10)


def test_removing_another_leaves_the_turn_where_it_is(fight):
    fight.do("next | act | remove A")
    assert (fight.active, fight["B"]["actions_used"]) == ("B", 1)


def test_removing_the_last_in_its_turn_starts_the_next_round_once(fight):
    fight.do("next | next | remove C")
    assert (fight.active, fight.state.round) == ("A", 2)
    assert fight.log().splitlines() == ["C leaves the encounter", "Round 2", "Turn: A"]


@pytest.mark.parametrize("emptying", ["remove all", "out all"])
def test_next_is_refused_when_nobody_can_act(fight, emptying):
    assert "Nobody is able to act" in fight.do(emptying).refused("next")


def test_the_fight_goes_on_once_someone_is_back(fight):
    fight.do("remove A,B | out C | add D init=1 | next")
    assert fight.active == "D"


def test_one_who_is_dead_when_the_round_turns_is_passed_over(fight):
    fight.do("next | damage A 5 | next | next")
    assert (fight.active, fight.state.round) == ("B", 2)


def test_a_condition_skips_the_turn_and_says_why(fight):
    fight.do("effect B frozen 1 | next")
    assert fight.active == "C"
    assert "B loses the turn" in fight.log()


def test_a_long_sleep_of_everyone_goes_by_in_stages(fight):
    fight.do(f"effect all frozen {MOST_IDLE_ROUNDS + 2} | next")
    assert (fight.active, fight.state.round) == (None, 1 + MOST_IDLE_ROUNDS)
    assert (fight.do("next").active, fight.state.round) == ("A", 3 + MOST_IDLE_ROUNDS)


def test_a_reordered_tie_survives_rounds_newcomers_and_a_reload(tmp_path):
    fight = Fight("add A init=9 | add B init=9 | start | order B before A | next | next | next")
    fight.do("add C init=12 | add D init=9")
    assert fight.view["order"] == ["C", "B", "A", "D"]
    write_branch(fight.runner.save, tmp_path / "copy", fight.state.step)
    assert Save.read(tmp_path / "copy").timeline.state.order == fight.state.order


def test_a_newcomer_whose_place_has_passed_waits_for_the_next_round(fight):
    fight.do("next | add Early init=12 | add Late init=7")
    assert turns(fight, 4) == ["Late", "C", "A", "Early"]


def test_a_new_initiative_gives_no_second_turn(fight):
    fight.do("next | set A init=1")
    assert turns(fight, 4) == ["C", "B", "C", "A"]


def test_the_narrator_gives_the_turn_forwards_or_back(fight):
    assert fight.do("turn C").active == "C"
    assert fight.do("turn A").active == "A"
    assert (turns(fight, 2), fight.state.round) == (["B", "C"], 1)
    assert fight.refused("turn C") == "C already has the turn."


def test_undoing_a_stray_end_brings_everything_back(fight):
    fight.do("effect B blessed 2 | next | act")
    before = fight.state
    assert (fight.do("end").view["order"], fight["B"]["initiative"]) == ([], None)
    assert fight.do("undo").state == before


def test_actions_cost_only_in_a_fight_and_only_for_a_round(fight):
    assert fight.do("act | act free")["A"]["actions_used"] == 1
    assert fight.do("next | next | next")["A"]["actions_used"] == 0
    assert fight.do("end | act by=A")["A"]["actions_used"] == 0


def test_one_who_is_out_acts_only_by_force(fight):
    assert "out of the fight" in fight.do("out A fled").refused("act")
    assert "overrides the rules" in fight.do("act force").log()


def test_start_rolls_in_the_order_added_for_those_with_no_initiative():
    fight = Fight("add A | add B init=9 | add C | start dice=1,1,6,6")
    assert [fight[name]["initiative"] for name in "ABC"] == [7, 9, 17]


def test_a_fight_starts_once_and_needs_someone(fight):
    assert "already begun" in fight.refused("start")
    assert "nobody to fight" in Fight().refused("start")
    assert "No fight is running" in Fight("add A").refused("next")


def test_one_who_delays_acts_once_after_the_turn_in_which_it_resumes(fight):
    assert fight.do("delay")["A"]["waiting"]
    assert fight.do("resume A").active == "B"
    assert turns(fight, 4) == ["A", "C", "A", "B"]
    assert not fight["A"]["waiting"]


def test_one_who_resumes_in_the_last_turn_acts_before_the_round_turns(fight):
    fight.do("delay | next | resume A | next")
    assert (fight.active, fight.state.round) == ("A", 1)


def test_one_who_never_resumes_has_its_usual_turn_next_round(fight):
    fight.do("delay")
    assert turns(fight, 3) == ["C", "A", "B"]
    assert fight.refused("resume A") == "A is not waiting."


def test_giving_the_turn_to_one_who_waits_makes_nobody_act_twice(fight):
    fight.do("delay | turn A")
    assert turns(fight, 2) == ["C", "A"]
