"""The chances that are shown, against icepool and the rules written out afresh."""

import icepool
import pytest
from icepool import d20, d100

from tests.systems.jeitinho.cast import fight
from ultenor_tui.core.state.state import Term
from ultenor_tui.systems.jeitinho.rules.chase import chance_of_phase, progress
from ultenor_tui.systems.jeitinho.rules.damage import Strike
from ultenor_tui.systems.jeitinho.rules.reactions import chance_to_land
from ultenor_tui.systems.jeitinho.rules.rolls.checks import Check, percentile
from ultenor_tui.systems.jeitinho.rules.rolls.opposed import chance_to_win


def chance(die):
    return pytest.approx(float(die.probability(True)))


def kept(die, edge, under):
    if not edge:
        return die
    return die.lowest(2, 1) if (edge > 0) == under else die.highest(2, 1)


def rank(face, value):
    limits = [min(96, value), value // 2, value // 3, value // 5]
    level = 5 if face == 1 else -1 if face > 96 else sum(face <= limit for limit in limits)
    return level, min(96, value) - face


def beats(ours, theirs, edge=0):
    return icepool.map(lambda a, b: rank(a, ours) > rank(b, theirs), kept(d100, edge, True), d100)


@pytest.mark.parametrize("edge", [-1, 0, 1])
@pytest.mark.parametrize("value", [-3, 1, 7, 20, 26])
def test_a_d20_either_way(value, edge):
    over, under = kept(d20, edge, False), kept(d20, edge, True)
    assert Check("", (Term(value),), edge=edge).chance == chance(over.map(lambda x: x >= value or x == 20))
    rolled_under = Check("", (Term(value),), under=True, edge=edge)
    assert rolled_under.chance == chance(under.map(lambda x: x <= value or x == 1))


@pytest.mark.parametrize("edge", [-1, 0, 1])
@pytest.mark.parametrize("value", [-10, 1, 56, 99])
def test_a_d100(value, edge):
    passes = kept(d100, edge, True).map(lambda x: x == 1 or x <= min(value, 96))
    assert percentile("", [Term(value)], edge).chance == chance(passes)


@pytest.mark.parametrize("edge", [-1, 0, 1])
@pytest.mark.parametrize(
    ("hit", "dodge", "under"), [(4, 6, True), (2, 19, True), (7, 14, False), (9, 9, False)]
)
@pytest.mark.parametrize("shield", [False, True])
def test_an_attack_against_a_dodge(hit, dodge, under, shield, edge):
    def lands(a, b):
        ours, theirs = a - hit, dodge - b if under else b - dodge
        if ours < 0 or theirs < 0 or (shield and a == 20):
            return ours >= 0
        if b == (1 if under else 20):
            return False
        return ours >= theirs if a == 20 else ours > theirs

    attack, evasion = Check("", (Term(hit),), edge=edge), Check("", (Term(dodge),), under=under)
    assert chance_to_land(attack, evasion, shield) == chance(icepool.map(lands, kept(d20, edge, False), d20))


@pytest.mark.parametrize(("ours", "theirs", "edge"), [(60, 64, 0), (99, 10, -1), (25, 70, 1)])
def test_a_contest(ours, theirs, edge):
    found = chance_to_win(percentile("", [Term(ours)], edge), percentile("", [Term(theirs)]))
    assert found == chance(beats(ours, theirs, edge))


@pytest.mark.parametrize(
    "strike", [Strike(4, 5, 3, 5, False), Strike(3, 6, 2, 2, True), Strike(2, 6, 3, 1, False)]
)
def test_a_strike(strike):
    die = icepool.d(strike.sides)
    one = die <= strike.face if strike.under else die >= strike.face
    whole = icepool.map(lambda first, rest: first and 1 + rest >= strike.need, one, (strike.dice - 1) @ one)
    assert strike.chance == chance(whole)


def test_a_phase_whose_first_roll_is_hindered():
    played = fight("chase Ladrão vs Zé | hinder Ladrão dice=7")
    thief, later = played.who("Ladrão"), beats(54, 59)
    wins = icepool.map(lambda *rolls: sum(rolls) >= 2, beats(47, 59), later, later)
    assert chance_of_phase(played.state, thief, progress(thief)) == chance(wins)
