import pytest

from tests.viewers import see_table

DUEL = "add Ana side=heroes init=12 at=10,10 | add Orc init=8 at=24,10 | start"


def alone(script, zoom=2, **how):
    """With the table on the whole screen, so that the text is only its own."""
    return see_table(script, **how).press("g").type(f"zoom {zoom}")


def title(viewer):
    return viewer.text.splitlines()[1]


def status(viewer):
    return viewer.text.splitlines()[-3].strip()


def test_the_grid_has_rulers_ground_labels_and_tokens():
    viewer = alone(
        "resize 30x12 | terrain wall 0,0 29,0 | terrain door 10,0 12,0 | terrain secret 20,0 21,0"
        " | terrain water 26,8 29,11 | label 14,4 Altar | add Spy hidden at=4,4"
        " | add Ana side=heroes at=10,10 | add Orc at=20,10"
    )
    assert viewer.text.splitlines()[2:9] == [
        "    0         10        20",
        "  0 ##########+++#######$$########",
        "    . . . . . . . . . . . . . . .",
        "    . .{z}. . . . Altar . . . . .",
        "    . . . . . . . . . . . . . . .",
        "    . . . . . . . . . . . . . ~~~~",
        " 10 . . . . .(A). . . .(o). . ~~~~",
    ]


@pytest.mark.parametrize(("zoom", "base"), [(1, "(   o   )"), (2, "( o )"), (5, "(o)"), (10, "(o)")])
def test_a_large_base_looks_large_at_every_zoom(zoom, base):
    assert base in alone("add Ogre size=large at=20,10", zoom).text


def test_tokens_in_one_cell_stand_side_by_side_and_a_crowd_is_listed():
    assert "ab" in alone("add 2 Orc at=21,21", 10).text.splitlines()[5]
    viewer = alone("add 7 Orc | place orc* 22,22 | place orc1 21,21", 10)
    for number in range(1, 8):
        viewer.type(f"place orc{number} 2{number % 4},2{number}")
    assert "&" in viewer.text
    viewer.controller.board.table.point_at((20, 20))
    assert all(f"Orc {number}" in status(viewer) for number in range(1, 8))


def test_zoom_goes_by_rungs_and_fit_is_one_of_them():
    viewer = alone(DUEL, 1)
    scales = [title(viewer.press("Z")).split()[4] for _rung in range(5)]
    assert scales == ["2", "5", "6", "10", "10"]
    assert "· 6 cm" in title(viewer.type("zoom fit"))


def test_the_pane_follows_the_turn_and_points_to_those_beyond_it():
    viewer = alone("resize 300x200 | " + DUEL + " | place Orc 280,180")
    assert "(A)" in viewer.text.split("\n", 2)[2].rsplit("\n", 4)[0]
    assert "→o" in title(viewer)
    assert "←A" in title(viewer.press("n"))


def test_the_status_line_reads_the_nearest_enemy_and_then_the_cursor():
    viewer = alone(DUEL + " | terrain cover 20,9 21,11 | terrain wall 0,15 20,15")
    assert status(viewer) == "Orc · 11 cm · out of range · in cover"
    assert status(viewer.press("right right")) == "14,10 · 4 cm · in sight"
    assert status(viewer.press("3 down left down")) == "11,16 · 6.1 cm · no sight · step 3 cm"
    assert status(viewer.press("home shift+right")).startswith("20,10 cover")


def test_the_cursor_marks_a_target_only_while_it_is_being_chosen():
    viewer = see_table(DUEL + " | add Wolf init=1 at=10,24").press("a tab")
    assert ("[w]" in viewer.text, "Wolf · 11 cm" in viewer.text) == (True, True)
    assert "12,10 · 2 cm" in viewer.press("escape right").text


def test_a_long_name_gives_way_to_the_figures():
    viewer = see_table(DUEL + ' | set Orc name="Captain of the guard 2" | terrain cover 20,9 21,11')
    assert "Captai… 2 · 11 cm · out of range · in cover" in viewer.text


def test_the_cursor_stops_at_the_edge_and_survives_a_smaller_table():
    viewer = alone(DUEL).press("0 shift+right shift+right shift+right shift+down shift+down")
    assert status(viewer).startswith("119,89")
    assert status(viewer.type("resize 30x30")).startswith("29,29")


def test_metres_show_where_the_game_has_them():
    assert "5.5 m (11 cm)" in status(alone(DUEL, system="cof"))


def test_the_latest_step_leaves_a_trail():
    viewer = alone(DUEL).type("move 10,20")
    assert viewer.text.count("*") == 5
    assert "*" not in viewer.press("n").text


def test_a_flight_is_brought_into_sight():
    viewer = alone("resize 300x200 | " + DUEL + " | place Orc 200,150").type("move 200,160 by=Orc")
    assert ("←A" in title(viewer), viewer.text.count("*")) == (True, 5)


def test_the_preview_is_what_the_players_see():
    viewer = alone(
        DUEL + " | terrain wall 30,0 30,89 | terrain secret 30,8 30,12 | terrain water 40,4 44,8"
        " | label 14,4 Trap secret | add Spy hidden at=4,4 | add Wolf at=36,10 | option fog=on"
    )

    def secrets():
        grid = "\n".join(viewer.text.splitlines()[3:12])
        return [secret for secret in ("$", "~", "Trap", "z", "w") if secret in grid]

    assert len(secrets()) == 5
    viewer.press("P")
    assert secrets() == []


def test_the_legend_and_folding_away():
    viewer = see_table(DUEL)
    assert "secret door" in viewer.press("j k").text
    assert "Table" not in viewer.press("G").text
    assert "Table" in viewer.press("G").text


@pytest.mark.parametrize("size", [(40, 12), (80, 24), (200, 60)])
def test_every_mode_draws_at_any_size(size):
    viewer = see_table(DUEL + " | resize 25x11", size=size).type("legend")
    for keys in ("m", "p enter", "j r", "j v", "j d enter"):
        viewer.press(f"{keys} shift+right pageup shift+down pagedown pagedown tab")
        assert "›" in viewer.footer
        viewer.press("escape escape")
    assert not viewer.controller.gestures


def test_a_label_with_no_room_is_not_mistaken_for_a_token():
    viewer = see_table("terrain wall 0,0 19,19 | terrain floor 10,0 14,19 | label 12,12 Quay").type("zoom 10")
    assert "#…#" in viewer.text


def test_the_pane_closes_in_on_a_melee_and_draws_back_for_one_who_is_out_of_it():
    viewer = see_table(
        "add Ana side=heroes init=12 at=30,30 | add Caio side=heroes init=9 at=8,8 | add Wolf init=1 at=60,50"
        " | add Orc init=3 at=27,30 | add Imp init=2 at=34,30 | start"
    )
    assert "· 2 cm" in title(viewer)
    assert "(o)(A) (i)" in viewer.text
    assert "Ana · in melee with o i" in viewer.text
    assert "· 5 cm" in title(viewer.press("n"))
    assert "· 5 cm" in title(viewer.type("zoom 5").type("turn Ana"))


def test_a_base_with_no_room_for_both_its_brackets_has_neither():
    row = alone("add Ana side=heroes at=10,10 | add Orc hidden at=12,10").text.splitlines()[8]
    assert row.strip(" .10") == "(A)z"
