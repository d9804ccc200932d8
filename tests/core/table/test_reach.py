from math import dist, inf
from random import Random

import pytest

from tests.core.table.reference import cells_of, every_point, roomy, with_blocks
from ultenor_tui.core.table.bases import Base
from ultenor_tui.core.table.paths import find_route
from ultenor_tui.core.table.reach import Reach
from ultenor_tui.core.table.terrain import blank_table

OPEN = blank_table(40, 40)
HERO = Base((20, 20), 3)


def grown(table, mover, enemies, *slices):
    reach = Reach(table, mover, enemies)
    for up_to in slices:
        reach.grow(up_to)
    return reach


def test_on_open_ground_the_shading_is_a_true_circle():
    circle = {point for point in every_point(OPEN) if dist(point, HERO.at) <= 15}
    reach = grown(OPEN, HERO, [], 15)
    assert cells_of(reach.spans(15)) == set(reach.points(15)) == circle
    assert reach.cost((29, 32)) == 15


def test_nothing_is_promised_beyond_what_has_been_grown():
    reach = grown(OPEN, HERO, [], 5)
    assert (reach.cost((30, 20)), reach.route((30, 20)), reach.complete) == (inf, None, False)
    reach.grow(99)
    assert (reach.cost((30, 20)), reach.cost((-5, 20)), reach.complete) == (10, inf, True)


def test_growing_in_slices_comes_to_the_same():
    table = with_blocks(OPEN, "#", (24, 15, 25, 25))
    assert grown(table, HERO, [], *range(19)).spans(18) == grown(table, HERO, [], 18).spans(18)


def test_the_shading_is_exact_round_a_bend_once_the_doubtful_have_their_routes():
    table = with_blocks(OPEN, "#", (24, 15, 25, 25))
    reach = grown(table, HERO, [], 18)
    affordable = {point for point in every_point(table) if find_route(table, HERO, point, [], 18)}
    assert cells_of(reach.spans(18)) < affordable
    for point in reach.doubtful(18):
        reach.route(point)
    assert cells_of(reach.spans(18)) == affordable


@pytest.mark.parametrize("seed", range(6))
def test_the_shading_agrees_with_the_move(seed):
    random = Random(seed)
    table = roomy(random)
    floor = [point for point in every_point(table) if table.ground(point) == "."]
    mover, *enemies = (Base(at, random.choice((2, 3, 5))) for at in random.sample(floor, 3))
    reach = grown(table, mover, enemies, 12)
    for point in every_point(table):
        route = find_route(table, mover, point, enemies, 12)
        assert reach.route(point) == route
        if reach.within(point, 12):
            assert route is not None
        else:
            assert route is None or route.cost > 11
