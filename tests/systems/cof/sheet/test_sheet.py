import pytest

from tests.systems.cof.cast import duel, scene, shown


@pytest.mark.parametrize(("score", "modifier"), [(1, -4), (3, -4), (9, -1), (10, 0), (11, 0), (18, 4)])
def test_modifiers(score, modifier):
    assert scene(f"add A for={score}").sheet("A")["mod_for"] == modifier


def test_a_hero_needs_only_scores_a_profile_and_gear():
    fight = scene("add A profil=prêtresse niveau=3 for=14 dex=12 sag=16 cha=14 armure=cotte bouclier=grand")
    assert shown(fight, "A", "def", "init", "melee", "ranged", "magic") == (18, 12, 5, 4, 6)
    assert shown(fight, "A", "dv", "pv", "pc", "pr", "pm") == (8, 18, 5, 5, 6)


@pytest.mark.parametrize(
    ("profile", "mana"), [("magicien", 9), ("ensorceleur", 8), ("barde", 5), ("moine", 0)]
)
def test_mana_by_profile(profile, mana):
    assert scene(f"add A profile={profile} level=3 int=16 cha=14 sag=12").sheet("A")["pm"] == mana


def test_a_given_value_wins_until_it_is_emptied():
    fight = scene("add A dex=18 def=11 mod_for=7")
    assert shown(fight, "A", "def", "melee") == (11, 8)
    assert fight.do("set A def=").sheet("A")["def"] == 14


@pytest.mark.parametrize("reserve", ["pv", "pc", "pr", "pm"])
def test_a_reserve_and_its_maximum_follow_each_other(reserve):
    fight, both = duel(f"set Ogre {reserve}=50"), (reserve, f"{reserve}_max")
    assert shown(fight, "Ogre", *both) == (50, 50)
    assert shown(fight.do(f"set Ogre {reserve}_max=30"), "Ogre", *both) == (30, 30)


def test_a_new_score_displaces_a_stat_blocks_modifier():
    assert scene("add A mod_for=7 | set A for=14").sheet("A")["mod_for"] == 2


def test_what_is_typed_beside_a_creature_takes_effect():
    fight = scene('add Chef like="Troll du gué" pv=60 for=30 dm=1d4 | add A pv=9')
    assert shown(fight, "Chef", "pv", "pv_max", "mod_for") == (60, 60, 10)
    assert fight.do("attack A by=Chef dice=15,3").sheet("A")["pv"] == 6


@pytest.mark.parametrize(
    ("pair", "cause"),
    [
        ("armour=c", "not one of"),
        ("dv=7", "not one of"),
        ("voies=bouclier", "its rank"),
        ('voies="air 6"', "1 to 5"),
    ],
)
def test_bad_values_name_their_cause(pair, cause):
    assert cause in scene().refused(f"add A {pair}")


def test_an_ability_with_a_sign_is_a_modifier_and_one_with_a_star_is_superior():
    fight = scene("add Ours for=+6* dex=-1 con=+0 mod_sag=2* | set Ours int=4*")
    assert shown(fight, "Ours", "mod_for", "mod_dex", "mod_con", "mod_int", "mod_sag") == (6, -1, 0, -3, 2)
    assert fight.sheet("Ours")["superior"] == ["for", "int", "sag"]
