from random import Random

import pytest

from tests.core.table.reference import with_blocks
from ultenor_tui.core.table import shapes
from ultenor_tui.core.table.terrain import Table, blank_table
from ultenor_tui.ui.table.ground import scaled_ground

SCALES = (1, 2, 3, 5, 10)


@pytest.mark.parametrize("scale", SCALES)
def test_a_single_centimetre_of_wall_or_door_shows_wherever_it_is(scale):
    for x in range(20):
        for ground in "#+":
            table = with_blocks(blank_table(20, 20), ground, (x, 7 * x % 20, x, 7 * x % 20))
            assert scaled_ground(table.rows, scale)[7 * x % 20 // scale][x * 2 // scale] == ground


@pytest.mark.parametrize("scale", SCALES)
def test_a_thin_wall_across_the_table_is_drawn_without_a_gap(scale):
    random, table = Random(scale), blank_table(60, 60)
    for _wall in range(15):
        wall = shapes.line(table, (random.randrange(15, 45), 0), (random.randrange(15, 45), 59))
        drawn = Table(tuple(scaled_ground(table.painted("#", wall).rows, scale)))
        assert max(last for _y, _first, last in shapes.flood_fill(drawn, (0, 0))) < drawn.width - 1


def test_a_thin_room_keeps_its_corners():
    table = blank_table(12, 12)
    room = table.painted("#", shapes.outline(table, (3, 3), (9, 9)))
    assert scaled_ground(room.rows, 3) == ["........", "..#####.", "..#...#.", "..#####."]


def test_a_narrow_corridor_in_rock_stays_open():
    table = with_blocks(blank_table(20, 20, "#"), ".", (0, 8, 19, 9))
    assert scaled_ground(table.rows, 5) == ["########", "........", "########", "########"]


@pytest.mark.parametrize("top", range(6, 9))
def test_under_fog_the_faces_of_its_walls_do_not_fill_a_corridor(top):
    table = with_blocks(blank_table(3, 18, " "), "#", (0, top - 1, 2, top + 3))
    table = with_blocks(table, ".", (0, top, 2, top + 2))
    assert "".join(row[0] for row in scaled_ground(table.rows, 3)).strip() == "#.#"
