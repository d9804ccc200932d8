import pytest

from tests.fights import Fight
from tests.systems.jeitinho.cast import fight, needs, pv
from ultenor_tui.core.errors import Illegal
from ultenor_tui.core.rules.questions import Choose


@pytest.mark.parametrize(
    ("how", "damage"),
    [
        ("dice=3", 0),
        ("dice=20", 40),
        ("dice=3 mod=1", 20),
        ("advantage dice=3,4", 20),
        ("disadvantage dice=3,4", 0),
        ("advantage disadvantage dice=4", 20),
        ("result=pass", 20),
        ("total=20", 40),
        ("react=defend dice=5,4", 20),
        ("react=defend dice=5,20", 10),
        ("react=defend dice=20,5", 26),
        ("react=defend dice=3,20", 0),
        ("parry=hand dice=5,7", 20),
        ("parry=hand dice=5,8", 13),
        ("react=dodge dice=8,2", 0),
        ("react=dodge dice=9,2", 20),
        ("react=dodge dice=4,7", 20),
        ("react=dodge dice=3,20", 0),
        ("react=dodge dice=19,1", 0),
        ("react=dodge dice=20,1", 0),
        ("react=dodge part=head dice=24,2", 0),
        ("react=dodge part=head dice=23,2", 20),
        ("react=dodge result=pass,pass", 0),
        ("react=dodge result=pass,fail", 20),
        ("with=cotovelada dice=10,4,5,5,5", 2),
        ("with=cotovelada dice=10,5,5,1,1", 20),
    ],
)
def test_what_gets_through(how, damage):
    assert pv(fight(f"attack Ladrão {how}")) == 90 - damage


def test_a_tie_goes_to_an_attacker_who_alone_has_a_critical():
    assert pv(fight("attack Ladrão react=dodge mod=-12 dice=20,2")) == 50


def test_the_dodge_can_be_rolled_over_instead():
    played = fight("attack Ladrão react=dodge dice=5,7", options="dodge=over")
    assert (needs(played)[1], pv(played)) == ((">=", 6), 90)


def test_armour_comes_off_after_the_defence_and_covers_only_its_zone():
    armour = "armour=3 armour_head=5"
    assert pv(fight("attack Ladrão react=defend dice=5,6", thief=armour)) == 90 - 10
    assert pv(fight("attack Ladrão part=head dice=30", thief=armour)) == 90 - 15
    assert pv(fight("attack Ladrão part=leg dice=30", thief=armour)) == 90 - 20


@pytest.mark.parametrize(
    ("part", "needed"), [("head", [28, 48, 68, 68]), ("arm", [18, 48, 58, 68]), ("foot", [8, 38, 48, 58])]
)
def test_called_shots(part, needed):
    rolls = [fight(f"attack Ladrão part={part} dice=99", thief=f"body={body}").roll for body in "ABCD"]
    assert [roll["needed"] for roll in rolls] == needed


def test_a_bullet_kills_through_a_bare_head_only():
    shot = "weapon Zé pistola firearm=yes | attack Ladrão part=head dice=30,30"
    assert fight(shot, options="dying=on")["Ladrão"]["why_out"] == "dead"
    assert pv(fight(shot, thief="armour_head=1")) == 71


def test_only_one_who_is_evading_dodges_arrows_and_bullets():
    assert "too fast" in fight().refused("attack Ladrão with=arco react=dodge", Illegal)
    assert needs(fight("attack Ladrão with=arco react=dodge state=3 dice=1,1")) == [(">=", 7), (">=", 13)]
    shot = fight("weapon Zé pistola firearm=yes | attack Ladrão react=dodge dice=1,1", thief="state=evading")
    assert needs(shot)[1] == (">=", 20)


def test_one_whose_standing_dodge_is_impossible_defends():
    assert "Ladrão defends" in fight("attack Ladrão with=arco dice=1,1", thief="react=dodge").log()


def test_a_runner_is_a_moving_target_and_throws_with_disadvantage():
    played = fight("effect all running | attack Ladrão with=shuriken dice=20,7")
    assert (needs(played), played.roll["total"]) == ([(">=", 8)], 7)
    assert played.do("attack Ladrão free with=arco dice=1").roll["chance"] == 0.75


@pytest.mark.parametrize(
    ("given", "chance"),
    [
        ("", 0.5625),
        ("effect Ladrão buff", 0.75),
        ("effect Ladrão buff | effect Ladrão Sonolento II", 0.5625),
        ("effect Ladrão buff | weapon Ladrão foice two_handed=yes", 0.5625),
    ],
)
def test_a_counter_attack_has_disadvantage_unless_a_buff_lifts_it(given, chance):
    played = fight(f"{given} | attack Ladrão react=counter dice=5,2")
    assert (played.rolls[2]["who"], played.rolls[2]["chance"]) == ("Ladrão", chance)
    assert played["Ladrão"]["actions_used"] == 0


@pytest.mark.parametrize("dice", ["5,7", "15,2", "1,7"])
def test_no_counter_attack_follows_a_dodge_that_did_not_work(dice):
    assert len(fight(f"attack Ladrão react=counter dice={dice}").rolls) == 2


def test_a_strike_may_be_rolled_under():
    played = fight("weapon Zé rasteira dm=7 strike=3d6 need=2 face=2 under=yes | attack Ladrão dice=9,1,6,2")
    assert pv(played) == 83


def test_a_hero_is_asked_for_an_answer_only_when_hit():
    runner = fight("next").runner
    assert runner.submit("attack Zé dice=2", asking=True).step
    question = runner.submit("attack Zé free dice=9", asking=True).question
    assert isinstance(question, Choose)
    assert [choice.id for choice in question.choices] == ["none", "defend", "dodge", "counter"]


def test_a_real_die_is_asked_for_even_when_it_cannot_miss():
    assert fight(ze="agi=95").runner.submit("attack Ladrão", asking=True).question.odds.chance == 1


def test_the_narrator_settles_margins_that_real_dice_left_unknown():
    played = fight()
    pending = played.runner.submit("attack Ladrão react=dodge result=pass,pass", asking=True)
    played.runner.answer(pending, "roller")
    assert pv(played) == 70


def test_players_learn_nothing_of_a_foes_sheet():
    played = fight("attack Ladrão react=dodge dice=15,2", thief="armour=3")
    assert "to land" in played.log()
    assert not any(secret in played.log("players") for secret in ("to land", "armour", "PV", "≤6"))


def test_a_group_passes_over_those_out_of_reach():
    played = Fight(
        "add Ana side=heroes at=10,10 | add Orc at=13,10 dm=3 | add Ogro at=60,10 | start", "jeitinho"
    )
    played.do("attack Ana by=foes dice=10")
    assert (pv(played, "Ana"), played["Ogro"]["actions_used"]) == (17, 0)
    assert "Ogro cannot reach Ana" in played.log()
    assert "cm) from" in played.do("place Orc 40,10").refused("attack Ana by=foes free", Illegal)


def test_a_group_turns_to_the_next_target_when_one_falls():
    played = Fight("add 2 Herói side=heroes pv=5 | add 3 Orc dm=5 | start", "jeitinho")
    played.do("set herói2 pv=10 | attack heroes by=foes dice=10,10,10")
    assert played["Herói 1"]["out"] and played["Herói 2"]["out"]


@pytest.mark.parametrize(
    "how",
    [
        "react=dodge dice=19,1",
        "part=head react=dodge mod=50 dice=2,1",
        "with=shuriken react=dodge dice=19,20",
    ],
)
def test_a_critical_dodge_beats_any_margin(how):
    assert pv(fight(f"attack Ladrão {how}", ze="agi=95")) == 90


@pytest.mark.parametrize(
    ("jet", "how", "chance"),
    [
        (15, "with=arco part=head", 0.15),
        (86, "with=arco part=hand", 0.76),
        (86, "with=arco part=head", 0.80),
        (86, "with=shuriken part=head state=evading", 0.60),
        (86, "with=arco part=head mod=-10", 0.30),
        (86, "with=arco part=head disadvantage", 0.64),
    ],
)
def test_a_missiles_called_shot_rolls_jet_and_is_no_easier_than_at_the_body(jet, how, chance):
    played = fight(f"attack Ladrão {how} result=miss", ze=f"agi=95 jet={jet}", thief="body=D")
    assert played.roll["chance"] == pytest.approx(chance)


@pytest.mark.parametrize("running", ["running", "fleeing"])
def test_a_runner_may_dodge_an_arrow(running):
    assert pv(fight(f"effect Ladrão {running} | attack Ladrão with=arco react=dodge dice=7,18")) == 90


def test_the_number_needed_is_one_that_the_die_has():
    assert needs(fight("attack Ladrão mod=12 dice=1")) == [(">=", 1)]


def test_a_refusal_for_distance_speaks_of_metres():
    played = fight("place Zé 10,10 | place Ladrão 23,10")
    assert played.refused("attack Ladrão") == "Ladrão is 5.0 m (10.0 cm) from Zé, who must come into contact."
