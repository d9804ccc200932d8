"""The spells of the open rules as powers: figures from the data, and by hand where it has none or errs."""

import re

ROUNDS = {"round": 1, "minute": 10, "hour": 600}
AREAS = {"sphere": "circle", "cylinder": "circle", "cone": "cone", "line": "line"}
NO_AREA = {"area": None, "size": None}
LATER = {"damage": None, "type": None, "boost": None, "save": None, "saved": None, "vs": None}
"""For a spell that harms nobody as it is cast."""
LEAVES = {
    "baned": ["Bane"],
    "blessed": ["Bless"],
    "blinded": ["Blindness/Deafness", "Sunbeam", "Sunburst"],
    "blurred": ["Blur"],
    "charmed": [
        "Animal Friendship",
        "Charm Person",
        "Dominate Beast",
        "Dominate Monster",
        "Dominate Person",
        "Geas",
    ],
    "deafened": ["Storm of Vengeance"],
    "frightened": ["Fear", "Phantasmal Killer", "Weird"],
    "guided": ["Guidance"],
    "incapacitated": ["Banishment", "Hideous Laughter", "Hypnotic Pattern", "Stinking Cloud"],
    "invisible": ["Invisibility", "Greater Invisibility"],
    "outlined": ["Faerie Fire"],
    "paralyzed": ["Hold Monster", "Hold Person"],
    "prone": ["Earthquake", "Grease", "Sleet Storm"],
    "restrained": ["Black Tentacles", "Entangle", "Flesh to Stone", "Web"],
}
SAVE_ENDS = [
    "Blindness/Deafness", "Confusion", "Hideous Laughter", "Hold Monster", "Hold Person", "Phantasmal Killer",
    "Slow", "Sunburst", "Weird",
]  # fmt: skip
AGAIN = {
    "action": ["Call Lightning", "Flame Blade", "Sunbeam", "Vampiric Touch"],
    "bonus": ["Arcane Sword", "Flaming Sphere", "Heat Metal", "Spiritual Weapon"],
    "free": [
        "Blade Barrier", "Cloudkill", "Faithful Hound", "Guardian of Faith", "Incendiary Cloud",
        "Insect Plague", "Moonbeam", "Spirit Guardians", "Wall of Fire", "Wall of Thorns",
    ],
}  # fmt: skip
BY_HAND = {
    "Aid": {"notes": "Also raise hp_max by as much."},
    "Bless": {"range": 30},
    "Branding Smite": LATER | {"notes": "The next hit deals 2d6 radiant more."},
    "Call Lightning": {"save": "dex", "saved": "half"},
    "Chill Touch": {"effect": "Chill Touch", "rounds": 1},
    "Command": {"effect": "Command", "rounds": 1},
    "Contact Other Plane": LATER,
    "Control Water": LATER | NO_AREA,
    "Delayed Blast Fireball": {"concentration": None},
    "Dimension Door": LATER,
    "Disintegrate": NO_AREA | {"boost": "3d6"},
    "Dispel Evil and Good": LATER,
    "Divine Favor": LATER
    | {"effect": "Divine Favor", "rounds": 10, "notes": "Each hit deals 1d4 radiant more."},
    "Earthquake": {"save": "dex"},
    "Eldritch Blast": {"rays": 1},
    "False Life": {"heal": None, "boost": None, "notes": "Set temp_hp to 1d4+4."},
    "Feeblemind": {"effect": "Feeblemind", "notes": "One who saves takes the damage all the same."},
    "Fire Shield": LATER
    | NO_AREA
    | {"effect": "Fire Shield", "rounds": 100, "notes": "One who hits takes 2d8."},
    "Fire Storm": NO_AREA,
    "Flame Blade": {"vs": "ac", "range": 0, "boost": None},
    "Flame Strike": {"size": 10, "notes": "Half of the dice are radiant."},
    "Flaming Sphere": {"save": "dex", "saved": "half"},
    "Guardian of Faith": {"spares": "allies"},
    "Guiding Bolt": {"effect": "exposed", "rounds": 2},
    "Haste": {"change": "ac+2"},
    "Heat Metal": {"save": None},
    "Hypnotic Pattern": {"area": "circle", "size": 15},
    "Ice Storm": {"type": "cold", "notes": "The d8s are bludgeoning."},
    "Light": LATER | {"effect": None, "rounds": None},
    "Mage Armor": {"effect": "Mage Armor", "change": "ac+3"},
    "Magic Missile": {"notes": "This sends every dart at one target."},
    "Mass Cure Wounds": {"spares": "enemies"},
    "Mass Heal": {"notes": "The 700 are shared among the targets."},
    "Meteor Swarm": {"notes": "Half of the dice are bludgeoning."},
    "Power Word Kill": {"notes": "Kills one who has 100 HP or fewer."},
    "Power Word Stun": {
        "effect": "stunned",
        "notes": "Only one who has 150 HP or fewer. A CON save ends it.",
    },
    "Prismatic Spray": {"saved": "half", "notes": "Roll a d8 for each target's ray."},
    "Produce Flame": {"range": 30},
    "Ray of Enfeeblement": {"save": None},
    "Ray of Frost": {"effect": "Ray of Frost", "rounds": 1, "change": "speed-10"},
    "Contagion": {"save": None},
    "Plane Shift": {"effect": "Plane Shift"},
    "Scorching Ray": {"vs": "ac", "rays": 3},
    "Shield": {"effect": "Shield", "rounds": 1, "change": "ac+5", "answers": "hit"},
    "Shield of Faith": {"change": "ac+2"},
    "Sleep": LATER | {"effect": "asleep", "rounds": 10, "notes": "Name only those whom 5d8 HP cover."},
    "Slow": {"change": "ac-2"},
    "Spirit Guardians": {
        "damage": "3d8",
        "boost": "1d8",
        "type": "radiant",
        "save": "wis",
        "saved": "half",
        "area": "circle",
        "size": 15,
        "around": True,
        "spares": "allies",
        "effect": None,
        "rounds": None,
    },
    "Spiritual Weapon": {"boost": "1d8", "boost_every": 2},
    "Sleet Storm": {"save": "dex"},
    "Stinking Cloud": {"rounds": 1},
    "Sunbeam": {"rounds": 1},
    "Sunburst": {"rounds": 10},
    "Thunderwave": {"area": "cone", "size": 15},
    "Vampiric Touch": {"range": 0},
    "Vicious Mockery": {"effect": "mocked", "rounds": 1},
    "Web": {"save": "dex"},
}


def power_for(spell):
    name = spell["name"]
    time = spell["casting_time"]
    power = {
        "cost": spell["level"] or None,
        "actions": next((kind for kind in ("bonus", "reaction") if kind in time), None),
        "range": _feet(spell["range"]),
        "vs": "ac" if "attack_type" in spell else None,
        "save": spell.get("dc", {}).get("dc_type", {}).get("index"),
        **_amounts(spell),
    }
    if spell.get("dc", {}).get("dc_success") == "half":
        power["saved"] = "half"
    power |= _effect(spell, power)
    if power["save"] or power.get("damage") or power.get("heal") or name in sum(LEAVES.values(), ["Sleep"]):
        power |= _area(spell)
    power |= {"concentration": spell["concentration"] or None, "spell": True}
    power |= {"save_ends": name in SAVE_ENDS or None}
    power["again"] = next((kind for kind, names in AGAIN.items() if name in names), None)
    power |= BY_HAND.get(name, {})
    if power["again"] or (power["concentration"] and _rounds(spell) != power.get("rounds")):
        power["lasts"] = _rounds(spell)
    power["cantrip"] = bool(not spell["level"] and (power.get("boost") or power.get("rays"))) or None
    return {key: value for key, value in power.items() if value is not None}


def _feet(text):
    if text == "Touch":
        return 0
    found = re.fullmatch(r"(\d+) (feet|mile)", text)
    return found and int(found[1]) * (5280 if found[2] == "mile" else 1)


def _amounts(spell):
    damage = spell.get("damage", {})
    harms = damage.get("damage_at_slot_level") or damage.get("damage_at_character_level")
    levels = [each.replace(" ", "") for each in (harms or spell.get("heal_at_slot_level", {})).values()]
    if not levels:
        return {}
    return {
        "damage" if harms else "heal": levels[0].removesuffix("+MOD"),
        "type": damage.get("damage_type", {}).get("index"),
        "adds_mod": "MOD" in levels[0] or None,
        "boost": _difference(*levels[:2]) if len(levels) > 1 else None,
    }


def _difference(lower, higher):
    """What one step adds, such as `1d4+1` from `3d4+3` to `4d4+4`."""
    terms = zip(*(re.findall(r"(\d+)(d\d+)?", each) for each in (lower, higher)), strict=True)
    return "+".join(f"{int(b) - int(a)}{die}" for (a, die), (b, _die) in terms if a != b) or None


def _effect(spell, power):
    """One that neither harms nor heals leaves its own name, for as long as it lasts."""
    name = spell["name"]
    condition = next((each for each, names in LEAVES.items() if name in names), None)
    is_lingering = not power.keys() & {"damage", "heal"} and (power["save"] or spell["concentration"])
    if not (condition or is_lingering):
        return {}
    rounds = None if condition == "prone" else _rounds(spell)
    return {"effect": condition or name, "rounds": rounds if rounds and rounds <= 1000 else None}


def _rounds(spell):
    lasts = re.search(r"(\d+) (round|minute|hour)", spell["duration"])
    rounds = int(lasts[1]) * ROUNDS[lasts[2]] if lasts else None
    return rounds if rounds and rounds <= 9999 else None


def _area(spell):
    """The table has no cubes, so one becomes the circle that fits inside it."""
    area = spell.get("area_of_effect")
    if area is None or "Wall" in spell["name"] or spell["name"] == "Blade Barrier":
        return {}
    if area["type"] == "cube":
        return {"area": "circle", "size": area["size"] // 2}
    return {"area": AREAS[area["type"]], "size": area["size"]}
