from math import dist
from random import Random

import pytest

from tests.core.table.reference import every_point, roomy, with_blocks
from ultenor_tui.core.table.bases import Base
from ultenor_tui.core.table.fleeing import Flight, flee, hide
from ultenor_tui.core.table.paths import Route, can_stand
from ultenor_tui.core.table.sight import has_cover, sees
from ultenor_tui.core.table.terrain import blank_table

OPEN = blank_table(90, 70)
ROCK = blank_table(90, 70, "#")
COWARD = Base((30, 30), 3)
OGRE = Base((26, 30), 5)


def react(how, table, mover=COWARD, cause=OGRE, others=()):
    return how(table, mover, cause.at, 15, [cause], others)


def test_flight_is_the_full_mobility_straight_away():
    assert react(flee, OPEN) == Flight(Route(((30, 30), (45, 30)), 15))
    assert react(flee, OPEN, cause=Base((27, 26), 3)).to == (39, 42)
    assert react(flee, blank_table(90, 70, ":")).to == (37, 30)


def test_one_who_runs_past_the_edge_leaves():
    flight = react(flee, blank_table(40, 70))
    assert (flight.to, flight.leaves) == ((39, 30), True)
    assert not react(flee, blank_table(46, 70)).leaves


def test_flight_turns_a_corner():
    flight = react(flee, with_blocks(ROCK, ".", (10, 29, 36, 31), (34, 29, 36, 65)))
    assert flight.to[1] > 38
    assert not flight.cornered


def test_flight_takes_the_door_rather_than_the_far_corner():
    table = with_blocks(ROCK, ".", (20, 25, 41, 35), (31, 36, 33, 65))
    assert react(flee, table).to[1] > 36


def test_a_dead_end_is_being_cornered_and_nobody_runs_past_the_cause():
    flight = react(flee, with_blocks(ROCK, ".", (2, 24, 33, 36)))
    assert flight.cornered
    assert flight.to[0] == 33


def test_flight_does_not_end_on_a_friend():
    friend = Base((45, 30), 3)
    flight = react(flee, OPEN, others=[friend])
    assert can_stand(OPEN, Base(flight.to, 3), [friend])
    assert flight.route.cost > 10


def test_one_on_top_of_the_cause_still_runs():
    assert react(flee, OPEN, cause=Base(COWARD.at, 3)).route.cost > 13


def test_one_who_cannot_move_stays():
    assert flee(OPEN, COWARD, OGRE.at, 0, [OGRE], []) == Flight(Route((COWARD.at,), 0))


def test_hiding_is_behind_the_nearest_wall():
    table = with_blocks(OPEN, "#", (34, 32, 35, 40))
    flight = react(hide, table)
    assert flight.hidden
    assert not sees(table, OGRE.at, flight.to)
    assert flight.route.cost < 11


def test_one_who_is_out_of_sight_stays_there():
    flight = react(hide, with_blocks(OPEN, "#", (29, 20, 29, 40)))
    assert (flight.to, flight.hidden) == (COWARD.at, True)


def test_with_no_hiding_place_cover_will_do():
    table = with_blocks(OPEN, '"', (33, 35, 36, 37))
    flight = react(hide, table)
    assert has_cover(table, OGRE.at, flight.to)
    assert not flight.hidden


def test_in_the_open_a_hider_backs_away_but_stays_on_the_table():
    assert react(hide, blank_table(40, 70)) == Flight(Route(((30, 30), (39, 30)), 9))


@pytest.mark.parametrize("seed", range(15))
def test_every_proposal_is_a_place_that_the_coward_can_get_to(seed):
    random = Random(seed)
    table = roomy(random, 40, 30)
    floor = [point for point in every_point(table) if table.ground(point) == "."]
    mover, cause, friend = (Base(at, 3) for at in random.sample(floor, 3))
    for how in (flee, hide):
        flight = how(table, mover, cause.at, 8, [cause], [friend])
        assert dist(mover.at, flight.to) - 1e-9 <= flight.route.cost <= 8 + 1e-9
        assert flight.leaves or flight.to == mover.at or can_stand(table, Base(flight.to, 3), [cause, friend])
        assert not (flight.hidden and sees(table, cause.at, flight.to))
