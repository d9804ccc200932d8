import pytest

from tests.systems.cof.cast import OGRE, pv, scene


def mage(script=""):
    """Maëlo has the turn, 9 PM, and +6 in magic."""
    return scene(f"add Maëlo side=heroes profile=magicien level=3 int=16 dex=12 | {OGRE} | start | {script}")


@pytest.mark.parametrize(("rank", "cost"), [(1, 0), (2, 0), (3, 1), (4, 2), (5, 3)])
def test_the_cost_of_a_rank(rank, cost):
    fight = mage(f"cast {rank}")
    assert (fight.sheet("Maëlo")["pm"], fight["Maëlo"]["actions"]) == (9 - cost, {"A": 1})


def test_a_spell_needs_its_mana():
    assert "costs 3 PM" in mage("set Maëlo pm=2").refused("cast 5")


def test_a_harmful_spell_is_a_magic_attack():
    fight = mage("cast 3 Ogre dm=2d6 dice=10,3,4")
    assert (fight.roll["needed"], pv(fight, "Ogre")) == (10, 30)


def test_all_who_are_hit_take_one_roll_of_damage():
    fight = mage("add 2 Rat pv=20 | cast 4 foes dm=1d6 dice=10,4,2,15")
    assert [pv(fight, name) for name in ("Ogre", "Rat 1", "Rat 2")] == [33, 20, 13]


@pytest.mark.parametrize(("dice", "face"), [("1d4", 6), ("1d6", 8), ("1d8", 10), ("1d10", 10)])
def test_as_an_l_the_dice_grow(dice, face):
    assert "has no face" in mage().refused(f"cast 1 Ogre dm={dice} auto limited dice={face + 1}")
    fight = mage(f"cast 1 Ogre dm={dice} auto limited dice={face}")
    assert (pv(fight, "Ogre"), fight["Maëlo"]["actions"]) == (37 - face, {"L": 1})


def test_as_an_l_a_harmless_spell_lasts_or_carries_twice_as_far():
    assert "Armure for 6 rounds" in mage("cast 2 effect=Armure rounds=3 limited").log()
    apart = "place Maëlo 5,5 | place Ogre 45,5 | cast 2 Ogre effect=ralenti range=10 dice=19"
    assert mage(apart).roll["needed"] == 15
    assert mage(apart + " double=range").roll["needed"] == 10
    assert "neither harms nor heals" in mage().refused("cast 1 heal=1d8 double=range")


def test_a_healing_spell():
    assert pv(mage("damage Maëlo 8 | cast 1 heal=1d8+1 dice=4"), "Maëlo") == 7


@pytest.mark.parametrize("condition", ["muet", "ligote", "immobilise"])
def test_an_incantation_needs_voice_hands_and_freedom(condition):
    assert "able to speak" in mage(f"effect Maëlo {condition}").refused("cast 1")


def test_darkness_bars_only_spells_that_need_sight():
    fight = mage("option light=dark")
    assert "too dark" in fight.refused("cast 1 Ogre dm=1d6")
    assert fight.do("cast 1 Ogre dm=1d6 sightless dice=2").roll["needed"] == 10 + 10 - 5


def test_a_named_spell_is_typed_once_and_never_becomes_the_usual_attack():
    fight = mage("cast 3 Ogre dm=2d6 auto name=Gerbe dice=1,1 | cast 1 Ogre with=gerbe free dice=2,2")
    assert (pv(fight, "Ogre"), fight.sheet("Maëlo")["pm"]) == (40 - 5 - 7, 7)
    assert "Gerbe" not in fight.do("attack Ogre free dice=2").log()


def test_a_spell_costs_its_mana_when_it_is_used_as_an_attack():
    fight = mage("weapon Maëlo Foudre rank=4 dm=1d6 | attack Ogre dice=10,2")
    assert (pv(fight, "Ogre"), fight.sheet("Maëlo")["pm"]) == (35, 7)
    assert "able to speak" in fight.do("effect Maëlo muet").refused("attack Ogre free")


def test_a_kept_spell_that_does_no_damage_is_cast_and_is_no_attack():
    fight = mage("weapon Maëlo Boue rank=2 effect=Ralenti rounds=2")
    assert "use “cast”" in fight.refused("attack Ogre with=boue")
    assert fight.do("cast 2 Ogre with=boue dice=10")["Ogre"]["effects"] == ["ralenti"]


def test_a_spell_with_no_roll_cannot_buy_twice_its_range():
    fight = mage("add Page side=heroes at=35,5 | place Maëlo 5,5 | damage Page 5")
    assert "reaches 10 m" in fight.refused("cast 1 Page heal=2 range=10")
    assert pv(fight.do("cast 1 Page heal=2 range=15"), "Page") == 7


@pytest.mark.parametrize(
    ("gear", "is_warned"),
    [
        ("weapon Aubin bâton", False),
        ("weapon Aubin masse | set Aubin shield=1", True),
        ("weapon Aubin arc long", True),
        ("weapon Aubin arc long | effect Aubin desarme", False),
        ("weapon Aubin mains nues | set Aubin shield=1", False),
    ],
)
def test_casting_with_full_hands_draws_a_warning(gear, is_warned):
    log = scene(f"add Aubin side=heroes | {gear} | cast 1 by=Aubin").log()
    assert ("needs free hands" in log, "casts a spell" in log) == (is_warned, True)


@pytest.mark.parametrize(("level", "left"), [(0, 19), (2, 14)])
def test_a_weapon_with_a_magic_level_is_magique(level, left):
    fight = scene(
        f"add Brune side=heroes | add Spectre pv=20 rd=5/magie | weapon Brune lame dm=6 magic_level={level}"
    )
    assert fight.do("attack Spectre by=Brune dice=15").sheet("Spectre")["pv"] == left
