import pytest

from tests.fights import Fight
from ultenor_tui.core.state.events import SheetSet, Step

TOWER = "add Mago side=heroes init=12 intelecto=9 porte=7 vigor=8 virtue=2 | add Orc init=8 | start"


def test_a_spell_costs_an_action_and_its_mana_and_tires_above_two():
    fight = Fight(f"{TOWER} | cast 2")
    assert (fight.sheet("Mago")["mana"], fight["Mago"]["actions_used"], fight.due) == (7, 1, [])
    assert fight.do("cast 3").view["due"] == [{"who": "Mago", "test": "fatigue", "needed": 4, "now": True}]
    assert "only 4 Maná" in fight.refused("cast 5")


def test_a_failed_casting_test_spends_the_mana_and_strikes_nobody():
    fight = Fight(f"{TOWER} | cast 2 vs 8 at=Orc damage=20 dice=2,2")
    assert (fight.roll["needed"], fight.sheet("Mago")["mana"], fight.sheet("Orc")["wounds"]) == (5, 7, 0)


def test_a_save_against_a_spell_has_the_casters_intelecto_as_its_difficulty():
    spell = "cast 1 at=Orc save=reflexos damage=8"
    fight = Fight(f"{TOWER} | {spell} dice=5,4")
    assert (fight.roll["needed"], fight.sheet("Orc")["wounds"], fight["Orc"]["actions_used"]) == (9, 0, 0)
    assert fight.do(f"{spell} dice=4,4,2,2,2").sheet("Orc")["wounds"] == 1


def test_casting_onto_tirel_risks_virtude_until_the_day_ends():
    fight = Fight(f"{TOWER} | cast 3 tirel dice=3,4,3,3")
    assert (fight.due, fight.sheet("Mago")["virtue"]) == ([], 2)
    assert "Efeitos Desastrosos: 7" in fight.log()
    fight.do("cast 3 tirel dice=3,4,1,2")
    assert (fight.sheet("Mago")["virtue"], fight.sheet("Mago")["corruption"]) == (0, 1)
    assert fight.do("endday | endday").sheet("Mago")["virtue"] == 2


def test_a_full_half_of_the_roda_is_announced():
    assert "dark side" in Fight(f"{TOWER} | set Mago corruption=5 | cast 1 tirel dice=1,1,1,1").log()


def test_eight_unbroken_hours_restore_mana():
    fight = Fight(f"{TOWER} | cast 2 | end | rest Mago 4h | wait 1min | rest Mago 4h")
    assert fight.sheet("Mago")["mana"] == 7
    assert fight.do("rest Mago 4h").sheet("Mago")["mana"] == 9


def test_full_mana_follows_a_corrected_intelecto():
    assert Fight("add Mago | set Mago intelecto=9").sheet("Mago")["mana"] == 9


def test_esconjuro_makes_even_fearless_undead_test_courage_with_no_modifiers():
    fight = Fight(f"{TOWER} | damage Orc 5 | add Ossos undead=yes fearless=yes | banish bonus=2 dice=4,3")
    assert (fight.roll["needed"], fight["Mago"]["actions_used"]) == (7, 1)
    assert fight.view["due"] == [{"who": "Ossos", "test": "courage", "needed": 6, "now": True}]


def test_esconjuro_reaches_only_the_adjacent_undead():
    fight = Fight(f"{TOWER} | place Mago 10,10 | add Ossos undead=yes at=30,10")
    assert "No undead enemy is beside" in fight.refused("banish")
    assert "works on the undead" in fight.refused("banish Orc")


@pytest.mark.parametrize(
    ("given", "then", "now", "most"),
    [
        ("", "", 9, 9),
        ("mana=14", "", 14, 14),
        ("mana=3", "", 3, 9),
        ("mana_max=20", "", 20, 20),
        ("mana_max=4 mana=6", "", 6, 6),
        ("", "mana=14", 14, 14),
        ("mana=14", "mana=2", 2, 14),
        ("", "mana_max=4", 4, 4),
        ("", "intelecto=12", 12, 12),
        ("mana=7", "intelecto=5", 5, 5),
        ("mana=14", "intelecto=5", 14, 14),
        ("", "mana=10 intelecto=12", 10, 12),
    ],
)
def test_rest_restores_the_maximum_which_given_mana_raises(given, then, now, most):
    fight = Fight(f"add Mago side=heroes intelecto=9 {given}").do(then and f"set Mago {then}")
    assert (fight.sheet("Mago")["mana"], fight.sheet("Mago")["mana_max"]) == (now, most)
    assert fight.do("cast 2 by=Mago | rest Mago 8h").sheet("Mago")["mana"] == most


def test_a_sheet_from_before_there_was_a_maximum_gets_its_mana_back():
    fight = Fight("add Mago side=heroes intelecto=9")
    fight.runner.save.append(Step("set Mago mana=14", (SheetSet(fight.who("Mago").id, "mana", 14),)))
    assert fight.do("cast 2 by=Mago | rest Mago 8h").sheet("Mago")["mana"] == 14


def test_the_log_names_the_targets_of_a_spell_that_the_reader_can_see():
    fight = Fight(f"{TOWER} | add Vulto hidden init=1 | cast 2 at=Orc,Vulto")
    assert "Mago casts a spell at Orc, Vulto ·" in fight.log()
    assert "Mago casts a spell at Orc ·" in fight.log("players")
    assert "Mago casts a spell ·" in fight.do("cast 2 at=Vulto").log("players")
