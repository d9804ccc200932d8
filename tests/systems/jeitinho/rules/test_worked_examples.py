"""Every example that the game's combat page works through."""

import pytest

from tests.fights import Fight
from tests.systems.jeitinho.cast import fight, needs, pv


@pytest.mark.parametrize(("agi", "number"), [(68, 4), (45, 6), (80, 2), (30, 7)])
def test_agility_becomes_a_number(agi, number):
    assert needs(fight("attack Ladrão dice=1", ze=f"agi={agi}")) == [(">=", number)]


def test_agility_68_hits_on_a_5():
    assert pv(fight("attack Ladrão dice=5")) == 70


def test_a_bow_at_a_still_target_with_jet_86_needs_5():
    played = fight("attack Ladrão with=arco dice=4")
    assert "needs 5+ (7 DT + 1 still − 3 JET [fitted]), 80% · 4, miss" in played.log()


def test_defence_64_needs_5_and_turns_20_into_13():
    played = fight("attack Ladrão react=defend dice=5,6")
    assert (needs(played)[1], pv(played)) == ((">=", 5), 90 - 13)


@pytest.mark.parametrize(("attacker", "dodger", "needed"), [(68, 45, 6), (80, 30, 9)])
def test_the_two_dodges(attacker, dodger, needed):
    played = fight("attack Ladrão react=dodge dice=1,1", ze=f"agi={attacker}", thief=f"agi={dodger}")
    assert needs(played)[1] == ("<=", needed)


def test_dodging_a_shuriken_with_a_5_needs_14():
    played = fight("attack Ladrão with=shuriken react=dodge dice=1,1", thief="agi=50")
    assert needs(played)[1] == (">=", 14)


def test_three_of_strength_5_lift_70_kg_and_all_test():
    played = Fight("add 3 Peão side=heroes | lift 70 by=peão1 helpers=peão2-3 dice=50,50,50", "jeitinho")
    assert needs(played) == [("<=", 50)] * 3
    assert "70 kg lifted · strength for 35 + 18 + 18 = 71 kg" in played.log()


def test_cotovelada_needs_a_5_on_three_of_4d5():
    played = fight("attack Ladrão with=cotovelada dice=10,5,5,2,5,6,6")
    assert (played.rolls[1]["needed"], played.rolls[1]["total"], pv(played)) == (3, 3, 90 - 12)


def test_a_shield_loses_1_1_3_and_6():
    played, left = fight("guard by=Ladrão", thief="shield=wood"), []
    for _blow in range(4):
        left.append(played.do("attack Ladrão free dice=10").sheet("Ladrão")["durability"])
    assert left == [14, 13, 10, 4]


def test_qi_56_and_an_extremo_make_9_which_spares_the_thief():
    played = fight("spare Ladrão with=qi dice=10")
    assert (played.sheet("Ladrão")["mercy_points"], played["Ladrão"]["why_out"]) == (9, "spared")


def test_the_wrong_approach_makes_2_with_no_roll():
    played = fight("spare Ladrão with=qi wrong")
    assert (played.sheet("Ladrão")["mercy_points"], played.rolls) == (2, [])


def test_the_hand_of_a_b_is_agility_less_30():
    assert needs(fight("attack Ladrão part=mão dice=99", thief="body=B")) == [("<=", 38)]


def test_a_firearm_at_the_hand_of_an_a_keeps_the_better_of_two_at_30_less():
    played = fight("weapon Zé pistola firearm=yes | attack Ladrão part=hand dice=90,56", thief="body=A")
    assert (needs(played), played.roll["total"], played.roll["success"]) == ([("<=", 56)], 56, True)
