import tomllib
from copy import deepcopy
from random import Random

import pytest

from tests.fights import english
from tests.packs import pack_of
from ultenor_tui.systems import find_game
from ultenor_tui.systems.packs.loading import load_pack
from ultenor_tui.systems.packs.mistakes import BadPack

CHAIN = "\n".join(f'derived.a{n} = "a{n + 1} + 1"' for n in range(20)) + "\nderived.a20 = 1"


def mistakes(text):
    with pytest.raises(BadPack) as refusal:
        pack_of(text)
    return [english(each.words) for each in refusal.value.mistakes]


@pytest.mark.parametrize(
    ("text", "place", "told"),
    [
        ("fields.hp.defualt = 1", "fields.hp.defualt", "Did you mean “default”?"),
        ("fields.hp.max = 1", "fields.hp.max", "Did you mean “most”?"),
        ('conditions.c.rolls = { on = "attack" }', "conditions.c.rolls", "“{…}” cannot"),
        ('exits.x.when = "has(prone)"\nconditions.prone = {}', "exits.x.when", "has('prone')"),
        ('fields.hp.kind = "numbr"', "fields.hp.kind", "Did you mean “number”?"),
        ("fields.hp = 10", "fields.hp", "curly brackets"),
        ('fields."hit points" = {}', "fields.hit points", "as in hit_points"),
        ("fields.hp = { default = 50, most = 9 }", "fields.hp.default", "to 9"),
        ("fields.round = {}", "fields.round", "already means"),
        ('fields.hp.full = "hp"', "fields.hp.full", "names nothing"),
        ('id = "My Game"', "id", "small letters"),
        ('demo = "../../other.toml"', "demo", "same folder"),
        ("tests.t = {}", "tests.t", "“roll” is missing"),
        ('fields.might = {}\ntests.t.roll = "d20 + migth"', "tests.t.roll", "“might”"),
        ('fields.wits = {}\ntests.t = { roll = "d6", scores = ["wit"] }', "tests.t.scores[1]", "“wits”"),
        ('derived.a = "d6"', "derived.a", "No dice"),
        ('derived.a = "b"\nderived.b = "a"', "derived.a", "a → b → a"),
        (CHAIN, "derived.a7", "more than 12"),
        ("exits.x.when = \"has('pron')\"\nconditions.prone = {}", "exits.x.when", "“prone”"),
        ('attack.damage = "d6"', "attack", "without [damage]"),
        ('triggers = [{ on = "out", do = [{ give = "x" }] }]', "triggers[1].do[1].give", "Declare it"),
        ('tables.t.rows = { 1-3 = "a", 3 = "b" }', "tables.t.rows.3", "no other row"),
        ('verbs.next = { summary = "x", do = [] }', "verbs.next", "already means"),
        (f"credits = {['x'] * 501}", "credits", "at most 500"),
        ("a." * 20 + "a = 1", "a." * 11 + "a", "too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_has_its_place_and_a_likely_fix(text, place, told):
    found = mistakes(text)[0]
    assert found.startswith(f"{place}: ") and told in found


def test_all_mistakes_are_given_at_once():
    assert len(mistakes('titel = "x"\nturns.order = "random"\nactions.a.letter = "AB"')) == 3


def test_a_huge_pack_is_refused():
    assert "at most 20000 values" in mistakes(f"credits = {['x' * 1000] * 400}")[0]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        (f'derived.aN = "1{" " * 990}"', "40000 characters"),
        (f'tests.tN = {{ roll = "d6", scores = {["hero"] * 7} }}', "300 scores"),
        (f"conditions.cN.includes = {['c0'] * 5}", "200 others"),
    ],
    ids=["formulas", "scores", "includes"],
)
def test_a_pack_that_would_slow_every_command_is_refused(line, told):
    assert told in mistakes("\n".join(line.replace("N", str(n)) for n in range(50)))[0]


def test_a_pack_with_any_one_value_spoiled_loads_or_is_refused():
    random = Random(1)
    sound = tomllib.loads((find_game("cairn").folder / "pack.toml").read_text(encoding="utf-8"))
    del sound["words"]
    refused = 0
    for _case in range(60):
        data = holder = deepcopy(sound)
        key = random.choice(list(holder))
        while isinstance(holder[key], dict | list) and holder[key] and random.random() < 0.9:
            holder = holder[key]
            key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = random.choice(["", "x", "hp", "1/0", "d6", -1, 10**9, 1.5, True, [], [""], {}])
        try:
            load_pack(data)
        except BadPack as refusal:
            refused += bool(refusal.mistakes[0].path)
    assert refused > 30
