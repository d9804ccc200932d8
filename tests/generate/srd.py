"""Derives the monsters and the spells of the `5e` pack. It keeps figures and names, and no sentence.

    python -m tests.generate.srd FOLDER

FOLDER holds the 2014 monsters and spells of https://github.com/5e-bits/5e-database at commit bfd3db4.
A monster is read as `ultenor import` would read it, so most corrections belong in the pack's `[stat_block]`.
"""

import json
import re
import sys
from pathlib import Path

from tests.generate.srd_spells import power_for
from ultenor_tui.core.state.state import State
from ultenor_tui.core.values.power import Power
from ultenor_tui.exchange.library.creature import Creature, creature_values
from ultenor_tui.exchange.sheets import Sheets
from ultenor_tui.systems import find_game

CREDIT = (
    "# Figures from the System Reference Document 5.1, under CC BY 4.0: see `credits` in pack.toml.\n"
    "# Written by tests/generate/srd.py, where any correction belongs.\n"
)
ROAR = {"area": "circle", "size": 500, "around": True, "spares": "allies", "shares": "Roar"}
STONE = {
    "effect": "restrained",
    "rounds": None,
    "area": None,
    "size": None,
    "notes": "A second failure petrifies.",
}
BY_HAND = {
    ("Aboleth", "Psychic Drain"): {"notes": "It regains as much."},
    ("Aboleth", "Tentacle+"): {"damage": None, "type": None, "effect": "diseased"},
    ("Air Elemental", "Whirlwind"): {"saved": "half"},
    ("Androsphinx", "First Roar"): ROAR | {"effect": "frightened", "rounds": 10, "save_ends": True},
    ("Androsphinx", "Second Roar"): ROAR,
    ("Androsphinx", "Third Roar"): ROAR,
    ("Basilisk", "Petrifying Gaze"): STONE,
    ("Bulette", "Deadly Leap"): {"save": "str", "dc": 16, "damage": "6d6+8", "saved": "half"},
    ("Cockatrice", "Bite+"): STONE,
    ("Djinni", "Create Whirlwind"): {"spares": "allies"},
    ("Gelatinous Cube", "Engulf"): {"effect": "restrained", "harm": "6d6"},
    ("Hydra", "Multiattack"): {"attacks": ["Bite"] * 5},
    ("Kraken", "Bite+"): {"effect": None, "harm": None, "notes": "It swallows one whom it has grappled."},
    ("Kraken", "Fling"): {"save": None, "dc": None, "notes": "1d6 for each 10 feet."},
    ("Kraken", "Lightning Storm"): {"area": None, "size": None, "range": 120, "notes": "Three bolts."},
    ("Kraken", "Lightning Storm 2"): {"area": None, "size": None, "range": 120, "notes": "Three bolts."},
    ("Medusa", "Petrifying Gaze"): STONE,
    ("Mummy Lord", "Whirlwind of Sand"): {"effect": None, "rounds": None},
    ("Remorhaz", "Swallow"): {"area": None, "size": None, "attacks": ["Bite"]},
    ("Shambling Mound", "Engulf"): {"effect": "restrained"},
    ("Solar", "Flying Sword"): {"range": None},
    ("Solar", "Searing Burst"): {"damage": "8d6", "notes": "Half of the dice are radiant."},
    ("Swarm of Poisonous Snakes", "Bites+"): {"damage": "4d6", "type": "poison"},
    ("Tarrasque", "Swallow"): {"area": None, "size": None, "attacks": ["Bite"]},
    ("Violet Fungus", "Multiattack"): {"attacks": ["Rotting Touch"] * 2, "notes": "1d4 attacks."},
    ("Will-o'-Wisp", "Consume Life"): {
        "heal": None,
        "notes": "One at 0 HP who fails dies, and it regains 3d6.",
    },
}
TWO_HANDED = re.compile(r"or \d+ \(([^)]+)\) \w+ damage if used with two hands")
FOOTNOTE = re.compile(r'(?:\\n)+\* [^"]*')


def main(folder):
    game = find_game("5e")
    spells = {each["name"]: power_for(each) for each in _read(folder, "spells")}
    lines = (f"{json.dumps(name)} = {_inline(power)}\n" for name, power in spells.items())
    (game.folder / "powers.toml").write_text(CREDIT + "".join(lines), encoding="utf-8")
    sheets = Sheets(game, State(game.id))
    monsters = (creature_values(sheets, _creature(game, each)) for each in _read(folder, "monsters"))
    lines = (json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in monsters)
    (game.folder / "creatures.json").write_text(
        '{"creature":[\n' + ",\n".join(lines) + "\n]}\n", encoding="utf-8"
    )


def _read(folder, what):
    (path,) = (each for each in folder.glob("*.json") if each.stem.lower().endswith(what))
    return json.loads(path.read_text(encoding="utf-8"))


def _inline(values):
    return "{ " + ", ".join(f"{key} = {json.dumps(value)}" for key, value in values.items()) + " }"


def _creature(game, monster):
    (read,) = game.importers[0].read(FOOTNOTE.sub("", json.dumps(monster)))
    sheet, name, spells = read.sheet | {"notes": _notes(monster)}, _name(monster), game.powers.ready_made()
    if [each["index"] for each in monster["condition_immunities"]].count("blinded") > 1:
        sheet["immune"].append("deafened")  # The data repeats the one in place of the other.
    powers = sheet.get("powers", {})
    for power, values in powers.items():
        if values.get("notes") != spells.get(power, {}).get("notes"):
            del values["notes"]
    if "Multiattack" in powers:
        multiattack = next(each for each in monster["actions"] if each["name"] == "Multiattack")
        listed = _multiattacks(multiattack, sheet["weapons"])
        powers = listed | powers | listed
    for trait in monster.get("special_abilities", []):
        if trait["name"] in powers and (extra := re.search(r"extra \d+ \((\w+)\)", trait["desc"])):
            powers[trait["name"]]["notes"] = f"The hit also deals {extra[1]} more."
    for power, values in powers.items():
        right = Power(values).but(**BY_HAND.get((name, power), {}))
        powers[power] = (right if right.area else right.but(around=None)).stored
    traits = [each for each in sheet.pop("traits", "").split(", ") if each]
    for action in monster.get("actions", []):
        weapon = action["name"].split(" (")[0]
        if weapon in traits and (both := TWO_HANDED.search(action["desc"])):
            sheet["weapons"][f"{weapon} two-handed"] = _in_two_hands(sheet["weapons"][weapon], both[1])
            traits.remove(weapon)
    traits = [f"{each} (its further effect)" if each in sheet.get("weapons", ()) else each for each in traits]
    defences = str([monster["damage_resistances"], monster["damage_immunities"]])
    traits += [f"Harmed by {each}" for each in re.findall("aren't (silver|adamantine)", defences)]
    return Creature(name, sheet | {"traits": ", ".join(traits)} | ({"powers": powers} if powers else {}))


def _in_two_hands(weapon, damage):
    return {key: each for key, each in weapon.items() if "range" not in key} | {
        "damage": damage.replace(" ", "")
    }


def _name(monster):
    """A comma would read as a list of names, so `Vampire, Bat Form` is `Vampire Bat Form`."""
    kind, _comma, form = monster["name"].partition(", ")
    return kind if form in (f"{kind} Form", "Hybrid Form") else f"{kind} {form}".strip()


def _notes(monster):
    speeds = [f"{how} {far}" for how, far in monster["speed"].items() if how not in ("walk", "hover")]
    senses = [
        f"{sense} {far.split(' (')[0]}" for sense, far in monster["senses"].items() if isinstance(far, str)
    ]
    return ", ".join([monster["type"], f"CR {_fraction(monster['challenge_rating'])}", *speeds, *senses])


def _fraction(rating):
    return f"1/{round(1 / rating)}" if 0 < rating < 1 else rating


def _multiattacks(action, weapons):
    """The data's list is surer than its prose. Of the other choices, those of one weapon are kept."""
    options = action.get("action_options", {}).get("from", {}).get("options", [])
    choices = [each.get("items", [each]) for each in options] or [action.get("actions", [])]
    sequences = [
        [
            name
            for each in choice
            for name in _weapon(each, weapons)
            if str(each["count"]).isdigit()
            for _ in range(int(each["count"]))
        ]
        for choice in choices
    ]
    sequences = [each for each in sequences if len(each) > 1]
    others = {
        f"Multiattack {each[0]}": each
        for each in sequences[1:]
        if len(set(each)) == 1 and each != sequences[0]
    }
    named = {"Multiattack": sequences[0]} | others if sequences else {}
    return {name: {"attacks": each} for name, each in named.items()}


def _weapon(action, weapons):
    return [name for name in weapons if name.rstrip("s") == action["action_name"].split(" (")[0].rstrip("s")][
        :1
    ]


if __name__ == "__main__":
    main(Path(sys.argv[1]))
