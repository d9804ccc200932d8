import pytest

from tests.systems.cof.cast import duel, scene

HERO = 'add A side=heroes for=14 dex=16 voies="Voie de l\'acrobate 2"'


@pytest.mark.parametrize(
    ("setting", "test", "needed"),
    [
        ("", "for vs 15", 13),
        ("", "force contre très difficile", 18),
        ("set A armour=cuir shield=2", "dex vs 15", 14),
        ("set A armour=cuir proficient=no", "for vs 15", 16),
        ("option rain=on", "con vs 15", 17),
        ("option rain=on", "int vs 15", 15),
        ("effect A aveugle", "int vs 15", 20),
        ("", "dex vs 15 voie=acrobate", 10),
        ("", "dex vs 15 voie=3 capacite=5 mod=2", 5),
        ("add B def=17", "for vs B.def", 15),
    ],
)
def test_the_number_needed(setting, test, needed):
    assert scene(f"{HERO} | {setting} | test A {test}").roll["needed"] == needed


def test_a_superior_ability_keeps_the_better_die():
    roll = scene("add A superior=sag | test A sag vs 11 dice=4,12").roll
    assert (roll["total"], roll["success"], roll["chance"]) == (12, True, 0.75)


@pytest.mark.parametrize(
    ("dice", "won"), [("15,5", True), ("14,5", False), ("20,19", True), ("2,1", True), ("1,1", False)]
)
def test_opposed(dice, won):
    assert scene(f"{HERO} | add Ogre mod_for=12 | test A for vs Ogre.for dice={dice}").roll["success"] == won


def test_no_luck_beats_a_rivals_natural_20():
    fight = scene(f"{HERO} | add Rat | test A for vs Rat.for luck dice=19,20")
    assert (fight.roll["success"], fight.sheet("A")["pc"]) == (False, 3)


@pytest.mark.parametrize(("face", "seconds", "success"), [(10, 7 * 60, False), (20, 7 * 3600, True)])
def test_taking_10_or_20_costs_time(face, seconds, success):
    fight = scene(f"{HERO} | test A for vs 15 take={face} dice=3,4")
    assert (fight.view["clock"], fight.roll["success"]) == (seconds, success)
    assert "no time" in duel().refused(f"test Brune for vs 10 take={face}")


def test_a_test_is_an_action_only_on_ones_own_turn_and_never_for_a_save():
    fight = duel("test Ogre for vs 10 | test Brune con vs 10 save")
    assert fight["Ogre"]["actions"] == fight["Brune"]["actions"] == {}
    assert fight.do("test Brune for vs 10")["Brune"]["actions"] == {"A": 1}


def test_a_load_slows_then_weakens_then_pins():
    fight = duel("place Brune 5,5 | carry Brune small=4 medium=4 large=2 | move 45,5 free")
    assert fight.sheet("Brune")["enc"] == 10
    assert "can go 10 m (20 cm)" in fight.do("set Brune enc=11").refused("move 66,5")
    assert "d12" in fight.refused("test Brune dex vs 10 dice=13")
    assert fight.do("test Brune for vs 10 save dice=13").roll["success"]
    assert "d12" in fight.do("set Brune enc=21").refused("attack Ogre dice=13")
    assert "Ralenti" in fight.refused("defend total")
    assert "Immobilisé" in fight.do("set Brune enc=31").refused("move 46,5")


def test_an_opposed_roll_is_logged_with_the_chance_that_the_rivals_die_left():
    roll = scene(f"{HERO} | add Ogre mod_for=5 | test A for vs Ogre.for dice=15,8").roll
    assert (roll["needed"], roll["chance"]) == (11, 0.5)


def test_a_voie_on_the_sheet_goes_before_a_number_of_ranks():
    assert scene("add A points=1 | learn A 26 | test A for vs 10 voie=26").roll["needed"] == 9


@pytest.mark.parametrize(
    ("how", "needed", "chance"),
    [
        ("vs 5 mod=13 dice=9", 2, 0.95),
        ("vs 30 dice=9", 30, 0.05),
        ("vs 5 mod=13 take=10", 2, 1),
        ("vs Ogre.for mod=15 dice=9,3", 2, 0.95),
        ("vs Ogre.for mod=15 dice=9,20", 20, 0.05),
        ("vs Ogre.for mod=-15 dice=9,1", 2, 0.95),
    ],
)
def test_the_number_needed_allows_for_the_naturals(how, needed, chance):
    fight = scene(f"add Brune side=heroes | add Ogre | test Brune for {how}")
    assert (fight.roll["needed"], fight.roll["chance"]) == (needed, pytest.approx(chance))
    assert f"needs {needed}+" in fight.log()
    assert ("only a natural 20" in fight.log()) == (needed > 20)


@pytest.mark.parametrize(
    ("how", "needed"),
    [
        ("dex vs 15", 15),
        ("dex vs 15 racial=discretion voie=2", 8),
        ("dex vs 15 racial=3", 12),
        ("con vs 15", 13),
        ("con vs 15 racial=con", 13),
        ("for vs 15", 16),
    ],
)
def test_racial_bonuses_add_to_a_test(how, needed):
    fight = scene(f'add Lise side=heroes racial="discrétion +5, CON 2, for -1" | test Lise {how} dice=20')
    assert fight.roll["needed"] == needed


def test_a_racial_bonus_must_be_on_the_sheet():
    fight = scene("add Lise side=heroes")
    assert fight.refused("test Lise dex vs 9 racial=vue") == "Lise has no racial bonus called “vue”."
    assert "a name and its bonus" in fight.refused("set Lise racial=vue")
