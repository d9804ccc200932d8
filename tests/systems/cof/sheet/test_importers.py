import json
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fights import english
from ultenor_tui.core.errors import Malformed
from ultenor_tui.systems.cof.game import GAME

FIXTURES = Path(__file__).parent / "fixtures"


def fixture(name):
    return (FIXTURES / name).read_text(encoding="utf-8")


def read(text):
    return next((found for importer in GAME.importers if (found := importer.read(text))), None)


def core(creature):
    return creature.name, *map(creature.sheet.get, ("def", "pv_max", "init"))


def remarks(creature):
    return "\n".join(map(english, creature.remarks))


def test_co_drs():
    (heron,) = read(fixture("drs.json"))
    assert core(heron) == ("Héron de fer", 17, 21, 9)
    assert heron.sheet["weapons"] == {
        "Vapeur": {"dm": "2d6", "limited": True, "auto": True, "special": "(cône)"},
        "Bec": {"attack": 5, "dm": "1d8+2"},
        "Rivet": {"attack": 3, "dm": "1d4", "range": 15},
    }
    keys = ("weapon", "rd", "rd_bypass", "superior", "size", "nc")
    assert [heron.sheet[key] for key in keys] == ["Bec", 4, "foudre", ["sag"], "large", "1/2"]
    assert heron.sheet["notes"] == "Cri : fait fuir les chevaux · Rouille : craint l'eau salée."
    assert all(word in remarks(heron) for word in ("Vapeur", "Cri", "+0: CHA"))


def test_nothing_is_invented_in_silence():
    (shade,) = read('{"name": [{"value": "Ombre"}], "defense": [{"value": "variable"}], "attacks": []}')
    assert core(shade) == ("Ombre", None, None, None)
    assert shade.sheet["notes"] == "DEF : variable"
    assert all(
        words in remarks(shade) for words in ("DEF is missing", "PV is missing", "Init is", "no attack")
    )


def test_foundry_in_yaml_and_in_older_json():
    (eel,) = read(fixture("foundry.yml"))
    assert core(eel) == ("Anguille des écluses", 15, 14, 17)
    assert eel.sheet["weapons"] == {
        "Morsure": {"attack": 4, "dm": "2d4+1", "critical": 19, "special": "+ venin"}
    }
    assert (eel.sheet["melee"], eel.sheet["mod_dex"], eel.sheet["notes"]) == (
        4,
        3,
        "Visqueuse : Nul ne la tient.",
    )
    older = json.dumps(yaml.safe_load(fixture("foundry.yml").replace("system:", "data:")))
    assert read(older) == [eel]
    assert read(f"{older}\n{older}\n") == read(f"[{older}, {older}]") == [eel, eel]


def test_stat_blocks_on_many_lines_and_on_one():
    ferryman, crow = read(fixture("blocks.txt"))
    assert (core(ferryman), core(crow)) == (("Passeur noyé", 14, 26, 8), ("Corneille", 13, 2, 16))
    keys = ("mod_for", "mod_dex", "superior", "rd", "rd_bypass")
    assert [ferryman.sheet[key] for key in keys] == [3, -1, ["for", "con"], 3, "feu"]
    assert ferryman.sheet["weapons"] == {
        "Gaffe": {"attack": 5, "dm": "1d8+3", "special": "+ noyade"},
        "Filet": {"attack": 4, "range": 5},
    }
    assert "test de FOR 12" in ferryman.sheet["notes"]
    assert (crow.sheet["weapons"], crow.sheet["notes"]) == (
        {"Bec": {"attack": 1, "dm": "1d4-1"}},
        "vole très bas",
    )


@pytest.mark.parametrize(
    "text",
    [
        "Ogre NC 3 FOR +5 DEF 16 PV 40 Init 9 Massue +7 DM 2d6+5",
        "OGRE\r\nFOR\xa0+5\r\nDEF\xa0: 16\r\nPV\xa0: 40\r\nInit.\xa0: 9\r\nMassue\xa0+7\xa0DM\xa02d6 + 5\r\n",
        "## Ogre\n**FOR** +5\n\n**DEF** 16 **PV** 40 **Init** 9\n\n**Massue** +7 **DM** 2d6+5",
        "Ogre\nFOR\tDEX\tCON\n+5\t-1\t+4\nDéfense 16 ; Points de vie 40 ; Initiative 9\n"
        "Attaque : Massue +7 (DM 2d6+5)",
        "Ogre (NC 3) : Massue +7 DM 2d6+5, FOR 20 (+5), Init 9, PV 40, DEF 16",
        "Ogre : Massue +7 DM 2d6+5, FOR +5, Init 9, PV 40, DEF 16",
        "Ogre\nIl a toujours faim.\nDEF 16 PV 40 Init 9 FOR +5\nMassue +7 DM 2d6+5\nDEF 12 quand il dort",
    ],
)
def test_a_block_reads_the_same_however_it_is_laid_out(text):
    (ogre,) = read(text)
    assert (ogre.name.title(), *core(ogre)[1:], ogre.sheet["mod_for"]) == ("Ogre", 16, 40, 9, 5)
    assert ogre.sheet["weapons"] == {"Massue": {"attack": 7, "dm": "2d6+5"}}


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n\n\n"])
def test_blocks_part_where_a_field_comes_again(between):
    blocks = [
        "Rat\nDEF 11 PV 2\nDents +1 DM 1d4",
        "Chat\nDEF 12 PV 3",
        "Chien : DEF 13, PV 4",
        "Oie : DEF 9, PV 1",
    ]
    assert [core(each)[:2] for each in read(between.join(blocks))] == [
        ("Rat", 11),
        ("Chat", 12),
        ("Chien", 13),
        ("Oie", 9),
    ]


@pytest.mark.parametrize(
    "text", ["attack orc1", "nom,def,pv\nRat,11,2", '{"name": "x"}', "data:\n  a: 1", "Il perd PV 3."]
)
def test_other_text_is_left_to_others(text):
    assert read(text) is None


@pytest.mark.parametrize(
    "text", ['{"name": [\n{"value"', "system:\n  a: [", "system:\n a: " + "[" * 5000, '{"a":' * 5000], ids=len
)
def test_a_broken_file_is_refused_with_its_line(text):
    with pytest.raises(Malformed) as refusal:
        read(text)
    assert "at line" in english(refusal.value.reason)


ODD_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.sampled_from(["", "1d0", "+x", "٣", "²", "5 /", "\x1b[2J", "9" * 70]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["value", "data", "dm", "name"]), inner)
    ),
    max_leaves=4,
)


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, (dict, list)):
            yield from places(inner)


@settings(max_examples=120)
@given(st.booleans(), st.integers(0, 999), ODD_VALUES)
def test_one_odd_value_never_trips_an_importer(is_drs, place, odd):
    record = json.loads(fixture("drs.json")) if is_drs else yaml.load(fixture("foundry.yml"), yaml.SafeLoader)
    holder, key = (spots := list(places(record)))[place % len(spots)]
    holder[key] = odd
    found = read(json.dumps(record))
    assert found or holder is record
    assert "\x1b" not in json.dumps([each.sheet for each in found or ()], ensure_ascii=False).replace(
        "\\u001b", "\x1b"
    )


@pytest.mark.parametrize("name", ["drs.json", "foundry.yml", "blocks.txt"])
@pytest.mark.parametrize(
    "copied",
    [
        lambda text: f"```json\n{text}\n```\n",
        lambda text: "// mes créatures\n" + text,
        lambda text: text.replace(": ", ":\xa0").replace("\n", "\r\n"),
        lambda text: f"\x1b[32m{text}\x1b[0m",
    ],
)
def test_a_copied_text_reads_like_a_clean_one(name, copied):
    assert read(copied(fixture(name))) == read(fixture(name))


def test_numbered_attacks_keep_their_order_however_the_keys_are_written():
    record = json.loads(fixture("drs.json"))
    record["attacks"][0]["data"] = dict(reversed(record["attacks"][0]["data"].items()))
    assert read(json.dumps(record))[0].sheet["weapon"] == "Bec"


@pytest.mark.parametrize(
    "line",
    [
        "- **Corne** : +4, 1d8+2 DM",
        "* Corne +4 DM 1d8+2",
        "1. *Corne* : +4 au toucher, 1d8+2 dégâts",
        "+ __Corne__ +4 (1d8+2)",
        "• ***Corne.*** +4 / 1d8+2",
        "| Corne | +4 | 1d8+2 |",
    ],
)
def test_attacks_may_be_a_markdown_list(line):
    (goat,) = read(f"# Bouc\nDEF 12 PV 8 Init 11\n\nAttaques :\n{line}\n- Il gagne +2, 1d4 tours durant.")
    assert goat.sheet["weapons"] == {"Corne": {"attack": 4, "dm": "1d8+2"}}
    assert goat.sheet["notes"] == "Il gagne +2, 1d4 tours durant"


@pytest.mark.parametrize("rd", ["6 (feu), 3 / argent", "6/feu et 3/argent", "6 / feu ; RD 3", "6 (feu)"])
def test_an_rd_that_a_sheet_cannot_hold_is_noted_and_reported(rd):
    record = {"name": [{"value": "Statue"}], "defense": [{"value": 9}], "dmg_reduction": [{"value": rd}]}
    for text in (f"Statue\nRD {rd} DEF 9 PV 30", json.dumps(record)):
        (statue,) = read(text)
        assert [statue.sheet[key] for key in ("rd", "rd_bypass", "notes")] == [6, "feu", f"RD : {rd}"]
        assert f"Of RD “{rd}”, only “6 / feu” is played" in remarks(statue)


def test_what_bypasses_an_rd_ends_where_an_attack_begins():
    (statue,) = read("Statue DEF 9 PV 30 RD 6 / fer froid Poing lourd +5 DM 1d8")
    assert (statue.sheet["rd_bypass"], list(statue.sheet["weapons"])) == ("fer froid", ["Poing lourd"])


def test_whole_numbers_may_be_written_with_a_point():
    (guard,) = read(json.dumps(actor(weapons=[{"name": "Pique", "mod": 3.0, "dmg": 4.0}])))
    assert guard.sheet["weapons"] == {"Pique": {"attack": 3, "dm": "4"}}


def actor(**body):
    return {"name": "Garde", "system": {"attributes": {"def": {"value": 14}}, **body}}


@pytest.mark.parametrize("blank", [{"name": "", "mod": 0, "dmg": ""}, {"name": " ", "mod": 2, "dmg": 0}, {}])
def test_a_blank_weapon_row_is_skipped(blank):
    (guard,) = read(json.dumps(actor(weapons=[blank, {"name": "Pique", "mod": 3, "dmg": "1d8"}])))
    assert guard.sheet["weapons"] == {"Pique": {"attack": 3, "dm": "1d8"}}


@pytest.mark.parametrize(
    ("stat", "is_stale"),
    [
        ({"value": 16}, True),
        ({"base": 14, "racial": 2, "value": 10}, True),
        ({"value": 13}, False),
        ({"value": 10}, False),
    ],
)
def test_a_modifier_older_than_its_score_is_reported(stat, is_stale):
    (guard,) = read(json.dumps(actor(stats={"str": {"mod": 1, **stat}})))
    assert guard.sheet["mod_for"] == 1
    assert ("would give" in remarks(guard)) == is_stale
    assert ("FOR 16 would give +3, but the file's modifier is +1" in remarks(guard)) == is_stale


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (json.dumps([actor(), {"name": "Corde", "system": {}}]), "passed over: 1"),
        ("Ombre\nDEF 15\nRat\nDEF 11 PV 2", "passed over: Ombre DEF 15"),
        ("Rat\nDEF 11 PV 2\nOmbre\nDEF 15", "“DEF 15” gives a field a second time"),
    ],
)
def test_what_makes_no_creature_is_reported(text, told):
    (only,) = read(text)
    assert told in remarks(only)


def test_limits_are_said():
    (hydra,) = read("Hydre : DEF 15, PV 90\n" + "Tête +5 DM 1d6\n" * 40)
    assert (len(hydra.sheet["weapons"]), "first 30" in remarks(hydra)) == (30, True)
    with pytest.raises(Malformed):
        read("Rat : DEF 11, PV 2\n" * 30_000)
