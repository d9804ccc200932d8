"""Keys that keep their meaning from screen to screen."""

import pytest

from tests.viewers import at_demo, at_table
from ultenor_tui.systems import BUILT_IN

FIGHT = "add Ana side=heroes init=12 | add Bia side=heroes init=10 | add Orc init=8 | start"


@pytest.mark.parametrize("system", BUILT_IN)
def test_u_undoes_on_every_panel_that_takes_no_text(system):
    viewer = at_demo(system)
    keys = [panel.key for panel in viewer.controller.panels() if panel.key and not panel.searchable]
    for opening in [*keys, "l", "s enter", "s enter right"]:
        active = viewer.fight.active
        viewer.fight.do("next")
        assert viewer.press(f"{opening} u").fight.active == active, opening
        assert viewer.controller.gestures, opening
        viewer.press("escape")


@pytest.mark.parametrize("opening", ["d", "m", "j", "v"])
def test_u_undoes_from_a_picker_a_cursor_a_menu_and_the_replay(opening):
    viewer = at_table(FIGHT + " | place Bia 5,5").press(f"n {opening} u")
    assert (viewer.fight.active, viewer.controller.gestures) == ("Ana", [])


def test_u_at_a_question_takes_back_only_the_command_that_asks():
    viewer = at_table(FIGHT).press("n a o u")
    assert (viewer.fight.active, viewer.controller.runner.pending) == ("Bia", [])
    assert viewer.press("u").fight.active == "Ana"


def test_u_is_still_a_letter_where_it_is_a_label_or_text():
    viewer = at_table(FIGHT + " | add Urso init=1").press("d u 1 enter")
    assert viewer.fight.sheet("Urso")["wounds"] == 1
    assert viewer.press(": u").controller.typing.text == "u"


def test_capital_a_opens_the_cursor_and_advances_however_short_the_way():
    viewer = at_table(FIGHT + " | place Ana 10,10").press("A 2 right enter")
    assert (viewer.fight["Ana"]["at"], viewer.fight["Ana"]["actions_used"]) == ([12, 10], 2)


def test_one_enter_too_many_opens_nothing():
    viewer = at_table(FIGHT).press("a o 2 enter enter n")
    assert viewer.fight.active == "Bia"


@pytest.mark.parametrize("before", ["", "a o 2 enter enter", "enter act enter", "w w", "d escape"])
def test_an_enter_that_is_meant_opens_the_command_line(before):
    assert at_table(FIGHT).press(f"{before} enter ne").controller.typing.text == "ne"


def test_only_a_key_of_its_own_ends_the_guide_for_good():
    viewer = at_demo(guided=True).press("escape escape escape enter escape")
    assert viewer.controller.guide
    assert not viewer.press("escape y").controller.guide
    assert viewer.viewer.settings.guide
    assert not at_demo(guided=True).press("escape x").viewer.settings.guide


def test_digits_on_the_fatigue_screen_are_a_total_and_never_a_level():
    viewer = at_table(FIGHT).press("f 3")
    assert "Total of Ana › 3" in viewer.footer
    assert viewer.press("escape 12 enter").fight.roll["total"] == 12
    assert viewer.fight.sheet("Ana")["fatigue"] == 0


def test_digits_on_the_cowardice_screen_are_a_total_too():
    assert at_table(FIGHT).press("c 11 enter").fight.roll["total"] == 11


@pytest.mark.parametrize("system", BUILT_IN)
def test_a_forgotten_action_out_of_turn_takes_at_most_four_keys(system):
    viewer = at_table(FIGHT, system).press("b o x")
    assert (viewer.fight["Orc"]["actions_used"], viewer.fight.active) == (1, "Ana")
    assert viewer.keys <= 4
    assert viewer.press("x").fight["Ana"]["actions_used"] == 1


@pytest.mark.parametrize("system", BUILT_IN)
def test_a_forgotten_attack_out_of_turn_takes_four_keys(system):
    viewer = at_table(FIGHT + " | option real_dice=none", system).press("b o a b")
    assert viewer.keys == 4
    while viewer.controller.gestures:
        viewer.press("enter")
    assert viewer.fight.log().startswith("Orc att")
    assert viewer.controller.acting == []


def test_n_after_a_total_takes_what_is_proposed_and_passes_the_turn():
    slow = at_table(FIGHT + " | set Ana agilidade=5 forca=8").press("a o 12")
    assert "accept, next turn" in slow.footer
    while slow.controller.gestures:
        slow.press("enter")
    quick = at_table(FIGHT + " | set Ana agilidade=5 forca=8").press("a o 12 n")
    assert quick.fight.sheet("Orc")["wounds"] == slow.fight.sheet("Orc")["wounds"] > 0
    assert quick.fight.active == "Bia"


def test_n_after_a_total_that_cannot_be_passes_no_turn():
    viewer = at_table(FIGHT).press("a o 1 n")
    assert (viewer.fight.active, len(viewer.controller.runner.pending)) == ("Ana", 1)


def test_n_never_confirms_the_death_of_a_hero():
    viewer = at_table(FIGHT + " | option real_dice=all | set Bia wounds=3 react=none | set Ana forca=30")
    viewer.press("a b 12 n")
    while viewer.controller.typing:
        viewer.press("enter")
    assert "Enter will not confirm" in viewer.press("n space").footer
    assert (viewer.fight.sheet("Bia")["wounds"], viewer.fight.active) == (3, "Ana")
