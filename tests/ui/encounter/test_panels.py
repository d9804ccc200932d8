import pytest

from tests.viewers import at_demo, at_table, see_demo, see_table
from ultenor_tui.systems import BUILT_IN

FIGHT = "add Ana side=heroes init=12 | add Bia side=heroes init=10 | add Orc init=8 fearless=yes | start"
BOTH_OWE = FIGHT + " | act | act | act | next | act | act | act | next | next"


def test_owed_tests_are_settled_in_any_order():
    viewer = at_table(BOTH_OWE).press("w down f")
    assert viewer.fight.sheet("Bia")["fatigue"] == 1
    viewer.press("up 12 enter")
    assert viewer.fight.roll == viewer.fight.roll | {"who": "Ana", "total": 12}


def test_a_whole_side_is_waived_at_once():
    assert at_table(BOTH_OWE).press("w end x").fight.due == []


def test_space_rolls_the_first_owed_test():
    assert at_table(BOTH_OWE).press("space 2 enter").fight.sheet("Ana")["fatigue"] == 1


def test_tests_for_after_the_fight_stay_folded_until_then():
    viewer = see_table(FIGHT + " | damage heroes 1")
    assert "2 tests after the fight" in viewer.text
    assert viewer.press("space").fight.view["step"] == 5
    assert "after the fight" not in viewer.press("escape E").text.partition("─ Log")[0]


def test_the_sheet_changes_any_value_in_place():
    viewer = at_table(FIGHT).press("s b down down down down down down 1 enter down 8 enter")
    assert viewer.fight["Bia"]["actions_used"] == 1
    assert viewer.fight.sheet("Bia")["forca"] == 8


def test_the_sheet_shows_the_weapons_on_a_small_screen_and_goes_on_to_the_next():
    viewer = see_demo().press("s g")
    assert "+ a weapon" in viewer.text
    assert "Funda" in viewer.press("n").text
    assert len(viewer.controller.gestures) == 1


@pytest.mark.parametrize("system", BUILT_IN)
@pytest.mark.parametrize("language", ["en", "pt-BR", "fr"])
def test_no_label_of_a_sheet_breaks_inside_a_word(system, language):
    viewer = see_demo(system, language=language, size=(80, 70)).press("s enter")
    seen = set(viewer.text.split())
    game, voice = viewer.controller.runner.game, viewer.controller.voice
    words = {word for field in game.sheet_fields(viewer.fight.state) for word in voice(field.label).split()}
    assert words - seen == set()


def test_left_and_right_go_from_column_to_column():
    viewer = at_table(FIGHT).press("s a right right")
    assert "1 green" in viewer.footer
    assert "Luta Corporal green" in viewer.press("1").fight.log()
    assert "Wounds › 0" in viewer.press("left left enter").footer


def test_a_key_is_hinted_once():
    assert at_demo("cof").press("c tab").footer.count("space") == 1


def test_a_step_without_a_target_is_not_offered_another():
    footer = at_table(FIGHT + " | act").press("l").footer
    assert "take back" in footer
    assert "another target" not in footer


def test_an_option_changes_on_enter():
    viewer = see_table(FIGHT).press("o down enter")
    assert viewer.fight.view["options"]["table"] == "physical"
    assert "Table 120" not in viewer.press("escape").text


def test_a_line_of_the_log_is_taken_back_or_given_another_target():
    viewer = see_table(FIGHT + " | damage Ana 2 | next | damage Orc 1").press("l up up t b")
    assert [viewer.fight.sheet(name)["wounds"] for name in ("Ana", "Bia", "Orc")] == [0, 2, 1]
    assert "(taken back)" in viewer.press("l up up r pageup").text
    assert viewer.fight.sheet("Orc")["wounds"] == 0
    assert viewer.fight.active == "Bia"


def test_a_group_is_one_row_until_it_is_unfolded():
    viewer = see_table("add 12 Orc group | out orc1 fled | start")
    assert "11/12 Orc" in viewer.text
    assert "Orc 3" in viewer.press("Q").text.partition("─ Log")[0]


@pytest.mark.parametrize(("system", "language"), list(zip(BUILT_IN, ["pt-BR", "fr", "en"], strict=True)))
def test_every_key_works_at_any_size_and_the_four_panes_stay(system, language):
    viewer = see_demo(system, language=language)
    keys = [key for key in viewer.controller.keymap.by_key if key not in "qMBIE"]
    for first, size in enumerate([(80, 24), (200, 60), (41, 13)]):
        viewer.resize(*size)
        for key in keys[first::3]:
            viewer.send([key])
            viewer.press("down tab").press("escape escape")
            while len(viewer.host.controllers) > 1:
                viewer.do(viewer.host.close)
    assert viewer.resize(80, 24).press("escape escape").text.count("─ ") >= 5


def test_the_settings_name_actions_in_the_viewers_language():
    keys = at_table(language="pt-BR").press("K").controller.gesture.page.sections[-1]
    names = [row.cells[1] for row in keys.rows]
    assert "atacar" in names and not {"attack", "screen-fatigue"} & set(map(str, names))


def test_on_a_sheet_one_is_yes_and_zero_is_no():
    viewer = at_table(FIGHT).press("s a" + " tab" * 7 + " down")
    assert "0 no  1 yes" in viewer.footer
    assert viewer.press("1").fight.sheet("Ana")["terror"] is True
    assert viewer.press("0").fight.sheet("Ana")["terror"] is False
