import pytest

from tests.systems.jeitinho.cast import fight, needs
from ultenor_tui.core.errors import Malformed


@pytest.mark.parametrize(
    ("face", "level"),
    [(1, "Crítico"), (19, "Extremo"), (33, "Ótimo"), (49, "Bom"), (96, "Normal"), (97, "Desastre")],
)
def test_levels_of_success(face, level):
    assert fight(f"test Zé von dice={face}", ze="von=99").log().endswith(level)


@pytest.mark.parametrize(
    ("line", "needed"),
    [
        ("agilidade", ("<=", 68)),
        ("agi mod=10", ("<=", 78)),
        ("agi vs ótimo", ("<=", 22)),
        ("jet vs 12", (">=", 9)),
        ("corrida", ("<=", 59)),
        ("primeiros socorros", ("<=", 45)),
    ],
)
def test_what_a_test_needs(line, needed):
    assert needs(fight(f"test Zé {line}", ze='skills="Lábia 70; Primeiros socorros: 45"')) == [needed]


def test_a_test_costs_an_action_only_on_ones_own_turn():
    played = fight("test all agi")
    assert (played["Zé"]["actions_used"], played["Ladrão"]["actions_used"]) == (1, 0)


def test_an_opposed_test():
    played = fight("test Zé jet vs Ladrão.qi dice=44,25")
    assert needs(played) == [("<=", 86), ("<=", 50)]
    assert played.log().endswith("Ladrão beats Zé")


def test_a_quick_brawl_takes_the_better_skill():
    played = fight("brawl Ladrão dice=60,22", ze="briga=40 luta=70")
    assert needs(played) == [("<=", 70), ("<=", 22)]
    assert played.log().endswith("Zé beats Ladrão")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("test Zé voar", "no attribute or skill"),
        ("set Zé skills=Lábia", "not a skill with its value"),
        ("set Zé agi=100", "from 1 to 99"),
        ("weapon Zé soco strike=2d6+1", "dice of one size"),
    ],
)
def test_mistakes_are_named(line, cause):
    assert cause in fight().refused(line, Malformed)
