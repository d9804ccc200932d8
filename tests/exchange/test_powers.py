"""Powers and items in the files that people write."""

import pytest

from tests.fights import Fight, english
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.state.events import Joined
from ultenor_tui.exchange.library.creatures import open_library
from ultenor_tui.exchange.library.files import section_folder
from ultenor_tui.exchange.powers import as_lines
from ultenor_tui.exchange.rosters.reading import read_text_roster
from ultenor_tui.runner.first_step import first_step_from
from ultenor_tui.runner.party_transfer import carried_over
from ultenor_tui.systems import find_game

CURE = {"Cura Leve": {"heal": 2, "uses": 1, "left": 1}}


def sheets():
    return open_library(find_game("ultenor")).sheets


@pytest.mark.parametrize(
    "section",
    [
        {"powers": {"Cura Leve": {"heal": 2, "uses": 1}}},
        {"Poderes": [{"nome": "Cura Leve", "Heal": "2", "usos": 1.0}]},
        {"pouvoirs": ["Cura Leve heal = 2 uses=1"]},
        {"power": "“Cura Leve” heal=2 uses=1;\n"},
        {"powers": "Cura Leve: heal=2, uses=1"},
        {"powers": "Cura Leve - heal=2,uses=1"},
    ],
)
def test_a_power_may_be_a_table_or_a_line(section):
    assert sheets().read(section) == {"powers": CURE}


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        ({"powers": {"Blast": {"area": "cone"}}}, "Blast: area= needs size= too."),
        ({"powers": {"Blast": {"damge": 3}}}, "powers: Blast: “damge” means nothing here."),
        ({"powers": ["Blast damage=3 heal=1"]}, "cannot both damage and heal"),
        ({"powers": ["Blast damage=3 now"]}, "“3 now” is not a roll"),
        ({"powers": ["Blast effect=on fire"]}, "“fire” means nothing here"),
        ({"powers": ["damage=3"]}, "The name is missing"),
        ({"powers": ["Ward", "ward"]}, "“ward” is given twice"),
        ({"powers": ["Ward"], "items": ["Ward"]}, "“Ward” is given twice"),
        ({"items": {"Rope": {"count": -1}}}, "Rope: count"),
        ({"items": [f"Coin {number}" for number in range(201)]}, "at most 200"),
    ],
)
def test_a_wrong_one_is_refused_with_its_cause(section, cause):
    with pytest.raises(Refusal) as refusal:
        sheets().read(section)
    assert cause in english(refusal.value.reason)


def test_a_line_may_be_written_loosely():
    line = "Poção x2: heal=1d6 + 2, range=3 cm, effect=luz, change=forca+1,vigor+1"
    fields = {"heal": "1d6+2", "range": 3, "effect": "luz", "change": {"forca": 1, "vigor": 1}}
    assert sheets().read({"items": line}) == {"items": {"Poção": {"count": 2, **fields}}}


@pytest.mark.parametrize("name", ["Ward:", "Ward x2", "A, b=c"])
def test_any_name_reads_back_from_a_cell(name):
    assert list(sheets().read({"powers": as_lines({name: {"heal": 1}})})["powers"]) == [name]


def test_a_roster_reads_lines_and_keeps_prose_as_a_note():
    rows = "Nome,Poder 1,Poder 2,Itens\nAna,Cura Leve heal=2 uses=1,Vê no escuro,Corda\nBia,Raio size=3,-,\n"
    found = read_text_roster(sheets(), rows, ",")
    assert [each.sheet for each in found.creatures] == [
        {"powers": CURE, "notes": "Poder 2: Vê no escuro · Itens: Corda"}
    ]
    assert [english(fault) for fault in found.faults] == ["row 3: Raio: size= needs area= too."]


def test_an_encounter_changes_and_adds_to_the_powers_of_a_library_creature():
    Fight("add Witch | power Witch Bolt damage=3 range=9 | power Witch Hex effect=hexed | keep Witch")
    path = section_folder("ultenor", "encounters") / "hut.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text('[[combatant]]\nname = "Witch"\npowers = ["bolt damage=5"]\nitems = ["Broom"]\n')
    (witch,) = first_step_from(path, "ultenor", 1, "en").begin(None).timeline.state.combatants.values()
    assert witch.sheet["powers"] == {"Bolt": {"damage": 5, "range": 9}, "Hex": {"effect": "hexed"}}
    assert witch.sheet["items"] == {"Broom": {"count": 1}}


def test_the_library_keeps_a_boss_unhurt_and_with_its_uses_back():
    fight = Fight("add Ogre extra_wounds=3 | power Ogre Roar effect=deaf uses=2 left=0 | damage Ogre 2")
    sheet = fight.do("keep Ogre | add Ogre").sheet("Ogre 2")
    assert (sheet["extra_wounds"], sheet["powers"]["Roar"]["left"]) == (3, 2)


def test_heroes_take_what_is_left_to_the_next_fight():
    fight = Fight("add Ana side=heroes | power Ana Ward effect=warded uses=2 | item Ana Tonic count=3 heal=1")
    fight.do("use Ward by=Ana | use Tonic by=Ana")
    events = carried_over(fight.runner.game, fight.state)
    (ana,) = (each.combatant for each in events if isinstance(each, Joined))
    assert (ana.sheet["powers"]["Ward"]["left"], ana.sheet["items"]["Tonic"]["count"]) == (1, 2)
