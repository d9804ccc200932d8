"""What an attack is made with: a weapon, a line of a stat block, a spell, or the sheet's own `dm`."""

import re
from functools import lru_cache
from typing import NamedTuple

from ultenor_tui.api.dice import Dice, Expression, parse_dice
from ultenor_tui.api.rules import Play
from ultenor_tui.api.sheets import USUAL_WEAPON, weapon_of
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.table import MELEE
from ultenor_tui.api.words import fold
from ultenor_tui.systems.cof.sheet.fields import WeaponSheet
from ultenor_tui.systems.cof.sheet.figures import METRES_PER_CM
from ultenor_tui.systems.cof.sheet.sheet import Sheet

_HOUSE_DM = "1d6"
_FILLERS = {"arme", "armes", "sauf", "les", "des", "une", "aux", "par"}
_SAME_STEM = {"perf": "perc", "sort": "magi"}


class Arm(NamedTuple):
    """With all that its bearer adds to it."""

    name: str
    kind: str
    score: int
    damage: Expression | None
    stats: WeaponSheet
    is_house: bool
    """Nothing gives its DM, so a house value stands in."""

    @property
    def rank(self) -> int:
        return self.stats.rank or 1

    @property
    def at_range(self) -> bool:
        return self.kind != "melee"

    @property
    def suits_two_weapons(self) -> bool:
        return not (self.at_range or self.stats.two_handed or self.stats.limited or self.stats.auto)

    @property
    def reach(self) -> float:
        """Centimetres, with no penalty. A spell or missile with no range given goes as far as the eye."""
        metres = self.stats.range
        return float(metres / METRES_PER_CM if metres else "inf" if self.at_range else MELEE)


def arm_from(who: Combatant, name: str, stats: WeaponSheet) -> Arm:
    """A weapon that is little more than a name does the damage of the default attack."""
    sheet, dm, score = Sheet(who), stats.dm, stats.attack
    kind = stats.kind or ("magic" if stats.rank else "ranged" if stats.range else "melee")
    is_final, is_house = score is not None or (stats.auto and kind != "magic"), False
    if not dm and score is None and kind != "magic" and not (stats.special or stats.heal or stats.effect):
        is_house = sheet.dm is None
        dm, is_final = sheet.dm or _HOUSE_DM, is_final or not is_house
    bonus = extra = stats.bonus or 0
    if not is_final and kind != "ranged":
        extra += sheet.modifier(sheet.attack_ability(kind))
    dice = parse_dice(dm) if dm else None
    score = sheet.attack_score(kind, score)
    return Arm(name, kind, score + bonus, dice and Expression(dice.dice, dice.bonus + extra), stats, is_house)


def needs_casting(stats: WeaponSheet) -> bool:
    """Whether it is a spell that does something else than DM."""
    return bool(stats.heal or stats.effect or (stats.rank and not stats.dm))


def usual_arm(who: Combatant) -> Arm:
    """A spell with a rank is the usual one only when it is named as such."""
    own = Sheet(who).weapons
    if (name := USUAL_WEAPON.on(who) or "") in own and not needs_casting(own[name]):
        return arm_from(who, name, own[name])
    plain = (each for each, stats in own.items() if not (stats.rank or needs_casting(stats)))
    name = "" if Sheet.dm.on(who) else next(plain, "")
    return arm_from(who, name, own.get(name) or WeaponSheet({}))


def own_arms(who: Combatant) -> list[Arm]:
    """The usual one first."""
    usual = usual_arm(who)
    others = (each for each in Sheet(who).weapons.items() if each[0] != usual.name)
    return [usual, *(arm_from(who, name, stats) for name, stats in others if not needs_casting(stats))]


def own_spells(who: Combatant) -> list[Arm]:
    arms = (arm_from(who, name, stats) for name, stats in Sheet(who).weapons.items())
    return [arm for arm in arms if arm.kind == "magic" or needs_casting(arm.stats)]


def named_arm(play: Play, who: Combatant, name: str | None) -> Arm:
    weapon = weapon_of(play.game, play.state, who, name) if name else None
    return arm_from(who, weapon.name, WeaponSheet(weapon.values)) if weapon else usual_arm(who)


def in_off_hand(who: Combatant, main: Arm, named: Arm | None = None) -> Arm:
    """The one named, or its next one-handed weapon, or the main one's twin; its dice are at most 1d6."""
    others = (arm for arm in own_arms(who) if arm.name != main.name and arm.suits_two_weapons)
    arm = named or next(others, main)
    if arm.damage and arm.damage.most - arm.damage.bonus > 6:
        return arm._replace(damage=Expression((Dice(1, 6),), arm.damage.bonus))
    return arm


def reduction_against(target: Combatant, arm: Arm) -> int:
    """The target's RD, unless the arm's name or traits share a word with what bypasses it."""
    sheet = Sheet(target)
    if bypass := sheet.rd_bypass:
        is_enchanted = (arm.stats.bonus or 0) > 0 or arm.stats.magic_level
        magic = "magique" if arm.kind == "magic" or is_enchanted else ""
        if _stems(bypass) & _stems(f"{arm.name} {arm.stats.traits or ''} {magic}"):
            return 0
    return sheet.rd


@lru_cache(maxsize=256)
def _stems(text: str) -> frozenset[str]:
    """Four letters make `contondant` and `contondantes`, or `magie` and `magique`, one word."""
    stems = (word[:4] for word in map(fold, re.findall(r"\w{3,}", text)) if word not in _FILLERS)
    return frozenset(_SAME_STEM.get(stem, stem) for stem in stems)
