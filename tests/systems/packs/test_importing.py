import json

import pytest

from tests.fights import english
from tests.libraries import library
from tests.packs import pack_of
from ultenor_tui.core.errors import Malformed
from ultenor_tui.exchange.creature_import import creatures_in_text
from ultenor_tui.systems.packs.importing import blocks
from ultenor_tui.systems.packs.importing.patterns import NUMBER, Pattern
from ultenor_tui.systems.packs.mistakes import BadPack

OF_2014 = """Fen Stalker
Large fey, neutral
Armor Class 13 (hide)
Hit Points 45 (6d10 + 12)
Speed 0 ft., fly 40 ft.
STR DEX CON INT WIS CHA
16 (+3) 8 (−1) 14 (+2) 7 (−2) 12 (+1) 9 (−1)
Saving Throws Dex +1, Wis +3
Skills Stealth +4
Damage Resistances cold, moonlight; bludgeoning, piercing,
and slashing from nonmagical attacks
Challenge 1/2 (100 XP)
Mist Walker. It leaves no tracks.
Innate Spellcasting. It needs no components (spell save DC 11):
At will: fire bolt
2/day each: hold person, marsh light
Actions
Multiattack. It makes three attacks: one with its beak and two with its talons.
Beak. Melee Weapon Attack: +5 to hit, reach 10 ft., one
target. Hit: 7 (1d8 + 3) piercing damage plus 3 (1d6) cold damage. The target must succeed on a DC 12
Constitution saving throw or be poisoned for 1 minute.
Talon. Melee or Ranged Weapon Attack: +5 to hit, reach 5 ft. or range 20/60 ft., one target.
Hit: 1 slashing damage.
Legendary Actions
It can take 2 legendary actions.
Peck (Costs 2 Actions). It makes one beak attack.
"""
OF_2024 = """## Reed Piper
*Small Fey, Neutral*
**AC** 12 **Initiative** +3 (13)
**HP** 1,200 (4d6 + 4)
| | | MOD | SAVE |
|:--|:--|:--|:--|
| **Str** | 8 | −1 | −1 |
| **Dex** | 14 | +2 | +4 |
**Immunities** Poison; Charmed, Poisoned
### Bonus Actions
***Shrill Note (Recharge 5–6).*** *Wisdom Saving Throw:* DC 12, each creature in a 15-foot Cone.
*Failure:* 7 (2d6) Psychic damage, and the target has the Deafened condition. *Success:* Half damage.
"""


def read(text, system="5e"):
    found = creatures_in_text(library(system), text)
    assert not found.faults
    return {each.name: each.sheet for each in found.creatures}, "\n".join(map(english, found.remarks))


def has(values, **expected):
    return {key: values.get(key) for key in expected} == expected


def test_a_block_of_2014_gives_its_sheet_weapons_and_powers():
    sheets, remarks = read(OF_2014)
    sheet = sheets["Fen Stalker"]
    assert has(sheet, ac=13, hp_max=45, speed=40, size="large", dex=8, save_dex=1, save_wis=3, stealth=4)
    assert has(sheet, cr="1/2", resistant=["cold", "nonmagical"], legendary=2, spell_dc=11)
    assert has(sheet["weapons"]["Beak"], attack=5, reach=10, damage="1d8+3", extra="1d6", extra_type="cold")
    assert has(sheet["weapons"]["Talon"], damage="1", reach=5, range=20, long_range=60)
    powers = sheet["powers"]
    assert has(powers[sheet["weapons"]["Beak"]["rider"]], save="con", dc=12, effect="poisoned", rounds=10)
    assert powers["Multiattack"]["attacks"] == ["Beak", "Talon", "Talon"]
    assert has(powers["Peck"], attacks=["Beak"], actions="legendary", action_count=2)
    assert has(powers["Hold Person"], uses=2, cost=None, effect="paralyzed")
    assert "leaves no tracks" in sheet["notes"]
    assert "Passed over: moonlight" in remarks and "play: Mist Walker, marsh light" in remarks


def test_a_block_of_2024_reads_through_markdown_and_after_another():
    sheets, _remarks = read(f"{OF_2014}\n{OF_2024}".replace("\n", "\r\n"))
    assert sheets["Fen Stalker"] == read(OF_2014)[0]["Fen Stalker"]
    sheet = sheets["Reed Piper"]
    assert has(
        sheet, ac=12, init_bonus=3, hp_max=1200, str=8, save_dex=4, immune=["poison", "charmed", "poisoned"]
    )
    note = sheet["powers"]["Shrill Note"]
    assert has(note, actions="bonus", recharge=5, save="wis", dc=12, area="cone", size=15)
    assert has(note, damage="2d6", type="psychic", saved="half", effect="deafened")


def test_a_cone_takes_no_range_from_its_words():
    breath = "Gust. It exhales in a 15-foot cone. Each creature within 15 feet makes a DC 12 Dexterity save."
    sheets, _remarks = read(f"Newt\nArmor Class 12\nHit Points 9\nActions\n{breath}")
    assert has(sheets["Newt"]["powers"]["Gust"], area="cone", size=15, range=None)


def test_a_terminal_s_colours_change_nothing():
    assert read(OF_2014.replace("45", "\x1b[1;31m45\x1b[0m")) == read(OF_2014)


def test_json_is_read_as_the_block_that_it_describes_and_what_is_dropped_is_told():
    bite = "Melee Weapon Attack: +3 to hit, reach 5 ft. Hit: 4 (1d6 + 1) piercing damage"
    newt = {
        "Name": "Newt",
        "HP": {"Value": 4},
        "AC": {"Value": 11},
        "Saves": [{"Name": "Con", "Modifier": -1}],
    }
    newt |= {"Actions": [{"Name": "Bite", "Content": bite}], "Hoard": "moss"}
    eft = {"name": "Eft", "hit_points": 5, "armor_class": [{"value": 12}], "challenge_rating": 0.25}
    eft["actions"] = [
        {"name": "Spit", "desc": "It spits", "usage": {"min_value": 6}},
        {"name": "Bite", "desc": bite},
    ]
    sheets, remarks = read(json.dumps({"results": [newt, eft]}))
    assert has(sheets["Newt"], hp_max=4, ac=11, save_con=-1) and has(sheets["Eft"], hp_max=5, ac=12, cr="1/4")
    assert sheets["Newt"]["weapons"] == sheets["Eft"]["weapons"] != {}
    assert sheets["Eft"]["powers"]["Spit"]["recharge"] == 6
    assert "Newt: Passed over: Hoard" in remarks


def test_what_json_lacks_or_leaves_unnamed_is_told():
    traits = [{"Name": "a very slow swimmer", "Content": "It drifts"}, {"Name": "12", "Content": "It glows"}]
    text = json.dumps({"Name": "Newt", "HP": {"Value": None}, "AC": {"Value": 11}, "Traits": traits})
    sheets, remarks = read(f"```json\n{text}\n```")
    assert sheets["Newt"]["traits"] == "a very slow swimmer" and "It glows" in sheets["Newt"]["notes"]
    assert "HP was not found" in remarks and "Kept as notes: 12. It glows" in remarks


def test_cairn_reads_one_line_with_its_name_above_or_before():
    text = """---\nlayout: page\n---\n# Mire Ox

7 HP, 2 Armor, 15 STR, 0 WIL, horns (d8+d8, _blast_) or bow (d6)
- Hates bells.\n\nWisp: 1 HP, 16 DEX, cold touch (d4, ignores armor)"""
    sheets, remarks = read(text, "cairn")
    assert has(sheets["Mire Ox"], hp_max=7, armor=2, str_max=15, wil_max=0, notes="Hates bells.")
    weapons = {"Horns": {"damage": "1d8+1d8", "blast": True}, "Bow": {"damage": "1d6", "range": 100}}
    assert sheets["Mire Ox"]["weapons"] == weapons
    assert has(sheets["Wisp"], dex_max=16, weapon="Cold touch") and "ignores armor" in sheets["Wisp"]["notes"]
    assert "Wisp: Kept as notes" in remarks


def test_a_roster_s_numbered_attacks_become_weapons():
    sheets, _remarks = read("Name,HP,Attack 1 damage,Attack 2 Damage\nNewt,4,1d4,N/A\nEft,5,1d6,2d6+1\n")
    assert sheets["Newt"]["weapons"] == {"Attack 1": {"damage": "1d4"}}
    assert sheets["Eft"]["weapons"]["Attack 2"] == {"damage": "2d6+1"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Armor Class 12\nHit Points 4", "name is missing"),
        ('[{"Name": "Newt", "HP"', "cannot be read as JSON"),
    ],
)
def test_a_broken_block_is_refused_with_its_cause(text, cause):
    with pytest.raises(Malformed) as fault:
        read(text)
    assert cause in english(fault.value.reason)


def test_a_pattern_never_goes_back_on_a_choice():
    assert Pattern("<a|a b> c").search("a b c") is None
    assert Pattern("[a ]" * 70 + "b").search("a " * 70) is None
    assert Pattern("x ... {n} ft", {"n": NUMBER}).search("x, then 1d6 or 12 ft").values == {"n": "12"}


def test_a_pack_cannot_swell_a_text_without_limit():
    game = pack_of(f'[stat_block]\nmarker = "HP"\nreplace.a = "{"a " * 40}"')
    with pytest.raises(Malformed) as fault:
        game.importers[0].read("Newt\nHP " + "a " * 10_000)
    assert "longer than" in english(fault.value.reason)


def test_reading_stops_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(blocks, "_SECONDS", -1)
    with pytest.raises(Malformed) as fault:
        read(OF_2014)
    assert "too long" in english(fault.value.reason)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('sheet = ["HP {hq}"]', "Nothing here is called “hq”"),
        ('sheet = ["[HP {hp}"]', "brackets"),
        ('sheet = ["HP ... [x]"]', "something to look for"),
        ('sheet = [{ match = "tough", set = { hp = "many" } }]', "many"),
        ('unplayed = "hp"', "hp"),
        pytest.param(f"sheet = {['a' * 300] * 101}", "longer than", id="too long"),
    ],
)
def test_a_faulty_pattern_is_a_mistake_in_the_pack(line, cause):
    with pytest.raises(BadPack) as bad:
        pack_of(f'fields.hp = {{}}\n[stat_block]\nmarker = "HP"\n{line}')
    ((path, reason, *_fix),) = bad.value.mistakes
    assert path[0] == "stat_block" and cause in english(reason)


def test_an_emanation_is_a_circle_around_its_user():
    sheets, _remarks = read(OF_2024.replace("15-foot Cone", "20-foot Emanation"))
    assert has(sheets["Reed Piper"]["powers"]["Shrill Note"], area="circle", size=20, around=True)
