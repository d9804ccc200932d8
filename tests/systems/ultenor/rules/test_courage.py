import pytest

from tests.fights import Fight
from tests.viewers import see_table

PAIR = "add Ana side=heroes init=12 | add Bia side=heroes init=11"
SKIRMISH = f"{PAIR} | add 2 Orc init=8 | start"
FIELD = "add Ana side=heroes init=12 at=60,40 | add Orc init=8 at=70,40 | start"


def owing(fight, now=True):
    return [entry["who"] for entry in fight.view["due"] if entry["test"] == "courage" and entry["now"] == now]


@pytest.mark.parametrize(
    ("scene", "needed"),
    [
        ("", 5),
        ("set Bia wounds=1", 6),
        ("effect Ana protected", 4),
        ("effect Bia protected", 5),
        ("set Bia healer=yes | place Ana 10,10 | place Bia 13,10", 4),
        ("set Bia healer=yes | place Ana 10,10 | place Bia 30,10", 5),
        ("effect Bia rallied", 4),
        ("effect Ana heartened", 4),
        ("add Cid side=heroes | effect Bia,Cid screaming", 7),
        ("set Bia fatigue=5 | add Cid side=heroes wounds=5", 10),
        ("effect Ana under-fire", 6),
        ("effect Ana bombarded", 7),
    ],
)
def test_the_modifiers_are_found_in_the_encounter(scene, needed):
    assert Fight(f"{SKIRMISH} | {scene} | courage Ana result=pass").roll["needed"] == needed


def test_a_modifier_can_be_switched_for_one_test_and_none_applies_to_esconjuro():
    fight = Fight(SKIRMISH)
    assert fight.do("courage Ana off=unhurt on=bombarded result=pass").roll["needed"] == 8
    assert fight.do("courage Ana esconjuro on=bombarded result=pass").roll["needed"] == 6


def test_being_outnumbered_is_noticed_once_and_not_during_stealth():
    fight = Fight(f"{PAIR} | add 4 Orc | start stealth")
    assert owing(fight) == []
    assert owing(fight.do("discovered")) == ["Ana", "Bia"]
    assert owing(fight.do("due skip heroes | add Lobo")) == []


def test_reinforcements_outnumber_and_so_do_runaways_who_come_back():
    assert owing(Fight(f"{SKIRMISH} | add 2 Lobo")) == ["Ana", "Bia"]
    fight = Fight(f"{SKIRMISH} | out orc* fled | add 2 Lobo")
    assert (owing(fight), owing(fight.do("rally orc*"))) == ([], ["Ana", "Bia"])


def test_losses_are_counted_at_the_next_charge_or_by_the_option_at_once():
    fight = Fight(f"{SKIRMISH} | place Ana 10,10 | place orc2 40,10 | damage orc1 5")
    assert owing(fight.do("advance 20,10")) == []
    assert owing(fight.do("undo | advance orc2")) == ["Orc 2"]
    assert owing(Fight(f"{SKIRMISH} | damage orc1 5 | advance")) == ["Orc 2"]
    assert owing(Fight(f"option losses_outnumber=on | {SKIRMISH} | damage orc1 5")) == ["Orc 2"]


def test_each_fright_is_a_test_of_its_own_until_nerve_fails():
    fight = Fight(f"{PAIR} | add 3 Orc group | start | cast 1 at=orc1-2 fear | cast 1 at=orc3 fear")
    fight.do("test Ana intimidar vs orc1 morale result=pass | damage orc1 5")
    assert len(owing(fight)) == 3
    assert len(owing(fight.do("courage orc2 result=pass"))) == 2
    assert owing(fight.do("courage orc2 result=fail")) == []


def test_a_horde_that_brings_terror_is_one_test():
    assert owing(Fight(f"{PAIR} | add 4 Vulto terror=yes | start")) == ["Ana", "Bia"]


def test_the_fearless_are_spared_even_esconjuro_unless_undead():
    fight = Fight(f"{SKIRMISH} | set orc* fearless=yes | set orc2 undead=yes")
    assert [roll["who"] for roll in fight.do("courage orc* esconjuro").rolls] == ["Orc 2"]


def test_terror_strikes_as_it_appears_and_spares_the_fearless():
    fight = Fight(f"{SKIRMISH} | set Bia fearless=yes | add Vulto terror=yes hidden")
    assert owing(fight) == []
    assert owing(fight.do("reveal Vulto")) == ["Ana"]
    assert owing(fight.do("courage Ana result=pass | next")) == []
    assert owing(fight.do("end | due skip heroes | start")) == ["Ana"]


def test_a_larger_enemy_frightens_within_reach_or_at_the_first_blow():
    fight = Fight(f"{FIELD} | set Orc size=large")
    assert owing(fight) == []
    assert owing(fight.do("move Orc")) == ["Ana"]
    assert owing(fight.do("due skip | attack Orc result=fail")) == []
    miniatures = Fight(f"option table=physical | {FIELD} | set Orc size=large | place Ana 66,40")
    assert owing(miniatures) == []
    assert owing(miniatures.do("attack Orc result=fail")) == ["Ana"]


@pytest.mark.parametrize(
    "line", ["cast 1 at=orc1 fear", "test Ana intimidar vs orc1 morale result=pass", "courage orc1 spell owe"]
)
def test_the_narrator_calls_for_the_other_immediate_tests(line):
    assert owing(Fight(f"{SKIRMISH} | {line}")) == ["Orc 1"]


def test_resisting_an_intimidation_spares_its_courage_test():
    fight = Fight(f"{SKIRMISH} | test Ana intimidar vs orc1 morale result=pass")
    assert owing(fight.do("resist orc1 result=pass")) == []


def test_resisting_one_intimidation_leaves_the_test_for_another():
    threat = "test Ana intimidar vs orc1 result=pass"
    fight = Fight(f"{SKIRMISH} | {threat} morale | {threat} morale")
    assert owing(fight.do("resist orc1 result=pass")) == ["Orc 1"]
    assert owing(fight.do(f"{threat} | resist orc1 result=pass")) == ["Orc 1"]


def test_causes_that_wait_for_the_end_share_one_roll():
    fight = Fight(
        f"{SKIRMISH} | damage Ana,orc1 1 | damage Ana 1 | set Ana fatigue=1 | courage Ana trauma owe"
    )
    assert (owing(fight), owing(fight, now=False)) == ([], ["Ana"])
    assert "(Atordoado, Ferido, Estafado, Trauma Intenso)" in fight.do("end | courage Ana").log()


def test_a_critical_calls_for_courage_at_eight():
    blow = f"{SKIRMISH} | set orc1 forca=9 | attack Ana by=orc1 dice=6,6,2,6,6"
    assert "a critical of 8+" in Fight(f"{blow},4,4 | due").log()
    assert "a critical of 8+" not in Fight(f"{blow},4,3 | due").log()


def test_only_a_rising_level_triggers():
    assert Fight("add Ana side=heroes wounds=2 fatigue=2 | heal Ana 1 | set Ana fatigue=1").due == []


def test_the_option_makes_them_all_immediate():
    assert owing(Fight(f"option courage_timing=at-once | {SKIRMISH} | damage Ana,orc1 1")) == ["Ana", "Orc 1"]


@pytest.mark.parametrize(
    ("face", "effect"), [(1, "fleeing"), (2, "fleeing"), (3, "hiding"), (4, "hiding"), (5, "frozen")]
)
def test_a_foe_rolls_for_cowardice(face, effect):
    assert Fight(f"{SKIRMISH} | courage orc1 dice=1,1,{face}")["Orc 1"]["effects"] == [effect]


def test_the_frozen_lose_a_turn_for_each_round():
    fight = Fight(f"{FIELD} | courage Orc dice=1,1,6,1 | next | next")
    assert (fight.view["round"], fight.active) == (3, "Ana")
    assert fight.do("next").active == "Orc"


def test_a_group_tests_once_with_its_best_fibra_and_routs_together():
    fight = Fight(f"{PAIR} | add 3 Orc group | set orc2 fibra=8 | start | courage orc1 dice=1,2,1")
    assert [(roll["who"], roll["needed"]) for roll in fight.rolls] == [("Orc 2", 4)]
    assert all(fight[f"Orc {number}"]["effects"] == ["fleeing"] for number in (1, 2, 3))


def test_flight_is_a_free_full_move_away_and_the_cause_is_not_faced_again():
    fight = Fight(f"{FIELD} | weapon Ana Arco | courage Ana result=fail")
    assert (fight["Ana"]["at"], fight["Ana"]["actions_used"]) == ([45, 40], 0)
    assert "too afraid" in fight.refused("attack Orc")
    assert fight.do("next | next").runner.view().latest[-1].offer == "flee by=Ana"
    assert fight.do("flee")["Ana"]["at"] == [30, 40]


def test_running_off_the_table_leaves_the_fight():
    assert Fight(f"{FIELD} | place Ana 5,40 | courage Ana result=fail")["Ana"]["why_out"] == "fled"


def test_a_hiding_place_is_out_of_the_causes_sight():
    fight = Fight(
        f"{FIELD} | weapon Orc Arco | terrain wall 55,42 56,52 | courage Ana result=fail choose=hide"
    )
    assert "cannot see" in fight.refused("attack Ana by=Orc")


def test_a_dead_end_leaves_one_cornered():
    walls = "terrain wall 50,36 75,37 | terrain wall 50,43 75,44 | terrain wall 50,36 51,44"
    fight = Fight(f"{FIELD} | {walls} | courage Ana result=fail")
    assert "no way out" in fight.log()
    assert fight["Ana"]["effects"] == ["fleeing", "cornered"]
    assert fight.do("terrain floor 40,30 60,50 | flee")["Ana"]["effects"] == ["fleeing"]


def test_a_player_sees_where_each_choice_leads():
    viewer = see_table(f"{FIELD} | place Ana 5,40 | terrain wall 4,42 8,48").press("c f")
    assert "flee: off the table" in viewer.text
    assert "hide: to 3,43" in viewer.text


def test_by_the_option_a_flight_waits_for_the_narrators_word():
    viewer = see_table(f"option flight=ask | {FIELD}").type("courage Orc dice=1,1,1")
    assert "Orc would run to 85,40" in viewer.text
    orc = viewer.press("n").fight["Orc"]
    assert (orc["at"], orc["effects"]) == ([70, 40], ["fleeing"])


def test_a_rally_ends_cowardice_and_passes_over_the_dead():
    fight = Fight(
        f"{PAIR} | add 3 Orc group | start | courage orc1 dice=1,1,1 | flee by=orc1 | damage orc2 5"
    )
    orcs = [fight.do("rally orc*")["Orc 1"], fight["Orc 3"]]
    assert [(orc["out"], orc["effects"]) for orc in orcs] == [(False, []), (False, [])]
    assert "cannot come back" in fight.refused("rally orc2")


def test_running_from_melee_offers_an_attack_of_opportunity():
    fight = Fight(f"{FIELD} | place Ana 67,40 | courage Ana result=fail opportunity=yes dice=1,1")
    assert [roll["who"] for roll in fight.rolls] == ["Ana", "Orc"]


def test_real_miniatures_are_never_moved():
    assert Fight(f"option table=physical | {FIELD} | courage Ana result=fail")["Ana"]["at"] == [60, 40]


def test_fear_after_one_fight_does_not_reach_into_the_next():
    assert Fight(f"{FIELD} | end | courage Ana result=fail choose=freeze | start")["Ana"]["effects"] == []


@pytest.mark.parametrize(
    ("history", "needed"),
    [
        ("damage Bia 5 | wait 59min", 8),
        ("damage Bia 5 | wait 1h", 5),
        ("wait 7d | damage Bia 5", 8),
        ("damage Bia 4 | wait 7d", 8),
        ("damage Bia 4 | wait 7d | damage Bia 1 | wait 59min", 8),
        ("damage Bia 5 | wait 1h | set Bia wounds=4", 8),
        ("damage Bia 5 | wait 30min | encounter | wait 30min", 5),
        ("wait 7d | add Caio side=heroes wounds=5", 8),
        ("add Caio side=heroes wounds=5 | wait 7d", 5),
    ],
)
def test_the_dead_weigh_for_an_hour_and_the_unconscious_always(history, needed):
    assert Fight(f"{PAIR} | {history} | courage Ana spell dice=6,6").roll["needed"] == needed


def test_larger_enemies_of_any_number_of_kinds_call_for_one_test_a_fight():
    giants = "add Ogro size=large init=2 | add Troll size=huge init=1"
    fight = Fight(f"{PAIR} | {giants} | start | attack Ogro result=miss")
    assert owing(fight) == ["Ana"]
    assert owing(fight.do("due skip Ana | attack Troll result=miss")) == []
    assert owing(fight.do("attack Ogro by=Bia result=miss")) == ["Bia"]


@pytest.mark.parametrize("closing", ["end", "encounter"])
@pytest.mark.parametrize(("choose", "effect"), [("", "fleeing"), ("choose=freeze", "frozen")])
def test_a_failure_after_the_fight_is_worded_as_being_shaken(closing, choose, effect):
    fight = Fight(f"{SKIRMISH} | damage Ana 1 | {closing} | courage Ana result=fail {choose}")
    assert "Ana is shaken" in fight.log() and fight["Ana"]["effects"] == [effect]
    assert fight.do("start")["Ana"]["effects"] == []
    assert "Ana: shaken ends" in fight.do("undo | wait 2min").log()
