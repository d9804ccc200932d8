import pytest

from tests.fights import Fight, english
from tests.libraries import library, written
from ultenor_tui.core.errors import Malformed
from ultenor_tui.exchange.library.catalogue import Catalogue
from ultenor_tui.exchange.library.creature import Creature, shipped_creatures
from ultenor_tui.systems import find_game
from ultenor_tui.systems.packs.loading import load_pack

WIZARD = "add Cora side=heroes init=20 hp=30 level=5 int=18 slots_1=1 slots_2=1 slots_3=1 slots_5=1"


def played(fight, line):
    """Its log, on the fight as it stood, so that each action meets a whole target."""
    log = fight.do(line).log()
    fight.runner.submit("undo")
    return log


@pytest.mark.parametrize(("system", "count"), [("5e", 334), ("cairn", 7)])
def test_every_shipped_creature_plays_each_of_its_actions(system, count):
    bestiary = shipped_creatures(find_game(system))
    assert len(bestiary) == count
    spells = find_game(system).powers.ready_made()
    seen = set()
    for creature in bestiary.values():
        fight = Fight(f'add Dummy side=heroes hp=999 | add It like="{creature.name}"', system)
        for weapon in creature.sheet.get("weapons", ()):
            assert f"({weapon})" in played(fight, f'attack Dummy by=It with="{weapon}"'), creature.name
        for name, power in creature.sheet.get("powers", {}).items():
            if name not in spells or (name, str(power)) not in seen:
                seen.add((name, str(power)))
                assert f"uses {name}" in played(fight, f'use "{name}" Dummy by=It'), creature.name


def test_every_spell_can_be_picked_and_cast():
    spells = find_game("5e").powers.ready_made()
    assert len(spells) == 319
    slots = " ".join(f"slots_{level}=1" for level in range(1, 10))
    fight = Fight(f"add Cora side=heroes {slots} | add Dummy hp=999", "5e")
    for name in spells:
        fight.do(f'power Cora "{name}"')
        assert f"uses {name}" in played(fight, f'use "{name}" Dummy by=Cora')
        fight.runner.submit("undo")


def test_a_name_gives_the_shipped_sheet_unless_the_library_has_its_own():
    assert Fight("add goblin hp=3", "5e").sheet("goblin")["ac"] == 15
    library("5e").store(Creature("Goblin", {"ac": 11}))
    assert Fight("add Goblin", "5e").sheet("Goblin")["ac"] == 11


def test_the_library_finds_a_monster_by_its_powers_and_its_kind():
    found = Catalogue(library("5e")).search("undead paralyzing")
    assert [each.name for each in found] == ["Lich"]


def test_a_spell_grows_with_its_slot_and_a_cantrip_with_its_caster():
    fight = Fight(f"{WIZARD} | add Dummy hp=500 ac=1", "5e")
    fight.do("power Cora fireball | power Cora Fire Bolt | power Cora Cure Wounds | power Cora Scorching Ray")
    assert "10d6" in played(fight, "use Fireball Dummy by=Cora slot=5")
    assert "2d10" in played(fight, 'use "Fire Bolt" Dummy by=Cora dice=10')
    assert "needs a slot of 3" in fight.refused("use Fireball Dummy by=Cora slot=2")
    assert len(fight.do('use "Scorching Ray" Dummy by=Cora slot=3').rolls) == 4
    fight.do('damage Cora 20 | use "Cure Wounds" Cora by=Cora dice=1')
    assert fight.sheet("Cora")["hp"] == 15
    assert fight.do('use "Cure Wounds" Cora by=Cora dice=1,1').sheet("Cora")["hp"] == 21


def test_a_lasting_spell_strikes_again_without_a_slot():
    fight = Fight(f"{WIZARD} | add Dummy hp=500 | power Cora Moonbeam | use Moonbeam Dummy by=Cora", "5e")
    kept_up = fight.who("Cora").effects
    assert "2d10" in fight.do("use Moonbeam Dummy by=Cora slot=0").log()
    assert (fight.sheet("Cora")["slots_3"], fight.who("Cora").effects) == (1, kept_up)


def test_two_breaths_share_one_recharge():
    fight = Fight(f'{WIZARD} | add It like="Brass Dragon Wyrmling" | use "Sleep Breath" Cora by=It', "5e")
    assert "no use of Fire Breath" in fight.refused('use "Fire Breath" Cora by=It')
    assert "no use of Fire Breath" in fight.refused('use "Sleep Breath" Cora by=It')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Cure = { hael = 2 }", "Cure: A power has no field called “hael”"),
        ("Cure = 2", "Cure: A power needs its fields"),
        ("Cure = { size = 2 }", "size= needs area="),
        ("Cure = {", "powers.toml: Invalid"),
    ],
)
def test_a_faulty_ready_made_power_is_named(tmp_path, text, cause):
    written(tmp_path / "powers.toml", text)
    with pytest.raises(Malformed) as fault:
        load_pack({"id": "mine", "title": "Mine"}, tmp_path).powers.ready_made()
    assert cause in english(fault.value.reason)
