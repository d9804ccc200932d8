import pytest

from tests.systems.jeitinho.cast import fight
from ultenor_tui.core.errors import Illegal


def points(played, name="Ladrão"):
    return played.sheet(name)["mercy_points"]


@pytest.mark.parametrize(
    ("how", "gained"),
    [
        *[
            (f"dice={face}", 5 + level)
            for face, level in [(56, 1), (29, 1), (28, 2), (18, 3), (11, 4), (1, 5)]
        ],
        ("dice=57", 2),
        ("result=pass", 6),
        ("bonus=1d6 dice=56,4", 10),
        ("bonus=1d6 dice=57", 2),
        ("with=labia dice=70", 8),
    ],
)
def test_the_points_of_an_appeal(how, gained):
    assert points(fight(f"spare Ladrão {how}", ze="skills=Lábia:70")) == gained


def test_taking_points_away_brings_the_spared_back():
    played = fight("sway Ladrão 9 | sway Ladrão -2")
    assert (points(played), played["Ladrão"]["out"]) == (7, False)
    assert points(played.do("sway Ladrão -20")) == 0


def test_some_cannot_be_spared():
    assert "cannot be spared" in fight(thief="mercy=none").refused("spare Ladrão", Illegal)


def test_one_roll_speaks_to_all_who_can_be_spared():
    played = fight("add Golem | add Cão mercy=20 | spare foes dice=56")
    assert [points(played, name) for name in ("Ladrão", "Golem", "Cão")] == [6, 0, 6]


def test_players_see_the_gain_but_not_the_goal():
    played = fight("spare Ladrão dice=56")
    assert "6 of 8" in played.log()
    assert played.log("players").endswith("+6 mercy · 5 QI + 1 Normal")


def test_the_spared_and_those_who_give_up_count_as_defeated():
    played = fight("add Cão | add Rato | sway Ladrão 8 | out Cão surrendered | out Rato fled | end")
    assert "Defeated, for experience: Ladrão, Cão\n" in played.log() + "\n"
