from functools import cache

import pytest
from icepool import Die, d6

from tests.fights import Fight
from ultenor_tui.core.rules.questions import Choose, Roll
from ultenor_tui.systems.ultenor.sheet.ranks import Rank, chance

# Deep enough that every total up to the highest one checked is exact.
EXPLODING = d6.explode(depth=6)


@cache
def total_of(rank, first, second):
    """A pair that stands, with what its sixes add, written from the rule and not from the code."""
    sixes, total = (first, second).count(6), first + second
    if rank < Rank.BLUE or not sixes:
        return Die([total])
    if sixes == 1 or rank == Rank.BLUE:
        return total + EXPLODING
    if rank == Rank.RED:
        return total + EXPLODING + EXPLODING
    return total + Die([a + b + (EXPLODING if 6 in (a, b) else 0) for a in range(1, 7) for b in range(1, 7)])


@cache
def after_reroll(rank, high):
    return Die([total_of(rank, face, high) for face in range(1, 7)])


def by_icepool(rank, needed):
    def played(pair):
        low, high = pair
        keeps = low + high >= needed or (rank >= Rank.BLUE and high == 6 and low >= 4)
        if (rank >= Rank.GREEN and low == 1) or (rank >= Rank.YELLOW and not keeps):
            return after_reroll(rank, high)
        return total_of(rank, low, high)

    return d6.pool(2).expand().map(played, star=False).probability(">=", needed)


@pytest.mark.parametrize("rank", Rank)
def test_the_odds_are_exact_at_every_rank(rank):
    for needed in range(31):
        assert chance(rank, needed) == float(by_icepool(rank, needed)), needed


@pytest.mark.parametrize(
    ("rank", "needed", "dice", "total"),
    [
        ("none", 6, "1,4", 5),
        ("green", 6, "1,4,3", 7),
        ("green", 6, "1,1,2", 3),
        ("green", 8, "2,4", 6),
        ("amarela", 8, "3,4,1", 5),
        ("yellow", 7, "3,4", 7),
        ("yellow", 12, "6,6", 12),
        ("blue", 12, "6,4,6,2", 18),
        ("blue", 12, "6,3,5,2", 13),
        ("blue", 15, "6,6,3", 15),
        ("orange", 15, "6,6,6,6,1", 25),
        ("red", 15, "6,6,6,6,1,2", 27),
    ],
)
def test_each_rank_throws_its_own_dice(rank, needed, dice, total):
    fight = Fight(f"add Lia agilidade=6 arco={rank} | test Lia arco vs {needed} dice={dice}")
    assert fight.roll["total"] == total


def test_a_player_may_keep_a_die_against_the_usual_advice():
    fight = Fight("add Lia agilidade=6 arco=blue | test Lia arco vs 12 dice=6,3,4 reroll=keep")
    assert fight.roll["total"] == 13


def asked(rank, needed, typed):
    """What is asked next of a player with real dice, who has typed this."""
    runner = Fight(f"add Lia side=heroes agilidade=6 arco={rank}").runner
    pending = runner.submit(f"test Lia arco vs {needed}", asking=True)
    answer = pending.question.read(typed) if typed else None
    return getattr(runner.answer(pending, answer), "question", None)


def test_a_reroll_is_a_question_only_when_it_is_a_gamble():
    assert isinstance(asked("blue", 12, "6 3"), Choose)
    assert isinstance(asked("yellow", 8, "3 4"), Roll)
    assert asked("yellow", 6, "3 4") is None


def test_nothing_more_is_asked_after_a_total_or_the_dice_of_the_app():
    assert asked("red", 12, "14") is None
    assert asked("red", 12, "hit") is None
    assert asked("red", 12, "") is None


def test_a_die_that_cannot_change_the_result_is_not_asked_for():
    assert asked("green", 5, "1 5") is None
    assert asked("yellow", 11, "2 3") is None
