import pytest
from msgspec.structs import replace

from tests.fights import Fight, english
from tests.libraries import library, written
from ultenor_tui.commands.verbs.adding import KnownCreature, NewName
from ultenor_tui.commands.verbs.powers import PowerName
from ultenor_tui.commands.vocabulary import vocabulary_of
from ultenor_tui.core.dice import SeededDice
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.decide import decide
from ultenor_tui.core.rules.questions import Answers
from ultenor_tui.core.rules.verbs import Context
from ultenor_tui.core.state.events import Rolled, Said, SheetSet
from ultenor_tui.exchange.library.catalogue import Catalogue
from ultenor_tui.exchange.library.creature import Creature, shipped_creatures
from ultenor_tui.runner.sources import Sources
from ultenor_tui.systems.packs.loading import load_pack

WIZARD = "add Cora side=heroes init=20 hp=30 level=5 int=18 slots_1=1 slots_2=1 slots_3=1 slots_5=1"


def played(fight, line):
    """Its log, on the fight as it stood, so that each action meets a whole target."""
    log = fight.do(line).log()
    fight.runner.submit("undo")
    return log


def events_of(fight, sheet, lines):
    """The kinds of event that each line gives for that sheet. A runner would take too long over them all."""
    game, it = fight.runner.game, fight.who("It")
    it = replace(it, sheet=game.new_sheet(fight.state, it.side, sheet))
    state = replace(fight.state, combatants=fight.state.combatants | {it.id: it})
    for line in lines:
        call = vocabulary_of(game).parse(f"{line} by=It", Context(game, state, None))
        events = decide(game, state, call, Answers(call.args, SeededDice(1, line))).events
        yield set(map(type, events))


@pytest.mark.parametrize(("system", "count"), [("5e", 334), ("cairn", 7)])
def test_every_shipped_creature_plays_each_of_its_actions(system, count):
    fight = Fight("add Dummy side=heroes hp=999 | add It", system)
    bestiary, spells = shipped_creatures(fight.runner.game), fight.runner.game.powers.ready_made()
    assert len(bestiary) == count
    for creature in bestiary.values():
        sheet = creature.sheet
        powers = {name: each for name, each in sheet.get("powers", {}).items() if each != spells.get(name)}
        lines = [f'attack Dummy with="{name}"' for name in sheet.get("weapons", ())]
        lines += [f'use "{name}" Dummy' for name in powers]
        assert all(Said in events or Rolled in events for events in events_of(fight, sheet, lines))
        for each in sheet.get("powers", {}).values():
            assert set(each.get("attacks", ())) <= set(sheet.get("weapons", ())), creature.name
            assert not each.get("cost") or sheet[f"slots_{each['cost']}_max"], creature.name


def test_every_spell_can_be_cast():
    fight = Fight("add Dummy side=heroes hp=999 | add It", "5e")
    spells = fight.runner.game.powers.ready_made()
    assert len(spells) == 319
    slots = {f"slots_{level}": 1 for level in range(1, 10)}
    for name, spell in spells.items():
        (events,) = events_of(fight, slots | {"powers": {name: spell}}, [f'use "{name}" Dummy'])
        assert Said in events and (SheetSet in events or "cost" not in spell), name


def test_a_name_gives_the_shipped_sheet_unless_the_library_has_its_own():
    assert Fight("add goblin hp=3", "5e").sheet("goblin")["ac"] == 15
    library("5e").store(Creature("Goblin", {"ac": 11}))
    assert Fight("add Goblin", "5e").sheet("Goblin")["ac"] == 11


def test_the_start_of_a_name_suggests_the_monster_that_it_starts():
    assert "Adult Red Dragon" in Fight("add adult red", "5e").log()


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


def test_a_damaged_file_beside_a_pack_stops_no_suggestion(tmp_path):
    written(tmp_path / "powers.toml", "Cure = {")
    written(tmp_path / "creatures.toml", "[[creature")
    game, runner = load_pack({"id": "mine", "title": "Mine"}, tmp_path), Fight().runner
    context = Context(game, runner.state, Sources(game, runner.save, True))
    assert [*PowerName().offer(context), *KnownCreature().offer(context)] == []
    with pytest.raises(Malformed) as fault:
        NewName().look_up("Orc", context)
    assert "creatures.toml" in english(fault.value.reason)
