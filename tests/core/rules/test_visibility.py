import pytest

from tests.fights import Fight, english
from ultenor_tui.core.errors import Illegal
from ultenor_tui.core.state.events import GroundSeen
from ultenor_tui.core.table.terrain import UNKNOWN
from ultenor_tui.runner.seats import Seat

PLAYER = Seat("bia", "player", ("Ana",))
TWO_ROOMS = """
    resize 40x20 | terrain wall 20,0 20,19 | terrain door 20,8 20,11 | option fog=on
    add Ana side=heroes init=12 at=10,10
"""


def known(fight, x, y):
    return fight.runner.view("players").state.table.ground((x, y))


def in_view(fight):
    return {name: who["label"] for name, who in fight.players["combatants"].items()}


def test_players_see_what_a_hero_sees_and_remember_the_ground():
    fight = Fight(TWO_ROOMS).do("add Orc at=30,10")
    assert (known(fight, 20, 9), known(fight, 30, 10), list(in_view(fight))) == ("+", UNKNOWN, ["Ana"])
    assert "Orc" not in fight.log("players", last=0)
    assert "Orc comes into view" in fight.do("door 20,9").log("players")
    assert "Out of sight: Orc" in fight.do("door 20,9").log("players")
    assert (known(fight, 30, 10), list(in_view(fight))) == (".", ["Ana"])


def test_lifting_the_fog_shows_all_but_the_hidden_and_it_falls_again_afresh():
    fight = Fight(TWO_ROOMS).do("add Orc at=30,10 | add Spy hidden at=30,15 | option fog=off")
    assert (known(fight, 30, 10), list(in_view(fight))) == (".", ["Ana", "Orc"])
    assert known(fight.do("option fog=on"), 30, 10) == UNKNOWN


def test_public_numbers_and_labels_have_no_gap():
    fight = Fight(TWO_ROOMS).do("add 3 Orc at=34,4 | place orc3 5,5")
    assert in_view(fight) == {"Ana": "a", "Orc 1": "b"}


def test_what_happens_out_of_sight_is_no_step_for_the_players():
    fight = Fight(TWO_ROOMS).do("add Orc")
    seen = fight.runner.view("players").state
    fight.do("place Orc 30,10 | terrain water 25,5 28,8 | label 30,3 Crypt | terrain door 39,3 | door 39,3")
    assert fight.runner.view("players").state == seen


def test_ground_drawn_in_sight_shows_at_once():
    assert known(Fight(TWO_ROOMS).do("terrain water 3,3"), 3, 3) == "~"


def test_players_do_not_read_where_a_foe_went_out_of_sight():
    fight = Fight(TWO_ROOMS).do("door 20,9 | add Orc at=22,10")
    for line in ("move 23,18 by=orc", "undo | place Orc 23,18"):
        assert fight.do(line).log("players") == "Out of sight: Orc"


def test_a_hero_remembers_what_was_seen_on_the_way():
    fight = Fight(TWO_ROOMS).do("place Ana 18,3 | door 20,9")
    assert known(fight, 35, 10) == UNKNOWN
    assert known(fight.do("move 18,17 by=Ana"), 35, 10) == "."


def test_a_fallen_hero_sees_nothing():
    assert list(in_view(Fight(TWO_ROOMS).do("add Orc at=5,5 | out Ana"))) == ["Ana"]


def test_resizing_keeps_the_memory_and_a_new_map_wipes_it(tmp_path):
    fight = Fight(TWO_ROOMS).do("door 20,9 | door 20,9 | resize 60x15")
    assert (known(fight, 30, 10), known(fight, 50, 10)) == (".", UNKNOWN)
    (tmp_path / "map").write_text("......#.............\n" * 5)
    fight.do(f"map {tmp_path / 'map'}")
    assert (known(fight, 18, 10), known(fight, 30, 10)) == ("#", UNKNOWN)


def test_a_step_that_shows_nothing_new_stores_no_ground():
    step = Fight(TWO_ROOMS).runner.submit("place Ana 11,10").step
    assert not any(isinstance(event, GroundSeen) for event in step.events)


def test_unseen_ground_refuses_a_player_alike_whatever_it_holds():
    fight = Fight(TWO_ROOMS).do("place Ana 18,3 | door 20,9 | terrain wall 24,2 | start")
    for place in ("24,2", "24,4"):
        with pytest.raises(Illegal) as refusal:
            fight.runner.submit(f"move {place}", PLAYER)
        assert english(refusal.value.reason) == f"No hero has seen {place} yet."


def test_the_narrator_leads_a_hero_round_a_corner_with_no_override():
    fight = Fight(TWO_ROOMS).do("place Ana 18,3 | door 20,9 | start | move 24,4")
    assert (fight["Ana"]["at"], "overrides" in fight.log()) == ([24, 4], False)


def test_a_way_that_was_shut_unseen_stops_the_hero_there():
    fight = Fight(TWO_ROOMS).do("door 20,9 | place Ana 30,10 | place Ana 19,2")
    fight.do("terrain wall 24,0 24,9 | set Ana mobility=30").runner.submit("move 27,5", PLAYER)
    assert "finds the way shut" in fight.log("players")
    assert 20 <= fight["Ana"]["at"][0] < 24
