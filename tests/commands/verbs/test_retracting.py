import pytest

from tests.fights import Fight


@pytest.fixture
def fight():
    """The next step is the fifth."""
    heroes = "add Ana side=heroes init=8 | add Bia side=heroes init=4 agilidade=9"
    return Fight(f"add Orc init=12 fearless=yes | {heroes} | start")


def wounds(fight):
    return [fight.sheet(name)["wounds"] for name in ("Ana", "Bia")]


def test_retracting_takes_back_the_wound_its_cost_and_its_test(fight):
    fight.do("attack Ana total=9 wounds=1")
    assert fight.due == [("Ana", "courage")]
    fight.do("act | retract 5")
    assert (wounds(fight), fight["Orc"]["actions_used"], fight.due) == ([0, 0], 1, [])


def test_later_wounds_and_turns_are_kept(fight):
    fight.do("damage Ana 2 | next | damage Ana 1 | retract 5")
    assert (wounds(fight), fight.active) == ([1, 0], "Ana")


def test_an_action_of_an_earlier_round_is_not_given_back_in_this_one(fight):
    fight.do("act | next | next | next | act | retract 5")
    assert fight["Orc"]["actions_used"] == 1


def test_a_wound_that_has_healed_since_does_not_go_below_nothing(fight):
    assert wounds(fight.do("damage Ana 2 | heal Ana 1 | retract 5")) == [0, 0]


@pytest.mark.parametrize("blows", ["damage Ana 4 | act", "damage Ana 1 | damage Ana 3"])
def test_one_who_fell_by_the_mistake_gets_up(fight, blows):
    assert fight.do(blows)["Ana"]["out"]
    assert not fight.do("retract 5")["Ana"]["out"]
    assert "Ana is back in the fight" in fight.log()


def test_one_who_has_fled_since_stays_out(fight):
    assert fight.do("damage Ana 1 | out Ana fled | retract 5")["Ana"]["why_out"] == "fled"


def test_retracting_an_effect_or_its_clearing(fight):
    assert fight.do("effect Ana wet | effect Ana cold | retract 5")["Ana"]["effects"] == ["cold"]
    assert fight.do("clear Ana cold | retract 8")["Ana"]["effects"] == ["cold"]


def test_an_effect_that_was_given_again_since_is_kept(fight):
    fight.do("effect Ana wet | clear Ana wet | effect Ana wet | retract 5")
    assert fight["Ana"]["effects"] == ["wet"]


def test_a_retracted_waiver_is_owed_again(fight):
    assert fight.do("damage Ana 1 | due skip").due == []
    assert fight.do("retract 6").due == [("Ana", "courage")]


def test_a_move_is_taken_back_unless_it_moved_again(fight):
    fight.do("place Ana 5,5 | place Ana 9,9 | place Bia 20,20 | place Bia 30,30 | retract 6 | retract 7")
    assert (fight["Ana"]["at"], fight["Bia"]["at"]) == ([5, 5], [30, 30])


def test_ground_painted_over_since_is_kept(fight):
    fight.do("terrain wall 0,0 4,0 | terrain water 2,0 2,0 | retract 5")
    assert fight.state.table.rows[0][:5] == "..~.."


def test_a_retraction_can_be_undone_or_itself_retracted(fight):
    fight.do("damage Ana 1 | damage Bia 2 | retract 5")
    assert "already been taken back" in fight.refused("retract 5")
    assert wounds(fight.do("undo")) == [1, 2]
    assert wounds(fight.do("redo | retract 6 | retract 7")) == [1, 0]
    assert fight.runner.view().retracted == {6, 7}


@pytest.mark.parametrize(
    "line",
    [
        "next",
        "add Wolf",
        "wait 1min",
        "order Bia before Ana",
        "set Ana init=1",
        "set Ana name=Eva",
        "group heroes",
    ],
)
def test_what_all_later_steps_stand_on_is_left_to_undo(fight, line):
    assert "Only undo takes that back" in fight.do(line).refused("retract 5")


def test_a_step_must_exist(fight):
    assert "from 1 to 4" in fight.refused("retract 5")
    assert Fight().refused("retract 1") == "Nothing has happened yet."


def test_retargeting_moves_the_wound_and_what_it_owes(fight):
    fight.do("attack Ana total=11 wounds=2 | damage Ana 1 | due skip Ana | retarget 5 Bia")
    assert (wounds(fight), fight["Orc"]["actions_used"]) == ([1, 2], 1)
    assert fight.due == [("Bia", "courage")]


def test_the_same_roll_may_miss_the_new_target(fight):
    fight.do("attack Ana total=7 wounds=2 | retarget 5 Bia")
    assert (fight.roll["needed"], fight.roll["total"], wounds(fight)) == (10, 7, [0, 0])


@pytest.mark.parametrize("seed", range(5))
def test_the_dice_of_the_wound_are_kept_too(seed):
    fight = Fight("add Orc | add Ana | add Bia | attack Ana by=Orc dice=6,5", seed=seed)
    dealt, log = wounds(fight)[0], fight.log()
    assert wounds(fight.do("retarget 4 Bia")) == [0, dealt]
    assert fight.log().splitlines()[1:] == log.replace("Ana", "Bia").splitlines()


def test_a_test_made_by_the_wrong_one_keeps_its_dice(fight):
    fight.do("test Ana agilidade vs 7 dice=2,3 | retarget 5 Bia")
    assert (fight.roll["who"], fight.roll["total"], fight.roll["success"]) == ("Bia", 5, True)


def test_an_effect_keeps_its_timer_on_its_new_targets(fight):
    fight.do("effect Orc wet 1 | next | retarget 5 heroes | next")
    assert [fight[name]["effects"] for name in ("Orc", "Ana", "Bia")] == [[], ["wet"], ["wet"]]
    assert fight.do("next")["Ana"]["effects"] == []


def test_a_fall_is_told_once_and_only_if_it_is_so_now(fight):
    fight.do("damage Ana 4 | retarget 5 Bia")
    assert fight.log().count("Bia is out of the fight") == 1
    fight.do("damage Ana 3 | damage Orc 1 | heal Ana 3 | retarget 8 Ana")
    assert "out of the fight" not in fight.log()


def test_a_new_target_must_have_been_there_and_the_step_must_have_one(fight):
    fight.do("damage Ana 1 | add Wolf | act")
    assert fight.refused("retarget 5 Wolf") == "Wolf was not there at step 5."
    assert fight.refused("retarget 7 Ana") == "Step 7 has no target to change."


def test_players_learn_neither_the_step_number_nor_who_was_hidden_then(fight):
    fight.do("add Lurker hidden | attack Ana by=Lurker total=12 wounds=1 | remove Lurker | retarget 6 Bia")
    assert wounds(fight) == [0, 1]
    assert "step 6" in fight.log()
    assert "step 6" not in fight.log("players")
    assert "Lurker" not in fight.log("players", last=0)
