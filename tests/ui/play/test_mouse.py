"""The mouse on the encounter screen. It does only what keys can do too."""

from textual import events

from tests.viewers import see_table
from ultenor_tui.runner.seats import Seat
from ultenor_tui.ui.table.margins import GUTTER
from ultenor_tui.ui.widgets.table import TablePane

FIGHT = """
    resize 50x36 | add Ana side=heroes at=10,10 init=12 | add Bia side=heroes at=10,22 init=10
    add Orc at=25,10 init=8 | add Ogre at=40,22 init=6 | add Spy hidden at=31,31 init=1 | start
"""


def cell(viewer, point):
    """Where on the screen that place on the table is."""
    left, top = viewer.app.screen.query_one(TablePane).content_region.offset
    x, y = viewer.controller.board.table.camera.spot(point)
    return left + GUTTER + x, top + 1 + y


def token(viewer, name):
    return cell(viewer, viewer.fight.who(name).at)


def as_bia(script=FIGHT):
    return see_table(script, seat=Seat("Rui", "player", ("Bia",)), is_local=False)


def test_a_click_shows_a_combatant_and_a_double_click_opens_its_sheet():
    viewer = see_table(FIGHT)
    assert "─ Ogre ─" in viewer.click("c Ogre").text
    assert "─ Bia ─" in viewer.click(token(viewer, "Bia")).text
    assert viewer.controller.gestures == []
    viewer.click("o Orc", times=2)
    assert viewer.press("1 enter").fight.sheet("Orc")["wounds"] == 1


def test_a_target_is_picked_in_the_queue_on_the_table_or_among_the_choices():
    viewer = see_table(FIGHT)
    viewer.press("d").click("c Ogre").press("1 enter")
    viewer.press("d").click(token(viewer, "Bia")).press("2 enter")
    x, y = viewer.press("d").find("o Orc", last=True)
    assert y > 20
    viewer.click((x, y)).press("3 enter")
    assert [viewer.fight.sheet(name)["wounds"] for name in ("Ogre", "Bia", "Orc")] == [1, 2, 3]


def test_one_click_aims_a_move_and_a_second_makes_it():
    viewer = see_table(FIGHT).press("m")
    assert viewer.click(cell(viewer, (3, 3))).fight["Ana"]["at"] == [10, 10]
    assert viewer.click(cell(viewer, (3, 3))).fight["Ana"]["at"] == [3, 3]
    assert viewer.fight["Ana"]["actions_used"] == 1


def test_clicks_write_names_and_places_into_the_command_line():
    viewer = see_table(FIGHT).press(": place space").click("c Ogre")
    viewer.click(cell(viewer, (24, 3))).press("enter")
    assert viewer.fight["Ogre"]["at"] == [24, 3]


def test_a_line_of_the_log_is_opened_where_it_can_be_taken_back():
    viewer = see_table(FIGHT + "damage Orc 1 | damage Ogre 2").click("Orc takes").press("r")
    assert [viewer.fight.sheet(name)["wounds"] for name in ("Orc", "Ogre")] == [0, 2]


def test_a_hint_is_its_key():
    viewer = see_table(FIGHT)
    assert viewer.click("n next").fight.active == "Bia"
    assert viewer.click("undo").fight.active == "Ana"
    assert viewer.click("d damage").controller.gestures
    assert not viewer.click("Esc cancel").controller.gestures


def test_a_panels_row_is_lit_by_one_click_and_used_by_the_next():
    viewer = see_table(FIGHT).press("o")
    assert viewer.click("on screen").fight.view["options"]["table"] != "physical"
    assert viewer.click("on screen").fight.view["options"]["table"] == "physical"


def test_in_its_turn_a_dragged_token_moves_by_the_rules():
    viewer = see_table(FIGHT)
    viewer.drag(token(viewer, "Ana"), cell(viewer, (3, 3)))
    assert (viewer.fight["Ana"]["at"], viewer.fight["Ana"]["actions_used"]) == ([3, 3], 1)
    viewer.drag(token(viewer, "Ana"), cell(viewer, (46, 34)))
    assert viewer.fight["Ana"]["at"] == [3, 3]
    assert viewer.controller.notice
    assert viewer.press("escape u").fight["Ana"]["at"] == [10, 10]


def test_out_of_its_turn_the_narrator_puts_a_token_anywhere_for_free():
    viewer = see_table(FIGHT)
    viewer.drag(token(viewer, "Ogre"), cell(viewer, (0, 33)))
    assert (viewer.fight["Ogre"]["at"], viewer.fight["Ogre"]["actions_used"]) == ([0, 33], 0)
    assert viewer.controller.gestures == []


def test_a_token_that_is_dropped_where_it_stood_has_not_moved():
    viewer = see_table(FIGHT)
    step, start = viewer.fight.state.step, token(viewer, "Ana")
    viewer.mouse(events.MouseDown, start).mouse(events.MouseMove, cell(viewer, (3, 3)))
    assert "cm" in viewer.footer
    viewer.mouse(events.MouseUp, start)
    assert (viewer.fight.state.step, viewer.controller.gestures) == (step, [])


def test_a_player_drags_only_their_own_and_only_in_its_turn():
    player = as_bia()
    fight = player.fight
    step = fight.state.step
    for name in ("Ana", "Bia", "Orc"):
        player.drag(token(player, name), cell(player, (12, 24)))
        assert (fight.state.step, "only your own" in player.footer) == (step, True)
    player.do(lambda: fight.do("next"))
    player.drag(token(player, "Bia"), cell(player, (12, 24)))
    assert fight["Bia"]["at"] == [12, 24]


def test_a_player_finds_nothing_where_a_hidden_foe_stands():
    player = as_bia()
    lair = token(player, "Spy")
    assert "Spy" not in player.click(lair, times=2).text
    assert "Spy" not in player.drag(lair, cell(player, (40, 4))).text
    assert (player.controller.board.focus, player.controller.notice) == (None, None)


def test_the_wheel_scrolls_whatever_it_is_over():
    horde = "resize 200x200 | add Ana side=heroes at=5,5 init=20 | add 26 Orc init=5 | start"
    viewer = see_table(horde + " | say Hold!" * 3)
    board, over_the_table = viewer.controller.board, (60, 8)

    assert "▼2 " in viewer.mouse(events.MouseScrollUp, (40, 19)).text
    assert "▼2 " not in viewer.mouse(events.MouseScrollDown, (40, 19)).text

    assert "Ana" in viewer.text.splitlines()[2]
    assert "Ana" not in viewer.mouse(events.MouseScrollDown, (10, 3)).text.splitlines()[2]

    scale = board.table.camera.scale
    for _notch in range(3):
        viewer.mouse(events.MouseScrollUp, over_the_table, ctrl=True)
    assert board.table.camera.scale < scale
    x, y = board.table.camera.spot((5, 5))
    viewer.mouse(events.MouseScrollDown, over_the_table)
    assert board.table.camera.spot((5, 5)) == (x, y - 2)
    viewer.mouse(events.MouseScrollDown, over_the_table, shift=True)
    assert board.table.camera.spot((5, 5))[0] < x
