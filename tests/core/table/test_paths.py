from itertools import pairwise
from math import dist

import pytest

from tests.core.table.reference import drawn, with_blocks
from ultenor_tui.core.table.bases import Base, in_reach, overlaps
from ultenor_tui.core.table.lines import distance_to_line
from ultenor_tui.core.table.path_search import Course, Search
from ultenor_tui.core.table.paths import Route, along, can_stand, find_route, route_through, route_to_contact
from ultenor_tui.core.table.terrain import blank_table

OPEN = blank_table(40, 30)
HERO = Base((10, 10), 3)
WALLED = with_blocks(OPEN, "#", (15, 0, 15, 29))


def test_a_clear_way_is_exactly_the_straight_line():
    assert find_route(OPEN, HERO, (19, 22), [], 15) == Route(((10, 10), (19, 22)), 15)
    assert find_route(OPEN, HERO, (19, 22), [], 14.9) is None


@pytest.mark.parametrize(("ground", "cost"), [(":", 30), ("~", 30), ('"', 15), ("/", 15)])
def test_rough_and_water_cost_double(ground, cost):
    assert find_route(blank_table(40, 30, ground), HERO, (19, 22), []).cost == cost


def test_a_route_skirts_rough_ground_when_that_is_cheaper():
    route = find_route(with_blocks(OPEN, ":", (12, 9, 28, 11)), HERO, (30, 10), [])
    assert 20 < route.cost < 23


@pytest.mark.parametrize("ground", "#+S ")
def test_walls_shut_doors_and_unseen_ground_bar_the_way(ground):
    assert find_route(with_blocks(WALLED, ground, (15, 8, 15, 12)), HERO, (20, 10), []) is None


@pytest.mark.parametrize("across", [2, 8])
def test_any_base_squeezes_through_two_centimetres_but_not_one(across):
    mover = Base((10, 10), across)
    assert find_route(with_blocks(WALLED, ".", (15, 10, 15, 11)), mover, (20, 10), []).cost == 10
    assert find_route(with_blocks(WALLED, ".", (15, 10, 15, 10)), mover, (20, 10), []) is None


@pytest.mark.parametrize(
    "picture",
    [
        "...#... ...#... ...#... ..#.... ..#.... ..#....",
        "....#.. ....#.. ....#.. ..#.... ..#.... ..#....",
        "....#.. ....#.. ....... ..#.... ..#.... ..#....",
        "...#... ...#... ....... ..#.... ..#.... ..#....",
        "....... ...#... ...#... ...#... ...#... ...#...",
    ],
)
def test_joints_and_slanting_cracks_are_closed(picture):
    assert find_route(drawn(picture), Base((0, 0), 2), (6, 5), []) is None


def test_a_winding_passage_two_centimetres_wide_is_open():
    table = drawn("....#### ....#### ##..#### ##...... ##......")
    assert find_route(table, Base((0, 0), 3), (7, 4), []).points[-1] == (7, 4)


@pytest.mark.parametrize("goal", [(15, 3), (-1, 0), (40, 10), (500, 500)])
def test_nobody_ends_in_a_wall_or_off_the_table(goal):
    assert find_route(WALLED, HERO, goal, []) is None
    assert not can_stand(WALLED, Base(goal, 3), [])


def test_a_base_may_overhang_a_wall_but_not_another_base():
    assert can_stand(WALLED, Base((14, 10), 5), [HERO])
    assert not can_stand(WALLED, Base((13, 10), 5), [HERO])


def test_one_caught_in_a_shut_door_steps_out():
    assert find_route(with_blocks(WALLED, "+", (15, 9, 15, 11)), Base((15, 10), 3), (20, 10), []).cost == 5


def test_a_route_goes_round_an_enemy():
    route = find_route(OPEN, HERO, (25, 10), [Base((17, 10), 3)])
    assert 16.2 < route.cost < 16.7
    assert min(distance_to_line((17, 10), a, b) for a, b in pairwise(route.points)) >= 3


@pytest.mark.parametrize("enemy", [(13, 10), (11, 10), (10, 10)])
def test_one_who_starts_in_contact_can_leave(enemy):
    assert find_route(OPEN, HERO, (2, 10), [Base(enemy, 3)]).cost == 8


def test_an_enemy_holds_a_corridor():
    assert find_route(blank_table(30, 3), Base((2, 1), 3), (25, 1), [Base((12, 1), 3)]) is None


def test_an_enemy_at_one_edge_bars_nothing_at_the_other():
    course = Course(OPEN, Base((20, 10), 8), [Base((39, 10), 8)])
    assert all(course.footing.point(cell)[0] > 20 for cell in course.barred_steps)


def test_a_limit_keeps_the_search_small_on_the_largest_table():
    table = with_blocks(blank_table(500, 500), "#", (255, 0, 255, 490))
    mover = Base((250, 250), 3)
    assert find_route(table, mover, (260, 250), [], 30) is None
    search = Search(Course(table, mover, []), (260, 250))
    search.run(30)
    assert 100 < len(search.settled) < 1000


@pytest.mark.parametrize("rough", [(0, 0, 39, 29), (14, 0, 17, 29), (0, 13, 39, 29)])
@pytest.mark.parametrize(("waypoint", "goal"), [((16, 10), (25, 10)), ((10, 13), (10, 22))])
def test_legs_along_a_line_add_up_to_the_whole(rough, waypoint, goal):
    table = with_blocks(OPEN, ":", rough)
    first, second = find_route(table, HERO, waypoint, []), find_route(table, Base(waypoint, 3), goal, [])
    assert first.cost + second.cost == pytest.approx(find_route(table, HERO, goal, []).cost)


def test_a_waypoint_on_the_way_changes_nothing():
    table = with_blocks(WALLED, ":", (15, 20, 25, 29))
    direct = find_route(table, HERO, (30, 5), [])
    assert len(direct.points) > 2
    assert route_through(table, HERO, direct.points[1:], []) == direct


def test_a_waypoint_off_the_way_is_visited():
    assert route_through(OPEN, HERO, [(20, 10), (15, 10)], []) == Route(((10, 10), (20, 10), (15, 10)), 15)
    assert route_through(OPEN, HERO, [(20, 10), (15, 10)], [], 14.9) is None


def test_contact_is_the_nearest_spot_in_reach():
    orc = Base((25, 10), 3)
    assert route_to_contact(OPEN, HERO, orc, [orc], []) == Route(((10, 10), (21, 10)), 11)
    assert route_to_contact(OPEN, HERO, orc, [orc], [], 10.5) is None
    assert route_to_contact(OPEN, Base((22, 10), 3), orc, [orc], []) == Route(((22, 10),), 0)


def test_contact_avoids_a_friend_who_is_there_already():
    orc, friend = Base((25, 10), 3), Base((21, 10), 3)
    arrived = Base(route_to_contact(OPEN, HERO, orc, [orc], [friend]).points[-1], 3)
    assert in_reach(arrived, orc)
    assert not overlaps(arrived, friend)


def test_there_is_no_contact_through_a_thin_wall():
    orc = Base((17, 10), 3)
    assert route_to_contact(WALLED, Base((14, 10), 3), orc, [orc], []) is None
    route = route_to_contact(with_blocks(WALLED, ".", (15, 20, 15, 23)), HERO, orc, [orc], [])
    assert route.points[-1][0] > 15
    assert dist(route.points[-1], orc.at) <= 4


def test_along_stops_where_the_budget_ends():
    route = Route(((0, 0), (10, 0), (10, 10)), 20)
    assert along(OPEN, route, 13) == Route(((0, 0), (10, 0), (10, 3)), 13)
    assert along(OPEN, route, 99) == route
    assert along(OPEN, route, 0.5) == Route(((0, 0),), 0)
    assert along(blank_table(40, 30, ":"), route, 13).points == ((0, 0), (6, 0))
    assert along(OPEN, route, 13, lambda point: point[0] < 8).points == ((0, 0), (7, 0))
