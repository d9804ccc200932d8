from itertools import pairwise
from math import dist
from random import Random

import pytest

from tests.core.table.reference import (
    every_point,
    line_cost,
    roomy,
    shortest_costs,
    speckled,
    touched,
    with_blocks,
)
from ultenor_tui.core.table.bases import Base
from ultenor_tui.core.table.long_ways import approach, whole_way
from ultenor_tui.core.table.move_costs import Footing
from ultenor_tui.core.table.path_search import Course
from ultenor_tui.core.table.paths import along, can_stand, find_route
from ultenor_tui.core.table.terrain import Table, blank_table
from ultenor_tui.core.table.waymarks import trail


def somewhere(random, table):
    return random.choice([Base(at, 3) for at in every_point(table) if can_stand(table, Base(at, 3), [])])


@pytest.mark.parametrize("seed", range(12))
def test_no_route_touches_a_wall_or_beats_the_straight_line(seed):
    random = Random(seed)
    table = speckled(random, share=0.07)
    mover = somewhere(random, table)
    goals = random.sample(every_point(table), 25)
    routes = {goal: route for goal in goals if (route := find_route(table, mover, goal, []))}
    assert routes
    for goal, route in routes.items():
        assert (route.points[0], route.points[-1]) == (mover.at, goal)
        assert route.cost >= dist(mover.at, goal)
        half = along(table, route, route.cost / 2)
        assert half.cost <= route.cost / 2 + 1e-9
        for way in (route, half):
            legs = list(pairwise(way.points))
            assert not any(table.ground(cell) in "#+S" for a, b in legs for cell in touched(a, b))
            assert way.cost == pytest.approx(sum(line_cost(table, a, b) for a, b in legs))


@pytest.mark.parametrize("seed", range(8))
def test_routes_are_within_three_percent_of_an_exhaustive_search(seed):
    random = Random(seed)
    table = roomy(random)
    mover = somewhere(random, table)
    shortest = shortest_costs(table, mover.at)
    for goal in random.sample(every_point(table), 50):
        route = find_route(table, mover, goal, [])
        assert (route is not None) == (goal in shortest)
        assert route is None or route.cost <= shortest[goal] * 1.03


def test_long_ways_by_the_corners_are_within_three_percent_too():
    table = with_blocks(blank_table(110, 16), "#", (30, 0, 31, 11), (70, 4, 71, 15))
    shortest = shortest_costs(table, (2, 2), longest=4)
    course = Course(table, Base((2, 2), 3), [])
    for goal in Random(1).sample([at for at in shortest if at[0] > 100], 40):
        assert course.by_corners(goal).cost == pytest.approx(shortest[goal], rel=0.03)


@pytest.mark.parametrize("seed", range(2))
def test_ways_by_the_waymarks_are_within_three_percent_and_so_are_their_first_moves(seed):
    random = Random(seed)
    halves = (roomy(random, 48, 26, "#::").rows for _half in range(2))
    table = with_blocks(Table(tuple(map("".join, zip(*halves, strict=True)))), ".", (0, 0, 3, 3))
    shortest = shortest_costs(table, (1, 1), longest=3)
    for start in random.sample([at for at in shortest if at[0] > 80], 20):
        way = whole_way(Course(table, Base(start, 3), []), ((1, 1),))
        assert way.cost == pytest.approx(shortest[start], rel=0.03)
        move = along(table, approach(table, Base(start, 3), Base((1, 1), 3), [], 15), 15)
        assert move.cost > 12
        assert move.cost + shortest[move.points[-1]] <= shortest[start] * 1.03


def test_a_way_by_the_waymarks_does_not_depend_on_who_asked_before():
    table = with_blocks(with_blocks(blank_table(121, 81), "#", (50, 30, 70, 50)), ":", (20, 20, 30, 60))
    starts = [(x, y) for x in range(75, 121, 15) for y in range(0, 81, 10)]

    def ways(order):
        footing = Footing(table.rows)
        return {start: trail(footing, start, ((0, 40),)) for start in order}

    assert ways(starts) == ways(starts[::-1])
