from random import Random

import pytest

from tests.core.table.reference import cells_of, drawn
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.table.shapes import flood_fill, line, outline, rectangle, resized
from ultenor_tui.core.table.terrain import Caption, Table, blank_table

SMALL = blank_table(5, 4)


def test_a_rectangle_includes_its_corners_and_is_cut_at_the_edge():
    assert SMALL.painted("#", rectangle(SMALL, (9, 2), (3, -4))) == drawn("...## ...## ...## .....")
    assert rectangle(SMALL, (7, 0), (9, 3)) == []


def test_an_outline_is_hollow():
    assert SMALL.painted("#", outline(SMALL, (3, 2), (0, 0))) == drawn("####. #..#. ####. .....")


def test_a_line_is_the_same_from_either_end():
    assert line(SMALL, (0, 0), (3, 3)) == line(SMALL, (3, 3), (0, 0))
    assert line(SMALL, (1, 1), (1, 1)) == [(1, 1, 1)]


@pytest.mark.parametrize("seed", range(10))
def test_a_line_is_one_piece_with_no_diagonal_joint(seed):
    random, table = Random(seed), blank_table(30, 30)
    a, b = ((random.randrange(30), random.randrange(30)) for _ in range(2))
    wall = line(table, a, b)
    assert {a, b} <= cells_of(wall)
    assert flood_fill(table.painted("#", wall), a) == wall


def test_fill_keeps_to_one_ground_and_does_not_leak_diagonally():
    table = drawn("..#.. .#... #.... .....")
    assert table.painted("~", flood_fill(table, (0, 0))) == drawn("~~#.. ~#... #.... .....")


def test_resizing_keeps_the_top_left_and_the_labels_that_still_fit():
    kept, cut = Caption((0, 0), "gate"), Caption((2, 0), "well")
    assert resized(Table(("#:~",), (kept, cut)), 2, 2) == Table(("#:", ".."), (kept,))
    assert resized(drawn("#"), 3, 1) == drawn("#..")


@pytest.mark.parametrize("size", [(0, 10), (10, 501)])
def test_a_table_has_a_least_and_a_greatest_size(size):
    with pytest.raises(Malformed):
        resized(SMALL, *size)
