from tests.core.table.reference import cells_of, every_point
from tests.fights import Fight
from tests.viewers import see_table
from ultenor_tui.core.table.bases import Base
from ultenor_tui.core.table.paths import find_route
from ultenor_tui.runner.seats import Seat

ANA = "add Ana side=heroes init=12 mobility=15 at=10,10"


def moving(*lines, **how):
    return see_table(" | ".join((ANA, *lines, "start")), **how).type("zoom 2").press("m")


def last_line(viewer):
    return viewer.controller.runner.save.timeline.steps[-1].line


def shades(viewer):
    return {
        shade.ink: cells_of(shade.spans)
        for shade in viewer.controller.gestures[-1].overlay(viewer.controller.view).shades
    }


def test_the_length_follows_the_cursor_and_enter_goes():
    viewer = moving().press("3 right right right down down down down")
    assert "15 cm · move, up to 15 cm" in viewer.footer
    assert "*" in viewer.text
    assert viewer.press("enter").fight["Ana"]["at"] == [19, 22]


def test_the_shortest_stride_that_is_long_enough_is_taken():
    viewer = moving().press("shift+right shift+right")
    assert "20 cm · advance, up to 30 cm" in viewer.footer
    assert last_line(viewer.press("enter")) == "advance 30,10"


def test_an_extra_move_is_shorter():
    assert "move 10 cm" in moving().press("escape").type("act").type("act").press("m").footer


def test_the_shading_fills_in_to_exactly_what_the_command_allows():
    viewer = moving("resize 32x24", "terrain wall 14,4 15,14").wait(60)
    table = viewer.fight.state.table
    assert shades(viewer)["reach"] == {
        at for at in every_point(table) if find_route(table, Base((10, 10), 3), at, [], 15)
    }
    assert shades(viewer)["reach"] < shades(viewer)["reach-far"]


def test_far_reach_is_shaded_after_the_first_frame():
    viewer = moving("set Ana mobility=25")
    assert (40, 10) in shades(viewer)["reach-far"]
    assert (60, 10) not in shades(viewer)["reach-far"]
    assert (60, 10) in shades(viewer.wait(60))["reach-far"]


def test_a_label_goes_to_base_contact_in_three_keys():
    assert moving("add Orc init=1 at=24,10").press("o enter").fight["Ana"]["at"] == [21, 10]


def test_touching_never_costs_a_longer_stride_than_reaching():
    assert last_line(moving("add Orc init=1 at=29,10").press("o enter")) == "move Orc"


def test_the_enemies_within_a_stride_stay_in_sight_and_so_does_the_mover():
    viewer = moving("place Ana 40,50", "add Orc init=1 at=40,34")
    assert "(o)" in viewer.text
    assert "(A)" in viewer.press("o").text


def test_a_cursor_that_leaves_the_pane_turns_a_page():
    viewer = moving()
    tops = [viewer.press("down").controller.board.table.camera.top for _key in range(30)]
    assert len(set(tops)) <= 5


def test_the_status_line_tells_how_the_mover_would_stand():
    assert "Orc · 1 cm · in reach" in moving("add Orc init=1 at=24,10").press("shift+right").text


def test_end_draws_back_to_each_stride_in_turn():
    viewer = moving("add Orc init=1 at=100,10").press("o")
    assert "no way within 30 cm" in viewer.footer
    assert "30 cm · advance" in viewer.press("end").footer
    assert last_line(viewer.press("end enter")) == "move 25,10"


def test_waypoints_are_added_and_taken_back():
    viewer = moving().press("right right space down space backspace down down")
    assert "10 cm" in viewer.footer
    assert last_line(viewer.press("enter")) == "move 14,10 14,16"


def test_leaving_reach_is_flagged_before_it_is_confirmed():
    viewer = moving("add Orc init=1 at=13,10")
    assert "leaves the reach of Orc" in viewer.press("left left").footer
    assert "leaves" not in viewer.press("home 1 up").footer


def test_a_refused_move_can_be_forced():
    viewer = moving("terrain wall 14,0 14,89").press("shift+right")
    assert "no way" in viewer.footer
    assert viewer.press("enter F").fight["Ana"]["at"] == [20, 10]


def test_a_stray_enter_spends_nothing():
    viewer = moving().press("enter")
    assert ("there already" in viewer.footer, viewer.fight["Ana"]["actions_used"]) == (True, 0)


def test_a_group_moves_together_or_one_alone():
    viewer = moving("add 2 Orc group init=20 at=40,40")
    assert last_line(viewer.press("down down enter")) == 'move 40,44 by="Orc 1","Orc 2"'
    assert last_line(viewer.press("m C 1 right enter")).endswith('by="Orc 2"')


def test_with_real_miniatures_one_key_moves():
    assert moving("option table=physical").fight.log() == "Ana moves"


def test_a_players_path_and_shading_ignore_the_hidden():
    def seen(*lines):
        return moving(*lines, seat=Seat("bia", "player", ("Ana",))).press("shift+right").wait(30).text

    assert seen("add Orc hidden init=1 at=15,10") == seen()


def test_the_mode_outlives_changes_made_by_others():
    viewer = moving("add Orc init=1 at=24,10").press("o")
    others = Fight(runner=viewer.controller.runner)
    others.do("remove Orc | place Ana 20,10")
    assert "4 cm" in viewer.footer
    others.do("place Ana")
    assert not viewer.press("right").controller.gestures


def test_everyone_comes_back_into_sight_after_a_move_is_given_up():
    viewer = moving("place Ana 40,50", "add Orc init=1 at=40,34").press("down " * 6)
    assert "(o)" not in viewer.text
    assert "(o)" in viewer.press("escape").text
