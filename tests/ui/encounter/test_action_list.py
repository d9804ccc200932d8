import pytest

from tests.viewers import at_table
from ultenor_tui.runner.seats import Seat
from ultenor_tui.systems import BUILT_IN
from ultenor_tui.ui.text.lines import plain

PAIR = "add Ana side=heroes init=9 | add Orc init=5"


def listed(viewer):
    """Each row's key and words, by section."""
    return {
        block.title: [tuple(plain(cell).strip() for cell in row.cells[:2]) for row in block.rows]
        for block in viewer.controller.gesture.cursor.blocks
    }


@pytest.mark.parametrize("system", BUILT_IN)
def test_every_action_is_listed_once(system):
    viewer = at_table(system=system).press(".")
    names = [row.buttons[0].line for part in viewer.controller.gesture.page.sections for row in part.rows]
    assert sorted([*names, "more", "screen"]) == sorted(
        each.name for each in viewer.controller.keymap.bindings
    )


def test_actions_are_grouped_and_show_their_keys_as_rebound():
    sections = listed(at_table(PAIR).type("bind end f5").press("f2"))
    assert ("n", "End this turn") in sections["On a turn"]
    assert ("F5", "End the fight") in sections["The fight"]
    assert ("f", "Fatigue") in sections["Contos de Ultenor"]


def test_typing_narrows_the_list_and_enter_does_it():
    viewer = at_table(PAIR).press(". 'only the heroes'")
    assert list(listed(viewer)) == ["Contos de Ultenor"]
    assert viewer.press("enter").fight.view["phase"] == "stealth"


def test_an_actions_own_word_comes_before_a_mention_of_it():
    assert at_table(PAIR + " | start").press(". e n d enter").fight.view["phase"] == "ended"


def test_an_action_asks_for_what_it_needs_as_its_key_would():
    assert list(at_table(PAIR).press(". remove enter o enter").fight.view["combatants"]) == ["Ana"]


def test_a_player_is_offered_only_what_players_may_do():
    sections = listed(at_table(PAIR, seat=Seat("Rui", "player", ("Ana",))).press("."))
    keys = {key for rows in sections.values() for key, _words in rows}
    assert ("a" in keys, "X" in keys) == (True, False)
