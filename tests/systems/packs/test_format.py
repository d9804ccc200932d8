"""What the shipped packs leave unused, and the manual's page."""

import re
from itertools import product
from pathlib import Path

import msgspec
import pytest

from tests.packs import fight_in
from ultenor_tui.systems.packs import format as declared

PAGE = (Path(__file__).parents[3] / "docs" / "packs.md").read_text(encoding="utf-8")
EMBERS = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
CAST = "add Ana side=heroes | add Orc | add Bia side=heroes | add Rat"


def test_the_page_names_every_key():
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", PAGE))))
    keys = {field.name for each in _sections(declared.Section) for field in msgspec.structs.fields(each)}
    assert len(keys) > 80 and keys - words == set()


def _sections(base):
    return [each for child in base.__subclasses__() for each in (child, *_sections(child))]


def test_a_pool_counts_successes_and_modifiers_change_its_size(monkeypatch):
    fight = fight_in(monkeypatch, EMBERS, f"{CAST} | start | attack Orc dice=5,6,6")
    assert (fight.roll["chance"], fight.sheet("Orc")["vigour"]) == (round(19 / 27, 4), 4)
    assert fight.do("test Ana wits dice=1,1")["Ana"]["effects"] == ["shaken"]
    assert fight.do("test Ana wits").roll["chance"] == round(1 / 3, 4)
    assert fight.do("test Ana wits plus=might vs 4").roll["chance"] == round(1 / 81, 4)
    assert not fight.do("test Ana wits mod=-5").roll["success"]


@pytest.mark.parametrize("succeeds", ["over", "under"])
def test_the_chance_is_the_share_of_all_throws_that_pass(monkeypatch, succeeds):
    text = f"""
    [tests.t]
    roll = "1d4 + 1"
    needs = 4
    succeeds = "{succeeds}"
    degrees = [
        {{ label = "a", when = "natural == 4", passes = false }},
        {{ label = "b", when = "total == 3", passes = true }},
    ]
    [conditions.lucky]
    rolls = [{{ on = ["t"], add = "1d3 - 1", gives = "advantage" }}]
    """
    fight = fight_in(monkeypatch, text, "add Ana | effect Ana lucky")
    throws = product(range(1, 5), range(1, 5), range(1, 4))
    rolls = [fight.do(f"test Ana t dice={a},{b},{c}").roll for a, b, c in throws]
    assert 0 < rolls[0]["chance"] == round(sum(each["success"] for each in rolls) / 48, 4)


@pytest.mark.parametrize(
    ("turns", "dice", "order"),
    [
        ("", "", "Ana Orc Bia Rat"),
        ('initiative = "foe"', "", "Orc Rat Ana Bia"),
        ('order = "rolled"\ninitiative = "d6"\nties = "foe"', "dice=3,3,6,1", "Bia Orc Ana Rat"),
        ('order = "sides"', "", "Ana Bia Orc Rat"),
        ('order = "sides"\nfirst = "foes"', "", "Orc Rat Ana Bia"),
        ('order = "sides"\ninitiative = "d6"', "dice=2,5", "Orc Rat Ana Bia"),
    ],
)
def test_orders(monkeypatch, turns, dice, order):
    assert fight_in(monkeypatch, f"[turns]\n{turns}", f"{CAST} | start {dice}").view["order"] == order.split()


def test_initiative_may_be_rolled_each_round(monkeypatch):
    text = 'turns = { order = "rolled", initiative = "d6", each_round = true }'
    fight = fight_in(monkeypatch, text, "add Ana | add Orc | start dice=6,1 | next | next dice=1,6")
    assert (fight.view["order"], fight.active) == (["Orc", "Ana"], "Orc")


def test_each_chooses_who_is_next(monkeypatch):
    fight = fight_in(monkeypatch, EMBERS, f"{CAST} | start | next Rat")
    assert fight.active == "Rat" and "cannot go next" in fight.refused("next Ana")
    fight.do("next Bia | next | next Bia")
    assert (fight.active, fight.view["round"]) == ("Bia", 2)


@pytest.mark.parametrize(("critical", "dice", "left"), [("double", ",3", 12), ("maximum", "", 13)])
def test_other_criticals(monkeypatch, critical, dice, left):
    text = f"""
    fields.hp.default = 20
    damage.tracks = ["hp"]
    attack = {{ test = "hit", damage = "d6 + 1", critical = "{critical}" }}
    tests.hit = {{ roll = "d6", degrees = [{{ label = "!", when = "natural == 6", critical = true }}] }}
    """
    assert fight_in(monkeypatch, text, f"{CAST} | attack Orc by=Ana dice=6{dice}").sheet("Orc")["hp"] == left


def test_points_pay_for_powers(monkeypatch):
    text = 'fields.mana.default = 5\npowers.points = "mana"'
    fight = fight_in(monkeypatch, text, "add Ana | power Ana Glow cost=3 effect=lit | use Glow by=Ana")
    assert fight.sheet("Ana")["mana"] == 2 and "mana" in fight.refused("use Glow by=Ana")


def test_rules_that_set_each_other_off_are_refused(monkeypatch):
    text = 'fields.a = {}\ntriggers = [{ on = "change", of = "a", do = [{ set = { a = "1 - a" } }] }]'
    assert "without end" in fight_in(monkeypatch, text, "add Ana").refused("set Ana a=1")


def test_a_formula_that_fails_in_play_harms_nothing(monkeypatch):
    text = 'fields.a = {}\nderived.b = "1 / a"\ntests.t.roll = "(a + 2000)d6"'
    fight = fight_in(monkeypatch, text, "add Ana")
    assert fight.sheet("Ana")["b"] == 0 and "dice" in fight.refused("test Ana t")


def test_one_consequence_leads_to_another(monkeypatch):
    text = """
    conditions = { wet = {}, cold = {} }
    triggers = [
        { on = "gain", of = "cold", do = [{ out = "fled" }] },
        { on = "gain", of = "wet", do = [{ who = "allies", give = "cold" }] },
        { on = "out", do = [{ say = "is missed" }] },
    ]
    """
    fight = fight_in(monkeypatch, text, f"{CAST} | effect Bia wet")
    assert fight["Ana"]["out"] and fight.log().count("Ana is missed") == 1
