"""What an attack is made with: a weapon, a line of a stat block, a spell, or the sheet's own `dm`."""

import re
from functools import lru_cache
from typing import NamedTuple

from ultenor_tui.api.dice import Dice, Expression, parse_dice
from ultenor_tui.api.game import Ruleset
from ultenor_tui.api.sheets import weapon_of
from ultenor_tui.api.state import Combatant, State, Values
from ultenor_tui.api.table import MELEE
from ultenor_tui.api.words import fold
from ultenor_tui.systems.cof.sheet.figures import METRES_PER_CM
from ultenor_tui.systems.cof.sheet.sheet import attack_score, casting, modifier, number

_HOUSE_ATTACK: Values = {"dm": "1d6", "house": True}
_FILLERS = {"arme", "armes", "sauf", "les", "des", "une", "aux", "par"}
_SAME_STEM = {"perf": "perc", "sort": "magi"}


class Arm(NamedTuple):
    """With all that its bearer adds to it."""

    name: str
    kind: str
    score: int
    damage: Expression | None
    values: Values = {}

    @property
    def at_range(self) -> bool:
        return self.kind != "melee"

    @property
    def reach(self) -> float:
        """Centimetres, with no penalty. A spell or missile with no range given goes as far as the eye."""
        metres = self.values.get("range")
        return float(metres / METRES_PER_CM if metres else "inf" if self.at_range else MELEE)


def arm_from(sheet: Values, name: str, values: Values) -> Arm:
    """A weapon that is little more than a name does the damage of the default attack."""
    kind = values.get("kind") or (
        "magic" if "rank" in values else "ranged" if values.get("range") else "melee"
    )
    if kind != "magic" and not values.keys() & {"dm", "attack", "special", "heal", "effect"}:
        own = {"dm": sheet["dm"], "attack": attack_score(sheet, kind)} if "dm" in sheet else _HOUSE_ATTACK
        values = values | own
    bonus = extra = values.get("bonus", 0)
    is_final = "attack" in values or (values.get("auto") and kind != "magic")
    if not is_final and kind != "ranged":
        extra += modifier(sheet, "for" if kind == "melee" else casting(sheet))
    dice = parse_dice(values["dm"]) if "dm" in values else None
    score = values["attack"] if "attack" in values else attack_score(sheet, kind)
    return Arm(name, kind, score + bonus, dice and dice._replace(bonus=dice.bonus + extra), values)


def needs_casting(values: Values) -> bool:
    """Whether it is a spell that does something else than DM."""
    return "heal" in values or "effect" in values or ("rank" in values and "dm" not in values)


def usual_arm(sheet: Values) -> Arm:
    """A spell with a rank is the usual one only when it is named as such."""
    own = _weapons(sheet)
    if (name := sheet.get("weapon", "")) in own:
        return arm_from(sheet, name, own[name])
    plain = (each for each, values in own.items() if "rank" not in values and "dm" not in sheet)
    name = next(plain, "")
    return arm_from(sheet, name, own.get(name, {}))


def own_arms(sheet: Values) -> list[Arm]:
    """The usual one first."""
    usual = usual_arm(sheet)
    others = _weapons(sheet).items()
    return [usual, *(arm_from(sheet, name, values) for name, values in others if name != usual.name)]


def own_spells(sheet: Values) -> list[Arm]:
    arms = (arm_from(sheet, name, values) for name, values in sheet.get("weapons", {}).items())
    return [arm for arm in arms if arm.kind == "magic" or needs_casting(arm.values)]


def _weapons(sheet: Values) -> Values:
    return {name: values for name, values in sheet.get("weapons", {}).items() if not needs_casting(values)}


def named_arm(game: Ruleset, state: State, who: Combatant, name: str | None) -> Arm:
    weapon = weapon_of(game, state, who, name) if name else None
    return arm_from(who.sheet, *weapon) if weapon else usual_arm(who.sheet)


def in_off_hand(sheet: Values, main: Arm, named: Arm | None = None) -> Arm:
    """The one named, or its next one-handed weapon, or the main one's twin; its dice are at most 1d6."""
    others = (arm for arm in own_arms(sheet) if arm.name != main.name and suits_two_weapons(arm))
    arm = named or next(others, main)
    if arm.damage and sum(count * sides for count, sides in arm.damage.dice) > 6:
        return arm._replace(damage=Expression((Dice(1, 6),), arm.damage.bonus))
    return arm


def suits_two_weapons(arm: Arm) -> bool:
    return not arm.at_range and not any(map(arm.values.get, ("two_handed", "limited", "auto")))


def reduction_against(target: Combatant, arm: Arm) -> int:
    """The target's RD, unless the arm's name or traits share a word with what bypasses it."""
    if bypass := target.sheet.get("rd_bypass"):
        is_enchanted = arm.values.get("bonus", 0) > 0 or arm.values.get("magic_level")
        magic = "magique" if arm.kind == "magic" or is_enchanted else ""
        if _stems(bypass) & _stems(f"{arm.name} {arm.values.get('traits', '')} {magic}"):
            return 0
    return number(target.sheet, "rd")


@lru_cache(maxsize=256)
def _stems(text: str) -> frozenset[str]:
    """Four letters make `contondant` and `contondantes`, or `magie` and `magique`, one word."""
    stems = (word[:4] for word in map(fold, re.findall(r"\w{3,}", text)) if word not in _FILLERS)
    return frozenset(_SAME_STEM.get(stem, stem) for stem in stems)
