"""A test that is due now, and all that is owed after a fight."""

import pytest

from tests.fights import Fight
from tests.runner.seated import SKIRMISH, Table
from tests.viewers import at_table

PARTY = "add 6 Pc side=heroes init=9 | add Orc init=1 fearless=yes | start"
WON = f"{PARTY} | damage heroes 1 | damage Orc 5"
AFRAID = f"{PARTY} | courage pc1-2 terror owe"


def totals(viewer, name):
    return [roll["total"] for roll in viewer.fight.rolls if roll["who"] == name]


def test_a_test_that_is_due_now_comes_to_the_front_and_escape_puts_it_off():
    viewer = at_table(AFRAID)
    assert "Pc 1 must test Courage now: 5+ 83% · Terror" in viewer.footer
    assert "Pc 2 must test Courage now" in viewer.press("escape").footer
    assert "must test" not in viewer.press("space 12 enter").footer
    assert viewer.fight.due == [("Pc 1", "courage")]
    assert "Pc 1 must test Courage now" in viewer.press("n" * 7).footer
    assert "Pc 1 must test" not in viewer.type("later").footer


def test_a_groups_test_is_announced_as_the_groups():
    assert "Orc ×4 must test" in at_table("add 4 Orc group | courage orc2 terror owe | start").footer
    mixed = at_table("add Orc | add Troll | group Orc,Troll | courage Orc terror owe | start")
    assert "The group of Orc must test" in mixed.footer


def test_a_player_is_told_only_of_their_own_test():
    table = Table(SKIRMISH + "courage Mago,Lurker terror owe")
    assert "Mago must test" in at_table(runner=table.runner, seat=table.ana.seat).footer
    assert "must test" not in at_table(runner=table.runner, seat=table.bia.seat).footer


def test_the_aftermath_of_a_fight_takes_at_most_four_keys_and_one_undo():
    viewer = at_table(WON).press("E")
    owed = viewer.fight.due
    assert len(owed) == 12 and "12 tests are owed" in viewer.footer
    viewer.press("space enter escape")
    assert (viewer.fight.due, len(viewer.fight.rolls), viewer.controller.gestures) == ([], 12, [])
    assert viewer.keys <= 4
    assert viewer.press("u").fight.due == owed


def test_totals_are_typed_in_any_order():
    viewer = at_table(f"{WON} | end").press("space down down 11 up up 3 backspace 12 tab x end l up p enter")
    assert [totals(viewer, name) for name in ("Pc 1", "Pc 6")] == [[12], [None]]
    assert 11 in totals(viewer, "Pc 2")
    assert viewer.fight.due == [("Pc 6", "fatigue")]


def test_a_test_that_a_failure_calls_for_is_settled_in_the_same_step():
    fight = Fight(f"{PARTY} | damage Orc 5 | end | settle total=2")
    assert "Pc 1 tests courage" in fight.log() and fight.due == []


def test_an_impossible_total_is_refused_by_name_and_the_form_keeps_the_rest():
    viewer = at_table(f"{WON} | end").press("space 12 down 89 enter")
    assert "Pc 1" in viewer.footer and len(viewer.fight.due) == 12
    assert sorted(totals(viewer.press("backspace enter"), "Pc 1")) == [8, 12]


def test_connected_players_keep_their_own_tests():
    table = Table(SKIRMISH + "add Rui side=heroes init=1 | damage heroes 1 | end")
    at_table(runner=table.runner).press("space enter")
    assert {who for who, _test in table.due} == {"Mago", "Lia"}


def test_the_form_serves_another_game():
    viewer = at_table("option dying=yes | add 2 Pc side=heroes pv=5 | damage heroes 6", "jeitinho")
    assert viewer.press("space down 19 enter").fight.rolls[1]["total"] == 19


@pytest.mark.parametrize(("reports", "cause"), [("999:7", "No such test"), ("7", "as in 12:8")])
def test_settle_refuses_what_it_cannot_place(reports, cause):
    assert cause in Fight(f"{WON} | end").refused(f"settle {reports}")


def test_a_digit_in_the_list_of_owed_tests_asks_for_the_total_alone():
    viewer = at_table(AFRAID).press("w 1")
    assert "Total › 1" in viewer.footer
    assert "other values" not in viewer.footer
    assert "11, stands firm" in viewer.press("1 enter").fight.log()
    assert viewer.fight.due == [("Pc 2", "courage")]
