from tests.systems.cof.cast import duel, pv, scene, shown

HURT = "add A side=heroes profile=druide level=2 con=14 pv=5 pv_max=30"


def test_the_fallen_die_after_an_hour_without_care():
    fight = duel("damage Brune 99")
    assert (pv(fight, "Brune"), fight["Brune"]["why_out"]) == (0, "inconscient")
    assert fight.do("wait 59min")["Brune"]["why_out"] == "inconscient"
    assert fight.do("wait 1min")["Brune"]["why_out"] == "mort"
    assert "too late" in fight.refused("heal Brune 5")


def test_first_aid_stabilises_and_heals_nothing():
    fight = scene(f"{HURT} | add B side=heroes int=14 | damage A 5 | aid A by=B dice=7")
    assert fight["A"]["effects"] == ["mourant"]
    fight.do("aid A by=B dice=8 | wait 2h")
    assert (pv(fight, "A"), fight["A"]["why_out"]) == (0, "inconscient")


def test_healing_wakes_and_stops_at_the_maximum():
    fight = duel("damage Brune 20 | heal Brune 1d8+1 dice=4 | wait 2h")
    assert (pv(fight, "Brune"), fight["Brune"]["out"]) == (5, False)
    assert pv(fight.do("heal Brune 99"), "Brune") == 20


def test_plain_damage_meets_rd_only_when_asked():
    fight = duel("set Ogre rd=3 | damage Ogre 5 | damage Ogre 2d6 rd dice=3,4 | damage Ogre 2 temporary")
    assert shown(fight, "Ogre", "pv", "temporary") == (31, 2)
    assert "whole number" in fight.refused("damage Ogre -4")


def test_recovering_costs_five_minutes_and_a_pr_and_spares_the_unhurt():
    fight = scene(f"{HURT} | add B side=heroes | recover heroes dice=6")
    assert (shown(fight, "A", "pv", "pr"), fight.sheet("B")["pr"], fight.view["clock"]) == ((15, 4), 5, 300)
    assert "no PR left" in fight.do("set A pr=1 | ordeal A").refused("recover A")
    assert "no time" in fight.do("start").refused("recover A")


def test_a_night_gives_back_one_pr_all_pm_and_some_pv():
    fight = scene(f"{HURT} pr=2 pm=0 | sleep dice=3")
    assert (shown(fight, "A", "pv", "pr", "pm"), fight.view["clock"]) == ((12, 3, 2), 8 * 3600)


def test_a_bad_night_may_give_no_pr_and_few_pm():
    assert shown(scene(f"{HURT} pr=2 pm=0 | sleep A disturbed=15 pm=1 dice=12,3"), "A", "pv", "pr", "pm") == (
        12,
        2,
        1,
    )


def test_nobody_sleeps_while_a_friend_bleeds_to_death():
    assert "A is dying" in scene(f"{HURT} | add B side=heroes | damage A 5").refused("sleep")


def test_a_level():
    fight = scene(f"{HURT} melee=7 pc=0 | levelup A dice=5")
    assert shown(fight, "A", "level", "pv", "pv_max", "melee", "ranged") == (3, 12, 37, 8, 3)
    assert shown(fight, "A", "points", "pm", "pc") == (2, 3, 3)


def test_ranks_cost_one_point_and_then_two():
    fight = scene('add A points=4 voies="Voie du bouclier 1" | learn A bouclier | learn A bouclier')
    assert shown(fight, "A", "voies", "points") == ({"Voie du bouclier": 3}, 1)
    assert "Rank 4 costs 2" in fight.refused("learn A bouclier")


def test_the_fallen_enemies_die_in_one_line_and_a_stabilised_one_lives():
    fight = scene("add A side=heroes | add 3 Rat | damage rat* 99 | aid rat3 by=A dice=20 | sleep")
    assert [line for line in fight.log().split("\n") if "Rat" in line] == [
        "Rat 1, Rat 2 die for want of care"
    ]
    assert [fight.who(f"Rat {n}").out for n in (1, 2, 3)] == ["mort", "mort", "inconscient"]


def test_damage_by_hand_says_when_it_leaves_an_rd_out():
    fight = scene("add Troll pv=20 rd=2 | damage Troll 5")
    assert ("RD 2 not taken off" in fight.log(), pv(fight, "Troll")) == (True, 15)
    assert pv(fight.do("damage Troll 5 rd"), "Troll") == 12
