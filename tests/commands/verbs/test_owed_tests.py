from itertools import product

import pytest
from msgspec.structs import replace

from tests.fights import Fight
from ultenor_tui.core.rules.owed_tests import owed_rolls
from ultenor_tui.core.state.state import OwedEntry


@pytest.fixture
def fight():
    """Bia owes courage after the fight, and then Ana fatigue at the end of the round."""
    return Fight(
        "add Ana side=heroes init=9 | add Bia side=heroes init=5 | start | damage Bia 1 | act | act | act"
    )


def test_tests_are_listed_as_they_fall_due(fight):
    assert fight.due == [("Ana", "fatigue"), ("Bia", "courage")]
    assert [owed["now"] for owed in fight.view["due"]] == [False, False]
    assert [owed["now"] for owed in fight.do("next | next").view["due"]] == [True, False]


def test_due_rolls_the_first_or_those_of_the_one_named(fight):
    assert fight.do("due result=pass").due == [("Bia", "courage")]
    assert fight.do("undo | due Bia result=pass").due == [("Ana", "fatigue")]


def test_a_whole_side_is_waived_at_once_or_only_what_is_ripe(fight):
    assert fight.do("due skip heroes").due == []
    assert fight.do("undo | next | next | due skip heroes now").due == [("Bia", "courage")]


def test_like_tests_merge_into_one_roll(fight):
    fight.do("damage Bia 1 | due Bia result=pass")
    assert len(fight.rolls) == 1
    assert fight.refused("due Bia") == "No such test is owed."


def test_a_group_rolls_once_for_each_named_cause():
    state = Fight("add 2 Orc group").state
    owed = product(("terror", "numbers"), state.combatants)
    entries = tuple(
        OwedEntry(id_, who, "courage", cause, merges=cause) for id_, (cause, who) in enumerate(owed, 3)
    )
    assert [owed_roll.causes for owed_roll in owed_rolls(replace(state, due=entries))] == [
        ["terror"],
        ["numbers"],
    ]


def test_what_is_owed_leaves_with_the_one_who_owes_it(fight):
    assert fight.do("remove Ana").due == [("Bia", "courage")]


def test_what_is_still_owed_is_due_at_once_in_the_next_fight(fight):
    fight.do("end | start")
    assert ("Bia", "courage") in fight.due
    assert all(owed["now"] for owed in fight.view["due"])
