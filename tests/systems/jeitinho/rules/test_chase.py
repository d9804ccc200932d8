from tests.systems.jeitinho.cast import fight, needs
from ultenor_tui.core.errors import Illegal
from ultenor_tui.systems.jeitinho.rules.chase import Chase, progress


def phase(played):
    return progress(played.who("Ladrão")).phase


def test_two_successes_in_three_pass_a_phase():
    played = fight("chase Ladrão | next | flee dice=54,55,54")
    assert (needs(played), phase(played)) == ([("<=", 54)] * 3, 2)
    assert played["Ladrão"]["actions"] == {"full": 1}


def test_two_failures_leave_the_runner_in_the_same_phase():
    assert phase(fight("chase Ladrão | next | flee dice=55,55")) == 1


def test_the_last_phase_is_an_escape():
    played = fight("chase Ladrão vs 12 phases=1 | next | flee dice=12,20")
    assert (needs(played)[0], played["Ladrão"]["why_out"]) == ((">=", 12), "fled")
    assert played["Ladrão"]["effects"] == []


def test_a_draw_with_the_rival_is_no_success():
    assert phase(fight("chase Ladrão vs Zé | next | flee dice=50,55,50,55")) == 1
    assert phase(fight("chase Ladrão vs Zé | next | flee dice=49,55,49,55")) == 2


def test_meddling_changes_one_roll_and_leaves_4_m():
    played = fight("chase Ladrão | hinder Ladrão dice=7")
    assert played.runner.game.strides(played.state, played.who("Zé"))[0].length == 8
    assert needs(played.do("next | flee dice=50,50,50")) == [("<=", 47), ("<=", 54), ("<=", 54)]
    assert needs(fight("chase Ladrão | assist Ladrão die=1d4 dice=4 | next | flee dice=1,1"))[0] == ("<=", 58)


def test_a_meddler_must_reach_if_only_with_a_shot():
    played = fight("place Zé 10,10 | place Ladrão 50,10 | chase Ladrão")
    played.refused("hinder Ladrão", Illegal)
    assert "nudged" in played.do("hinder Ladrão with=arco")["Ladrão"]["effects"]


def test_changing_the_phases_keeps_the_progress():
    played = fight("chase Ladrão vs Zé phase=2 | chase Ladrão phases=5")
    assert progress(played.who("Ladrão")) == Chase(phase=2, phases=5, rival=played.who("Zé").id)
