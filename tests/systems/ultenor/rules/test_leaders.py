"""The house rules for leaders and monsters."""

from tests.fights import Fight


def against(boss):
    return Fight(f"add 2 Pc side=heroes init=5 | add Chefe init=12 {boss} | add Lobo init=1 | start")


def wounds(fight):
    return fight.sheet("Chefe")["wounds"], fight.sheet("Chefe")["extra_wounds"]


def test_wounds_come_off_the_extra_ones_first_and_healing_gives_those_back_last():
    fight = against("extra_wounds=3").do("damage Chefe 2")
    assert wounds(fight) == (0, 1) and "1 extra wound left" in fight.log()
    assert "extra" not in fight.log("players")
    assert wounds(fight.do("damage Chefe 3")) == (2, 0)
    assert wounds(fight.do("heal Chefe 3")) == (0, 1)
    assert wounds(fight.do("heal Chefe 9")) == (0, 3)
    assert fight.do("damage Chefe 8")["Chefe"]["why_out"] == "dead"


def test_retracting_a_blow_gives_the_extra_wounds_back():
    fight = against("extra_wounds=4").do("damage Chefe 2")
    step = fight.state.step
    assert wounds(fight.do(f"damage Chefe 1 | retract {step}")) == (0, 3)


def test_penalties_and_fatigue_begin_after_its_own_standard_actions():
    fight = against("standard_actions=3")
    needed = [fight.do("attack pc1 result=miss").roll["needed"] for _action in range(5)]
    assert needed == [6, 6, 6, 8, 10] and fight.due == [("Chefe", "fatigue")] * 2


def test_the_tireless_take_the_penalty_and_owe_no_test():
    fight = against("tireless=yes").do("act | act | attack pc1 result=miss")
    assert (fight.roll["needed"], fight.due) == (8, []) and "fatigue" not in fight.log()


def test_its_side_tests_courage_at_once_when_a_leader_is_put_out():
    fight = against("leader=yes").do("add Rato init=1 | damage Chefe 3")
    assert ("Lobo", "courage") not in fight.due
    now = [owed["who"] for owed in fight.do("damage Chefe 1").view["due"] if owed["now"]]
    assert sorted(now) == ["Lobo", "Rato"]
