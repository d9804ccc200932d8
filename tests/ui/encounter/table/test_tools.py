from tests.viewers import see_table
from ultenor_tui.runner.seats import Seat

SCENE = """
    add Ana side=heroes init=12 at=10,10 | add 3 Orc init=8
    place orc1 20,10 | place orc2 24,10 | place orc3 20,30 | start
"""


def at_scene(more=""):
    return see_table(SCENE + more).type("zoom 2")


def ground(viewer):
    return list(viewer.fight.state.table.rows)


def test_placing_offers_the_unplaced_first():
    viewer = at_scene("add Wolf init=1").press("p enter c right right")
    assert viewer.press("enter").fight["Wolf"]["at"] == [28, 10]
    assert viewer.press("p w delete").fight["Wolf"]["at"] is None


def test_the_ruler_measures_between_any_two_points():
    viewer = at_scene("terrain wall 0,20 30,20").press("j r b")
    assert "Ana → Orc 1 · 10 cm · 7 cm between bases · in sight" in viewer.footer
    assert "Orc 1 → 20,28 · 18 cm · no sight" in viewer.press("space d up").footer
    assert "1,1 → 4,5 · 5 cm" in viewer.press("escape").type("ruler 1,1 4,5").footer


def test_a_template_takes_everyone_inside_in_one_step():
    viewer = at_scene().press("j c b 5")
    assert "radius 5 cm · Orc 1 · Orc 2\n" in viewer.footer
    fight = viewer.press("enter e webbed enter").fight
    assert [fight[f"Orc {number}"]["effects"] for number in (1, 2, 3)] == [["webbed"], ["webbed"], []]


def test_cones_and_lines_come_from_the_actor_and_walls_shelter():
    viewer = at_scene("terrain wall 22,0 22,15").type("area cone 30").press("b")
    assert "cone › 30 cm · Orc 1\n" in viewer.footer
    assert "line › 25 cm · Orc 3\n" in viewer.press("tab d 25").footer
    assert "Nobody is inside" in viewer.press("3 enter").footer


def test_drawing_a_room_with_a_door_a_pool_and_a_label():
    viewer = see_table("resize 7x5").type("zoom 1").press("j d shift+up shift+left")
    viewer.press("enter 6 right space 4 down space 6 left space 4 up enter")
    viewer.press("d 2 right enter 1 right enter o a shift+tab 2 down enter l Pool enter")
    assert ground(viewer) == ["##//###", "#~~~~~#", "#~~~~~#", "#~~~~~#", "#######"]
    assert "Pool" in viewer.text
    assert ground(viewer.press("u u"))[1] == "#.....#"


def test_the_door_tool_finds_the_door_in_the_cell_when_zoomed_out():
    viewer = at_scene("terrain door 17,17 17,19").type("zoom 10").press("right down j o")
    assert viewer.fight.state.table.ground((17, 18)) == "/"


def test_players_get_only_the_tools_that_look():
    menu = see_table(SCENE, seat=Seat("bia", "player", ("Ana",))).press("j").footer
    assert ("ruler" in menu, "draw" in menu, "map" in menu) == (True, False, False)


def test_a_two_letter_label_can_be_jumped_to():
    viewer = see_table("add 30 Orc at=40,40").type("ruler")
    assert "→ Orc 28 " in viewer.press(viewer.fight["Orc 28"]["label"]).footer


def test_a_template_starts_on_the_nearest_enemy():
    assert "Orc 1" in at_scene().type("area line").footer
