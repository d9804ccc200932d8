import pytest

from tests.viewers import at_demo, at_table, see_table

SKIRMISH = "option real_dice=none | add Ana side=heroes init=12 | add Bia side=heroes init=11"
FIGHT = f"{SKIRMISH} | add 3 Orc group init=8 | start"


def test_the_cowardice_screen_goes_through_those_who_owe_and_lights_the_result():
    viewer = see_table(f"{FIGHT} | add Vulto terror=yes init=1").press("c")
    assert "[x] Terror" in viewer.text and "Ana: needs 5+" in viewer.text
    assert "Bia: needs 5+" in viewer.press("p").text
    viewer.press("f 2")
    assert (viewer.fight.due, viewer.fight["Bia"]["effects"]) == ([], ["hiding"])
    assert "runs and hides ◀" in viewer.text


def test_its_switches_change_the_number_needed_and_the_roll():
    viewer = see_table(FIGHT).press("c tab tab end space")
    assert "needs 7+" in viewer.text
    assert viewer.press("p").fight.roll["needed"] == 7


def test_it_lists_a_cause_for_later():
    assert at_table(FIGHT).press("c tab end space l").fight.due == [("Ana", "courage")]


def names_on(viewer):
    return [row.cells[0].words for row in viewer.controller.gesture.page.sections[0].rows]


def test_one_who_owes_a_later_test_is_listed_once_and_can_still_face_a_new_fright():
    viewer = at_table(f"{FIGHT} | damage Ana 1").press("c")
    assert names_on(viewer) == ["Ana", "Bia", "Orc ×3"]
    viewer.press("home tab down space p")
    assert "Ana tests courage (Terror)" in viewer.fight.log()
    assert viewer.fight.due == [("Ana", "courage")]


def test_routed_foes_look_it_and_do_not_rest_until_they_are_rallied():
    viewer = see_table(f"{FIGHT} | courage orc1 total=2 choose=hide | end")
    assert "routed" in viewer.text
    assert names_on(viewer.press("f")) == ["Ana", "Bia"]
    assert "routed" not in viewer.press("escape").type("rally orc*").text


def test_the_fatigue_screen_sets_a_level_rests_and_rolls():
    viewer = see_table(FIGHT).press("f down + +")
    assert "▶ Cansado" in viewer.text
    assert viewer.press("r p").fight.sheet("Bia")["fatigue"] == 1
    assert viewer.press("F").fight.sheet("Bia")["fatigue"] == 2


def test_the_test_screen_shows_each_chance_and_warns_at_ten():
    viewer = see_table(FIGHT).press("t down tab tab down down down")
    assert "Ana 9+ 28% · Bia 9+ 28%" in viewer.text and "keep rare" not in viewer.text
    assert "keep rare" in viewer.press("tab space").text
    assert [roll["needed"] for roll in viewer.press("enter").fight.rolls] == [10, 10]


def test_the_rules_and_the_degree_charts_can_be_searched():
    assert "House: 8 hours" in see_table().press("J restore").text
    text = see_table().type("screen degrees").press("bench").text
    assert "The bench blows up" in text and "General" not in text


@pytest.mark.parametrize("key", "cft")
def test_a_screen_opens_with_nobody_there(key):
    assert "Nobody is here yet." in see_table().press(key).text


def test_a_heros_attack_is_three_keys_or_with_real_dice_at_most_seven():
    viewer = at_table(f"{SKIRMISH} | set Ana agilidade=12 forca=12 corte=red | add Orc init=1 | start")
    assert viewer.press("a o enter").fight.sheet("Orc")["wounds"] > 0
    viewer = at_table("add Ana side=heroes init=9 luta=red | add Orc init=1 | start")
    assert viewer.press("a o 14 enter 2").fight.sheet("Orc")["wounds"] == 2
    assert viewer.keys == 6


def test_a_round_of_seventeen_combatants_fits_in_thirty_keys():
    cast = (
        "add 4 Pc side=heroes init=20 | add 12 Orc group init=9 agilidade=12 | add Troll init=1 agilidade=12"
    )
    viewer = at_table(f"option table=physical | {cast} | start | due skip all")
    orcs = [viewer.fight[f"Orc {number}"]["label"] for number in range(1, 5)]
    viewer.fight.do("set orc* agilidade=7 forca=0")
    for orc in orcs:
        viewer.press(f"a {orc} 10 n")
    all_heroes = "3"
    for targets in (all_heroes, viewer.fight["Pc 1"]["label"]):
        viewer.press(f"a {targets}")
        while viewer.controller.runner.pending:
            viewer.press("space" if "accept all" in viewer.footer else "enter")
        viewer.press("n")
    log = viewer.fight.log(last=0)
    assert (log.count(" attacks Orc"), log.count(" attacks Pc"), viewer.fight.view["round"]) == (4, 13, 2)
    assert viewer.keys <= 30


def test_the_demo_opens_in_stealth_with_every_sentinel_in_the_archers_sight():
    fight = at_demo().fight
    assert (fight.view["phase"], fight.view["order"]) == ("stealth", ["Guerreiro", "Mago", "Clériga"])
    assert len(fight.do("attack sentinela* result=fail").rolls) == 4


def test_in_the_demo_the_last_sentinel_breaks_at_the_press_of_a_key():
    viewer = at_demo().press("Y").type("damage sentinela1-3 5")
    assert viewer.fight.due == [("Sentinela 4", "courage")]
    assert "loses heart" in viewer.press("space").fight.log()


def test_the_test_screen_aims_an_intimidation_at_morale():
    viewer = at_table(f"{FIGHT} | set Ana intimidar=green porte=12")
    viewer.press("t tab down down down down down tab end m")
    assert viewer.fight.due == [("Orc 1", "courage")]


def test_with_nothing_due_the_cowardice_screen_opens_on_the_foes_who_have_suffered():
    assert "Orc 1: needs 8+" in see_table(f"{FIGHT} | damage orc3 5").press("c").text
