import pytest

from tests.systems.cof.cast import duel, pv
from tests.viewers import see_table


@pytest.mark.parametrize("wish", ["luck", "luck=yes", "chance=oui"])
def test_a_pc_turns_a_miss_into_a_hit(wish):
    fight = duel(f"attack Ogre {wish} dice=2,5")
    assert (pv(fight, "Ogre"), fight.sheet("Brune")["pc"]) == (32, 2)


@pytest.mark.parametrize("words", ["dice=5", "luck dice=1", "luck dice=12,1", "luck mod=-1 dice=2"])
def test_no_pc_is_spent_unasked_or_in_vain(words):
    assert duel(f"attack Ogre {words}").sheet("Brune")["pc"] == 3


def test_there_is_no_luck_without_a_pc():
    assert "no PC left" in duel("set Brune pc=0").refused("attack Ogre luck dice=5")


@pytest.mark.parametrize(
    ("setting", "line", "asked"),
    [
        ("", "attack Ogre dice=5", True),
        ("", "attack Ogre dice=1", False),
        ("", "attack Ogre result=fail", False),
        ("set Brune pc=0", "attack Ogre dice=5", False),
        ("next", "attack Brune dice=5", False),
    ],
)
def test_the_screen_asks_only_when_it_would_matter(setting, line, asked):
    viewer = see_table(runner=duel(setting).runner).type(line)
    assert ("Spend a PC" in viewer.text) == asked


def test_with_hidden_odds_a_pc_is_a_gamble_so_that_asking_tells_nothing():
    fight = duel("option odds=hidden | set Ogre def=30 | attack Ogre dice=3 luck")
    assert (fight.roll["success"], fight.sheet("Brune")["pc"]) == (False, 2)


@pytest.mark.parametrize("line", ["for vs 9 luck dice=5", "for vs Ogre.for luck dice=5,9"])
def test_with_luck_the_die_never_needs_less_than_2(line):
    fight = duel(f"test Brune {line}")
    assert (fight.roll["needed"], fight.roll["success"]) == (2, True)
    assert "− 10 PC + 3 as a 1 fails" in fight.log()
