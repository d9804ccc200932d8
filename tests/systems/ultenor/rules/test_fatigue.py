import pytest

from tests.fights import Fight

DUEL = "add Ana side=heroes init=12 | add Orc init=8 | start"


def level(fight, name="Ana"):
    return fight.sheet(name)["fatigue"]


def owed(fight, test="fatigue"):
    return [entry for entry in fight.view["due"] if entry["test"] == test]


def test_a_failed_vigor_test_adds_a_level_that_weighs_on_actions_but_not_on_saves():
    fight = Fight("add Ana vigor=8 | fatigue Ana long march dice=1,2")
    assert (fight.roll["needed"], level(fight)) == (4, 1)
    assert fight.do("test Ana forca vs 5").roll["needed"] == 8
    assert fight.do("test Ana fibra vs 6").roll["needed"] == 6


def test_flat_saves_need_six_of_everyone():
    assert Fight("option saves=flat | add Ana vigor=9 | fatigue Ana").roll["needed"] == 6


def test_the_exhausted_faint_and_wake_when_they_recover():
    fight = Fight(f"{DUEL} | set Ana fatigue=extenuado | fatigue Ana result=fail")
    assert fight["Ana"]["why_out"] == "exhausted"
    assert not fight.do("rest Ana 8 | due result=pass")["Ana"]["out"]


def test_fatigue_by_name_settles_the_test_that_is_due():
    fight = Fight(f"{DUEL} | act | act | act | next | next | fatigue Ana result=pass")
    assert (fight.roll["needed"], fight.due) == (8, [])


def test_survivors_test_when_the_fight_ends_and_foes_only_by_option():
    cast = f"{DUEL} | add Bia side=heroes wounds=4 | act by=Orc | act by=Orc | act by=Orc"
    assert Fight(f"{cast} | end").due == [("Ana", "fatigue")]
    assert Fight(f"{cast} | option foes_after_fight=on | end").due.count(("Orc", "fatigue")) == 2


def test_wounds_and_foes_felled_may_make_that_test_harder():
    fight = Fight(f"{DUEL} | add 3 Rat | set Ana wounds=2 | attack rat* free result=pass wounds=5 | end")
    assert owed(fight)[0]["needed"] == 6
    assert owed(fight.do("toll"))[0]["needed"] == 9
    assert "No fatigue test" in fight.refused("toll")


@pytest.mark.parametrize(("size", "limit"), [("small", 30), ("medium", 60), ("large", 120), ("huge", 180)])
def test_too_great_a_load_is_tested_each_turno(size, limit):
    fight = Fight(f"add Ana size={size} load={limit} | start | next | next | next")
    assert fight.do(f"set Ana load={limit + 1} | next | next").due == []
    assert fight.do("next").due == [("Ana", "fatigue")]


def test_a_load_tires_on_a_march_but_not_at_rest():
    fight = Fight("add Ana side=heroes load=70 | rest Ana 1h")
    assert fight.due == []
    assert fight.do("wait 1").due == [("Ana", "fatigue")]


@pytest.mark.parametrize(("says", "after", "tests"), [("", 1, 0), ("tires=test", 0, 1), ("tires=no", 0, 0)])
def test_a_talent_tires_as_it_says(says, after, tests):
    fight = Fight(f"{DUEL} | talent Fúria {says}")
    assert (level(fight), len(owed(fight)), fight["Ana"]["actions_used"]) == (after, tests, 1)


@pytest.mark.parametrize(("start", "rest", "march"), [(1, 1, 2), (2, 2, 3), (3, 3, 5), (4, 4, 7), (5, 8, 10)])
def test_each_level_has_its_two_intervals(start, rest, march):
    for verb, turnos in (("rest Ana", rest), ("wait", march)):
        fight = Fight(f"add Ana side=heroes fatigue={start} | {verb} {turnos * 30 - 1}s")
        assert fight.due == []
        assert level(fight.do(f"{verb} 1s | due dice=3,3")) == start - 1


def test_a_failed_recovery_starts_the_interval_again():
    fight = Fight("add Ana side=heroes fatigue=2 | rest Ana 2 | due result=fail | rest Ana 1")
    assert fight.due == []
    assert fight.do("rest Ana 1").due == [("Ana", "recovery")]


def test_recovery_comes_in_the_middle_of_a_fight_too():
    fight = Fight("add Ana side=heroes fatigue=1 | start" + " | next" * 5)
    assert fight.due == []
    assert fight.do("next").due == [("Ana", "recovery")]


def test_hours_of_rest_are_rolled_together_with_no_question():
    fight = Fight("add Ana side=heroes fatigue=2 | add Bia side=heroes fatigue=1")
    assert fight.runner.submit("rest heroes 1h dice=1,1,6,6,6,6,6,6", asking=True).step
    assert (len(fight.rolls), level(fight), level(fight, "Bia"), fight.due) == (4, 0, 0, [])


def test_a_long_march_is_one_line_that_rolls_all_its_intervals():
    fight = Fight("add Ana side=heroes fatigue=2 | wait 10min | wait 10min")
    assert fight.due == [("Ana", "recovery")]
    assert level(fight.do("due result=pass")) == 0


def test_a_fatigue_test_rolled_after_the_rest_still_gets_that_rest():
    fight = Fight(f"{DUEL} | end | rest Ana 59min | due dice=1,1,6,6")
    assert (len(fight.rolls), level(fight)) == (2, 0)


def test_the_dead_and_the_gone_owe_nothing():
    fight = Fight(f"{DUEL} | act | act | act | next | act | act | act")
    assert len(fight.due) == 2
    assert fight.do("damage Ana 5 | out Orc fled").due == []


def test_time_under_a_load_owes_a_test_a_turno_up_to_what_would_make_one_faint():
    porter = "add Ana side=heroes load=61"
    assert [len(Fight(f"{porter} | wait {time}").due) for time in ("2r", "3", "1h")] == [0, 3, 5]


def test_a_talents_price_may_be_given_as_a_bare_word():
    fight = Fight("add Ana side=heroes | talent test by=Ana | talent none by=Ana")
    assert (fight.sheet("Ana")["fatigue"], fight.due) == (0, [("Ana", "fatigue")])


def test_an_hour_of_rest_first_rolls_the_fatigue_owed_and_leaves_no_courage_owed():
    fight = Fight(f"add Bia side=heroes init=1 | {DUEL} | damage heroes 1 | end | rest Ana 1h dice=1,1,6,6")
    assert [roll["success"] for roll in fight.rolls] == [False, True]
    assert (level(fight), sorted(fight.due)) == (0, [("Bia", "courage"), ("Bia", "fatigue")])


def test_that_hour_may_be_taken_in_unbroken_parts_and_in_the_next_encounter():
    fight = Fight(f"{DUEL} | damage Ana 1 | encounter | rest Ana 59min")
    assert sorted(fight.due) == [("Ana", "courage"), ("Ana", "fatigue")]
    assert fight.do("rest Ana 1min dice=6,6").due == []
