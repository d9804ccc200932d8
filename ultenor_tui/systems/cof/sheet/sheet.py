"""The values that follow from a sheet. One that is given always wins over one derived."""

from ultenor_tui.api.state import Values
from ultenor_tui.systems.cof.sheet.fields import FIELDS, HOUSE_DV, HOUSE_PV
from ultenor_tui.systems.cof.sheet.figures import ABILITIES, PROFILES, Profile

RESERVES = ("pv", "pc", "pr", "pm")
DEFAULTS = {field.id: field.default for field in FIELDS if field.default is not None}
_NO_PROFILE = Profile()
_STARRABLE = (*ABILITIES, *(f"mod_{ability}" for ability in ABILITIES))


def number(sheet: Values, key: str) -> int:
    """A field that has a plain default."""
    return int(sheet.get(key, DEFAULTS[key]))


def score(sheet: Values, ability: str) -> int:
    return int(sheet.get(ability) or max(1, 10 + 2 * sheet.get(f"mod_{ability}", 0)))


def modifier(sheet: Values, ability: str) -> int:
    return int(sheet.get(f"mod_{ability}", max(-4, sheet.get(ability, 10) // 2 - 5)))


def profile(sheet: Values) -> Profile:
    return PROFILES.get(sheet.get("profile", ""), _NO_PROFILE)


def casting(sheet: Values) -> str:
    return str(sheet.get("casting") or profile(sheet).casting)


def known_hit_die(sheet: Values) -> int | None:
    return sheet.get("dv") or profile(sheet).dv


def defence(sheet: Values) -> int:
    if "def" in sheet:
        return int(sheet["def"])
    return 10 + modifier(sheet, "dex") + number(sheet, "armour") + number(sheet, "shield")


def listed_initiative(sheet: Values) -> int:
    return int(sheet["init"]) if "init" in sheet else score(sheet, "dex")


def attack_score(sheet: Values, kind: str) -> int:
    if kind in sheet:
        return int(sheet[kind])
    ability = casting(sheet) if kind == "magic" else "for" if kind == "melee" else "dex"
    return number(sheet, "level") + modifier(sheet, ability)


def most(sheet: Values, reserve: str) -> int:
    if (given := sheet.get(f"{reserve}_max")) is not None:
        return int(given)
    if reserve == "pv":
        return _usual_pv(sheet)
    if reserve == "pc":
        return max(0, 3 + modifier(sheet, "cha"))
    if reserve == "pr":
        return number(sheet, "pr_max")
    per_level = profile(sheet).pm
    return per_level and max(0, per_level * number(sheet, "level") + modifier(sheet, casting(sheet)))


def left(sheet: Values, reserve: str) -> int:
    """What remains of PV, PC, PR or PM. One that was never drawn on is full."""
    return int(sheet[reserve]) if reserve in sheet else most(sheet, reserve)


def overlay(creature: Values, typed: Values) -> Values:
    """What is typed also displaces whatever the creature has that would win over it."""
    displaced = {f"mod_{ability}" for ability in ABILITIES if ability in typed}
    displaced |= {"pv", "pv_max"} if "pv" in typed or "pv_max" in typed else set()
    displaced |= {"weapon"} if "dm" in typed else set()
    return {key: value for key, value in creature.items() if key not in displaced} | typed


def new_sheet(given: Values) -> Values:
    sheet = given | _parted_reduction(given) | _parted_stars(given)
    pv_max = sheet.get("pv_max") or sheet.get("pv") or _usual_pv(sheet)
    sheet = {"pv": pv_max} | sheet | {"pv_max": pv_max}
    return sheet | {f"{each}_max": sheet[each] for each in RESERVES if left(sheet, each) > most(sheet, each)}


def consequences(sheet: Values, key: str) -> Values:
    """What else must change, now that this field has."""
    reserve = key.removesuffix("_max")
    if reserve in RESERVES and left(sheet, reserve) > most(sheet, reserve):
        return {f"{key}_max": sheet[key]} if key == reserve else {reserve: most(sheet, reserve)}
    if key == "dm" and key in sheet:
        return {"weapon": None}
    if key in ABILITIES and key in sheet:
        return _parted_stars(sheet) | {f"mod_{key}": None}
    return _parted_reduction(sheet) if key == "rd" else _parted_stars(sheet)


def _parted_stars(sheet: Values) -> Values:
    """Abilities typed as `+4*`, as their numbers and `superior`."""
    starred = {key: int(sheet[key][:-1]) for key in _STARRABLE if isinstance(sheet.get(key), str)}
    superior = {*sheet.get("superior", ()), *(key.removeprefix("mod_") for key in starred)}
    return starred | {"superior": [each for each in ABILITIES if each in superior]} if starred else {}


def _parted_reduction(sheet: Values) -> Values:
    """An RD typed as `5/argent`, as its two fields."""
    amount, slash, bypass = str(sheet.get("rd")).partition("/")
    return {"rd": int(amount), "rd_bypass": bypass} if slash else {}


def full_sheet(sheet: Values) -> Values:
    derived = {
        **{ability: score(sheet, ability) for ability in ABILITIES},
        **{f"mod_{ability}": modifier(sheet, ability) for ability in ABILITIES},
        **{kind: attack_score(sheet, kind) for kind in ("melee", "ranged", "magic")},
        **{reserve: left(sheet, reserve) for reserve in RESERVES},
        **{f"{reserve}_max": most(sheet, reserve) for reserve in RESERVES},
        "def": defence(sheet),
        "init": listed_initiative(sheet),
        "dv": known_hit_die(sheet) or HOUSE_DV,
        "casting": casting(sheet),
    }
    return DEFAULTS | derived | sheet


def _usual_pv(sheet: Values) -> int:
    """A whole DV at level 1, and its average, rounded up, at each level after."""
    die, con = known_hit_die(sheet), modifier(sheet, "con")
    if die is None:
        return HOUSE_PV
    return max(1, die + con) + max(0, number(sheet, "level") - 1) * max(1, die // 2 + 1 + con)
