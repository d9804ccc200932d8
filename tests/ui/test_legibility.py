"""What keeps a crowded or an empty screen readable."""

import pytest

from tests.viewers import see_demo, see_table
from ultenor_tui.core.text.words import Name, _
from ultenor_tui.systems import BUILT_IN
from ultenor_tui.ui.text.lines import clipped, inked, plain, wrapped
from ultenor_tui.ui.text.voice import Voice

HORDE = "add Ana side=heroes | add 12 Orc group"


def test_a_list_of_numbered_names_is_shortened():
    names = [Name(number, f"Orc {number}") for number in (1, 2, 3, 5, 7, 8)]
    assert Voice("en", False)(_("{who}", who=[Name(0, "Ana"), *names])) == "Ana, Orc 1–3, 5, 7, 8"
    assert Voice("en", False)(_("{who}", who=names[:2])) == "Orc 1, Orc 2"


@pytest.mark.parametrize(("language", "said"), [("en", "Each Orc (1–6, 9)"), ("fr", "Chaque Orc (1–6, 9)")])
def test_lines_that_are_alike_are_said_once(language, said):
    viewer = see_table(HORDE + " | effect orc1-6,orc9 wet", language=language)
    assert viewer.text.count(said) == 1
    assert viewer.press("l").text.count(said) == 2


def test_lines_that_differ_are_all_kept():
    text = see_table(HORDE + " | damage orc2 1 | damage orc1-3 1").text
    assert "Each" not in text
    assert all(f"Orc {number} takes" in text for number in (1, 2, 3))


def test_a_number_is_never_cut_in_two():
    assert plain(clipped([("PV 13, DEF 9", "")], 5)) == "PV …"


def test_french_punctuation_stays_with_its_word():
    lines = wrapped([("de leurs jets ? Oui : « non »", "")], 13)
    assert [plain(line).strip() for line in lines] == ["de leurs", "jets ? Oui :", "« non »"]


def test_what_is_lit_stays_readable_on_the_selected_row():
    assert inked([("a", "lit"), ("Ana", "heroes")], "selected") == [("a", "lit"), ("Ana", "heroes selected")]


@pytest.mark.parametrize("system", BUILT_IN)
def test_empty_panes_say_what_to_press(system):
    assert "? lists every key" in see_table(system=system).text
    for key in "ct":
        assert "Press Esc, then i" in see_table(system=system).press(key).text


def test_conditions_are_offered_in_the_viewers_language():
    viewer = see_demo(language="pt-BR").press("enter 'effect mago '")
    assert "veneno" in viewer.footer
    assert viewer.press("vene tab enter").fight.view["combatants"]["Mago"]["effects"] == ["poisoned"]


def test_a_step_that_takes_the_place_of_an_undone_one_is_folded_afresh():
    viewer = see_table(HORDE).type("effect orc1-6 wet").press("u").type("effect orc4-9 wet")
    assert "Each Orc (4–9)" in viewer.text


def test_a_panels_result_is_just_beneath_its_choices_in_a_tall_window():
    lines = see_demo(size=(160, 50)).press("c").text.splitlines()
    last_choice = max(y for y, line in enumerate(lines) if "[ ]" in line)
    assert "Guerreiro: needs" in lines[last_choice + 2]
