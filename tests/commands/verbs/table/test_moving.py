from itertools import combinations
from math import dist

import pytest

from tests.fights import Fight
from ultenor_tui.core.errors import Illegal
from ultenor_tui.systems import BUILT_IN

ANA = "add Ana side=heroes init=12 mobility=15 at=10,10"


def fight_with(*lines):
    return Fight(" | ".join((ANA, *lines, "start")))


def places(fight, prefix):
    return [tuple(who["at"]) for name, who in fight.view["combatants"].items() if name.startswith(prefix)]


def test_a_move_is_measured_at_any_angle():
    fight = fight_with()
    assert fight.refused("move 26,10", Illegal) == "That is 16.0 cm, and Ana can go 15 cm."
    assert fight.do("move 19,22").log() == "Ana moves 15.0 cm to 19,22"
    assert fight["Ana"]["actions_used"] == 1


def test_waypoints_add_up_and_one_on_the_line_adds_nothing():
    assert "14.0 cm" in fight_with().do("move 16,10 16,18").log()
    assert "15.0 cm" in fight_with().do("move 13,14 19,22").log()


def test_walls_and_rough_ground_cost():
    fight = fight_with("terrain wall 14,0 15,40", "terrain rough 0,12 13,40")
    assert "no way there within 15 cm" in fight.refused("move 20,10")
    assert "no room for Ana at 14,10" in fight.refused("move 14,10")
    assert "That is 18.5 cm" in fight.refused("move 10,20")
    assert fight.do("move 20,10 force")["Ana"]["at"] == [20, 10]


@pytest.mark.parametrize("goals", ["orc1", "Orc 1", '"Orc 1"', "12,10 Orc 1"])
def test_naming_someone_goes_to_base_contact(goals):
    fight = fight_with("add 2 Orc init=1", "place orc1 24,10").do(f"move {goals}")
    assert fight["Ana"]["at"] == [21, 10]


def test_reach_will_do_when_the_last_centimetre_is_one_too_many():
    assert fight_with("add Orc init=1 at=29,10").do("move orc")["Ana"]["at"] == [25, 10]
    assert "That is 16.0 cm" in fight_with("add Orc init=1 at=30,10").refused("move orc")


def test_nobody_ends_on_another_base_but_friends_may_be_passed():
    fight = fight_with("add Bia side=heroes init=1 at=15,10")
    assert "no room" in fight.refused("move 17,10")
    assert "10.0 cm" in fight.do("move 20,10").log()


def test_toward_goes_as_far_as_it_can():
    assert fight_with("add Orc init=1 at=80,10").do("move orc toward")["Ana"]["at"] == [25, 10]


@pytest.mark.parametrize("goal", ["30,30", "Ana"])
def test_several_movers_each_get_a_spot_of_their_own(goal):
    fight = fight_with("add 6 Orc group init=20 at=22,22")
    before = places(fight, "Orc")
    after = places(fight.do(f"move {goal} by=orc*"), "Orc")
    assert all(0 < dist(a, b) <= 15 for a, b in zip(before, after, strict=True))
    assert all(dist(a, b) >= 3 for a, b in combinations([*after, (10, 10)], 2))


def test_a_move_needs_a_destination_only_on_a_virtual_table():
    fight = fight_with()
    assert "Say where Ana goes" in fight.refused("move")
    assert fight.do("option table=physical | move").log() == "Ana moves"


def test_with_real_miniatures_nothing_is_refused():
    fight = fight_with("option table=physical", "add Orc init=1 at=60,60", "terrain wall 55,55 65,65")
    assert fight.do("move 100,80 | move 60,60")["Ana"]["at"] == [60, 60]
    assert fight.do("place Ana 1,1 | move orc free").log() == "Ana moves"


def test_distance_is_not_checked_off_the_table():
    fight = fight_with("add Orc init=1")
    assert fight.do("move orc").log() == "Ana moves"
    assert fight.do("next | move 100,80")["Orc"]["at"] == [100, 80]


@pytest.mark.parametrize("line", ["move 20,10", "move 15,10", "move 10,20", "move 40,10"])
def test_a_hidden_foe_changes_nothing_that_players_see_of_a_move(line):
    def outcome(fight):
        if line == "move 40,10":
            return fight.refused(line)
        return fight.do(line).log("players"), fight.players["combatants"]

    lurking = fight_with("add Orc hidden init=1 at=14,10")
    assert outcome(lurking) == outcome(fight_with())


def test_the_narrator_hears_of_a_hero_who_stops_on_a_hidden_foe():
    assert "Ana runs into Orc" in fight_with("add Orc hidden init=1 at=20,10").do("move 20,10").log()


def test_a_secret_door_refuses_just_as_a_wall_does():
    wall = "terrain wall 14,0 15,89"
    for line in ("move 20,10", "move 14,10"):
        assert fight_with(wall, "terrain secret 14,8 15,12").refused(line) == fight_with(wall).refused(line)


def test_place_spreads_a_crowd_on_one_side_of_a_wall():
    spots = places(Fight("terrain wall 20,0 20,89 | add 12 Orc | place orc* 18,40"), "Orc")
    assert all(x < 20 for x, _y in spots)
    assert all(dist(a, b) >= 3 for a, b in combinations(spots, 2))


def test_place_is_free_and_with_no_place_lifts():
    fight = fight_with("add 2 Old Orc init=1").do("place Old Orc 2 100,80 | place Ana")
    assert (fight["Old Orc 2"]["at"], fight["Ana"]["at"], fight["Ana"]["actions_used"]) == (
        [100, 80],
        None,
        0,
    )
    assert "Say where" in fight.refused("place Ana")


def test_the_narrator_hears_of_one_placed_in_a_wall():
    fight = fight_with("terrain wall 20,0 21,40").do("place Ana 20,5")
    assert ("inside a wall" in fight.log(), "inside a wall" in fight.log("players")) == (True, False)


@pytest.mark.parametrize(
    ("system", "verb", "cost"), [*((system, "move", 1) for system in BUILT_IN), ("ultenor", "advance", 2)]
)
def test_one_who_has_no_step_to_take_pays_nothing(system, verb, cost):
    orcs = "add 2 Orc group | place orc1 24,20 | place orc2 30,20"
    fight = Fight(f"add Ana side=heroes at=20,20 | {orcs} | start | {verb} Ana by=orc*", system)
    assert (fight["Orc 1"]["actions_used"], fight["Orc 2"]["actions_used"]) == (0, cost)
    assert "Orc 1 stays put" in fight.log()
    fight.do(f"{verb} Ana by=orc* | {verb} Ana by=orc1")
    assert (fight["Orc 1"]["actions_used"], fight["Orc 2"]["actions_used"]) == (0, cost)
