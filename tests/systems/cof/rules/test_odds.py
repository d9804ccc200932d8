"""Every chance shown, against icepool."""

from itertools import product

import icepool
import pytest

from ultenor_tui.core.state.state import Term
from ultenor_tui.core.text.words import joined
from ultenor_tui.systems.cof.rules.rolls.checks import Check
from ultenor_tui.systems.cof.rules.rolls.opposed import chance_to_win

DICE = list(product((20, 12), (1, 2)))


def kept(sides, dice):
    return icepool.d(sides).highest(dice, 1)


def check(needed, sides, dice):
    return Check(joined("test"), (Term(needed),), sides, dice)


def ranked(die, bonus):
    """A natural 20 beats, and a natural 1 loses to, any total."""
    return die.map(lambda face: {20: 1000, 1: -1000}.get(face, face + bonus))


@pytest.mark.parametrize(("sides", "dice"), DICE)
def test_against_a_number(sides, dice):
    for needed in range(-3, 26):
        expected = (ranked(kept(sides, dice), 0) >= needed).probability(True)
        assert check(needed, sides, dice).odds().chance == pytest.approx(float(expected))


@pytest.mark.parametrize(("mine", "theirs"), list(product(DICE, DICE)))
def test_opposed(mine, theirs):
    for bonus in (-25, -3, 0, 7):
        wins = icepool.map(
            lambda a, b: a >= b and a != -1000, ranked(kept(*mine), bonus), ranked(kept(*theirs), 0)
        )
        assert chance_to_win(check(-bonus, *mine), check(0, *theirs)) == pytest.approx(
            float(wins.probability(True))
        )
