from collections import Counter

import icepool
import pytest
from msgspec.structs import replace

from tests.fights import Fight
from ultenor_tui.core.dice import SeededDice, chance_at_least, parse_dice
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.questions import Roll, Throw
from ultenor_tui.core.state.state import Odds
from ultenor_tui.core.text.words import joined
from ultenor_tui.core.views.odds import percent

TEST = Roll("test", None, "", 2, 6, Odds(joined("Aim"), 7, 0.5), (2, 12))


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [("2D6 + 3", "2d6+3"), ("d%", "1d100"), ("d8−d4-1+3", "1d8-1d4+2"), ("-2", "-2"), ("1000d6", "1000d6")],
)
def test_an_expression_is_tidied(typed, tidy):
    assert str(parse_dice(typed)) == tidy


@pytest.mark.parametrize(
    "typed", ["", "d", "2d", "0d6", "d1", "2d6+", "2d6 3", "1d6d6", "1001d6", "600d6+600d6", "٣d6"]
)
def test_what_is_no_roll_is_refused(typed):
    with pytest.raises(Malformed):
        parse_dice(typed)


@pytest.mark.parametrize(("count", "sides"), [(1, 20), (2, 6), (5, 8)])
def test_chances_agree_with_icepool(count, sides):
    pool = count @ icepool.d(sides)
    for needed in range(count * sides + 2):
        assert chance_at_least(needed, count, sides) == pytest.approx(float(pool.probability(">=", needed)))


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_seeded_dice_are_even():
    dice = SeededDice(1, "command")
    counts = Counter(dice.roll(6) for _die in range(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())


def test_a_seed_repeats_its_dice_but_an_undo_does_not():
    first = Fight("roll 20d6", seed=7)
    log = first.log()
    assert Fight("roll 20d6", seed=7).log() == log
    assert Fight("roll 20d6", seed=8).log() != log
    assert first.do("undo | roll 20d6").log() != log


@pytest.mark.parametrize(
    ("line", "total"), [("d10 dice=0", 10), ("d100 dice=00", 100), ("2d6-d4+1 dice=4,5,2", 8)]
)
def test_real_dice_read_as_they_show(line, total):
    assert Fight(f"roll {line}").log().endswith(f"= {total}")


def test_mod_adds_to_a_loose_roll():
    assert Fight("roll d6+1 mod=2 dice=4").log() == "Roll 1d6+3: 4+3 = 7"


def test_dice_that_are_not_given_are_rolled():
    assert "2d1000: 999+" in Fight("roll 2d1000 dice=999").log()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("roll d6 dice=7", "A d6 has no face “7”."),
        ("roll d20 dice=0", "A d20 has no face “0”."),
        ("roll d6 dice=3,4", "Dice left over: 4."),
        ("test Ana forca vs 5 total=1", "“1” is not a whole number from 2"),
        ("test Ana forca vs 5 total=7,8", "No test was left to take “8”."),
    ],
)
def test_impossible_dice_are_refused(line, message):
    assert message in Fight("add Ana").refused(line, Malformed)


def test_totals_go_to_the_tests_in_turn_and_a_lone_result_to_all():
    fight = Fight("add 3 Orc | test orc* forca vs 5 total=5,6,12")
    assert [roll["success"] for roll in fight.rolls] == [False, True, True]
    fight.do("test orc* forca vs 9 result=hit")
    assert [(roll["success"], roll["total"]) for roll in fight.rolls] == [(True, None)] * 3


@pytest.mark.parametrize(
    ("called", "throw"),
    [
        ("4 2", Throw((4, 2), 6)),
        ("4+2", Throw((4, 2), 6)),
        ("9", Throw(total=9)),
        ("raté", Throw(success=False)),
    ],
)
def test_a_player_calls_out_faces_a_total_or_a_result(called, throw):
    assert TEST.read(called) == throw


def test_the_kept_one_of_two_percentile_dice_may_show_00():
    assert Roll("test", None, "", 2, 100, totals=(1, 100)).read("00") == Throw(total=100)


def test_a_certain_test_is_not_asked_for_unless_its_face_matters():
    certain = replace(TEST, odds=Odds(joined("Aim"), 2, 1))
    assert [roll.needs_nobody for roll in (TEST, certain, replace(certain, graded=True))] == [
        False,
        True,
        False,
    ]


@pytest.mark.parametrize("called", ["", "13", "1 2 3", "7 1", "maybe"])
def test_an_impossible_call_is_refused(called):
    with pytest.raises(Malformed):
        TEST.read(called)
