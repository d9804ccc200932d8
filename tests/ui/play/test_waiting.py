import pytest

from tests.fights import Fight
from tests.viewers import at_table
from ultenor_tui.runner.seats import Seat
from ultenor_tui.systems import BUILT_IN

CAST = "add Bia side=heroes init=20 | add 3 Orc group init=15 | add Wolf init=10 | add Ana side=heroes init=5"


def told(fight):
    return at_table(runner=fight.runner, seat=Seat("Rui", "player", ("Ana",))).footer.splitlines()[0].strip()


@pytest.mark.parametrize("system", BUILT_IN)
def test_a_player_is_told_how_many_turns_come_first_and_a_group_takes_one(system):
    fight = Fight(CAST + " | start", system)
    assert [told(fight), *(told(fight.do("next")) for _turn in range(4))] == [
        "2 more turns before yours: Ana",
        "1 more turn before yours: Ana",
        "You are next: Ana",
        "Your turn: Ana",
        "2 more turns before yours: Ana",
    ]


def test_the_count_runs_on_into_the_next_round_and_skips_the_fallen():
    fight = Fight(CAST + " | add Imp init=1 | start | next | next | next | next")
    assert told(fight) == "3 more turns before yours: Ana"
    assert told(fight.do("out Wolf")) == "2 more turns before yours: Ana"


def test_the_hidden_are_not_counted_and_their_turn_changes_nothing():
    fight = Fight(CAST + " | add Spy hidden init=18 | start")
    assert told(fight) == told(fight.do("next")) == "2 more turns before yours: Ana"
