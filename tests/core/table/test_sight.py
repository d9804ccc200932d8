from random import Random

import pytest

from tests.core.table.reference import cells_of, drawn, every_point, speckled, touched, with_blocks
from ultenor_tui.core.table.shapes import outline
from ultenor_tui.core.table.sight import OPAQUE, field_of_view, has_cover, sees
from ultenor_tui.core.table.terrain import blank_table


@pytest.mark.parametrize("ground", '#+S/.:~"')
def test_only_walls_and_shut_doors_block(ground):
    assert sees(drawn(f"..{ground}.."), (0, 0), (4, 0)) == (ground not in "#+S")


def test_nobody_peeks_through_a_diagonal_joint():
    assert not sees(drawn(".# #."), (0, 0), (1, 1))
    assert sees(drawn(".# .."), (0, 0), (1, 1))


def test_nothing_off_the_table_is_seen():
    assert not sees(blank_table(5, 5), (0, 0), (9, 0))
    assert field_of_view(blank_table(5, 5), (9, 0)) == []


def test_cover_counts_where_the_line_crosses_it_but_not_under_the_viewer():
    table = drawn('..".. .....')
    assert has_cover(table, (0, 0), (4, 0))
    assert not has_cover(table, (0, 1), (4, 1))
    assert has_cover(table, (0, 0), (2, 0))
    assert not has_cover(table, (2, 0), (0, 0))


def test_a_room_is_seen_with_all_its_walls_and_nothing_beyond():
    table = blank_table(60, 20)
    table = table.painted("#", outline(table, (2, 2), (50, 9)))
    assert field_of_view(table, (3, 3)) == [(y, 2, 50) for y in range(2, 10)]


def test_only_the_face_of_a_thick_wall_is_seen():
    table = with_blocks(blank_table(12, 5), "#", (5, 0, 8, 4))
    assert field_of_view(table, (1, 2)) == [(y, 0, 5) for y in range(5)]


@pytest.mark.parametrize("seed", range(20))
def test_sight_is_mutual_and_is_what_the_fog_shows(seed):
    random = Random(seed)
    table = speckled(random)
    eye = random.choice(every_point(table))
    view = cells_of(field_of_view(table, eye))
    for point in every_point(table):
        assert sees(table, eye, point) == sees(table, point, eye)
        if table.ground(point) not in OPAQUE:
            assert sees(table, eye, point) == (point in view)


@pytest.mark.parametrize("seed", range(5))
def test_sight_agrees_with_the_cells_that_the_line_touches(seed):
    random = Random(seed)
    table = speckled(random)
    for _ in range(100):
        a, b = random.sample(every_point(table), 2)
        between = {cell: length for cell, length in touched(a, b).items() if cell not in (a, b)}
        in_walls = [length for cell, length in between.items() if table.ground(cell) in OPAQUE]
        if any(in_walls):
            assert not sees(table, a, b)
        elif len(in_walls) < 2:
            assert sees(table, a, b)
