"""Weapons, armour, and the wear on both."""

from typing import NamedTuple

from msgspec.structs import asdict

from ultenor_tui.api.effects import end_effect
from ultenor_tui.api.game import Ruleset
from ultenor_tui.api.kinds import Member, OneOf, Whole
from ultenor_tui.api.powers import AMMO
from ultenor_tui.api.rules import Play, Refusal, Rule, Said, spend
from ultenor_tui.api.sheets import (
    BARE_HANDS,
    USUAL_WEAPON,
    WEAPONS,
    Fields,
    change_weapon,
    field,
    set_field,
    weapon_of,
)
from ultenor_tui.api.state import Combatant, State, Values
from ultenor_tui.api.table import MELEE, adjacent
from ultenor_tui.api.verbs import Verb, WhomArgs, WithArgs, word
from ultenor_tui.api.words import Phrase, Words, _, fold_key
from ultenor_tui.systems.ultenor.rules.conditions import CONDITIONS, DISARMED, Figure
from ultenor_tui.systems.ultenor.rules.turn import OpportunityArgs
from ultenor_tui.systems.ultenor.sheet.fields import Sheet
from ultenor_tui.systems.ultenor.sheet.house import HOUSE
from ultenor_tui.systems.ultenor.sheet.traits import SCORE, SKILLS, one_of

UNARMED = Phrase("ultenor.unarmed", "unarmed")
ARMOUR = Phrase("ultenor.armour", "armour")
WORN = Phrase("ultenor.worn", "{who}, {what}: Durabilidade {left}")
BROKEN = Phrase("ultenor.broken", "{who}, {what}: Durabilidade 0, and of no more use")
NOTHING_TO_WEAR = Phrase("ultenor.nothing-to-wear", "{who} has nothing there to wear down")
PICKS_UP = Phrase("ultenor.picks-up", "{who} takes up the weapon again")


class WeaponSheet(Fields):
    skill = field(_("Skill"), one_of(*SKILLS), Sheet.corte.id)
    damage = field(_("Damage"), SCORE, 2, house=True)
    range = field(
        _("Range"),
        Whole(0, 999, "cm"),
        MELEE,
        summary=_("Centimetres between bases. 1 is melee."),
        house=True,
    )
    durability = field("Durabilidade", SCORE, 5, house=True)
    ammo = AMMO


class WearArgs(WhomArgs):
    what = word(OneOf("weapon", Member("armour", "", ("armor",)), called="gear"), label=_("What"))
    points = word(Whole(1, 99), "N", default=1, label=_("How much"))
    with_ = WithArgs.with_


class Arm(NamedTuple):
    """What a blow is struck with."""

    name: Words
    skill: str
    damage: int
    range: int
    ammo: str | None = None

    @property
    def is_melee(self) -> bool:
        return self.range <= MELEE


def known_weapons(state: State) -> dict[str, Values]:
    """Under their own names first, and then under their names in other languages."""
    weapons = {name: asdict(weapon) for name, weapon in HOUSE.of(state).weapons.items()}
    others = {other: values for values in weapons.values() for other in values.pop("names")}
    return weapons | {name: values for name, values in others.items() if name not in weapons}


def arm_of(game: Ruleset, state: State, who: Combatant, name: str | None = None) -> Arm:
    own, usual = WEAPONS.on(who), name or USUAL_WEAPON.on(who)
    if fold_key(name) in BARE_HANDS if name else CONDITIONS.holds(who, Figure.UNARMED):
        return bare_hands(state)
    found = (usual, own[usual]) if usual in own else weapon_of(game, state, who, name)
    return _arm(*found) if found else bare_hands(state)


def melee_arm(game: Ruleset, state: State, who: Combatant) -> Arm:
    arms = (arm_of(game, state, who), *(_arm(*item) for item in WEAPONS.on(who).items()))
    return next((arm for arm in arms if arm.is_melee), None) or bare_hands(state)


def bare_hands(state: State) -> Arm:
    return Arm(UNARMED(), Sheet.luta.id, HOUSE.of(state).wounds.unarmed, MELEE)


def wear_armour(play: Play, who: Combatant, points: int = 1) -> Rule[None]:
    who = play.now(who)
    if not Sheet(who).sound_armour:
        yield Said(NOTHING_TO_WEAR(who=who), secret=not who.is_hero)
        return
    left = max(0, Sheet(who).armour_durability - points)
    yield from set_field(play, who, Sheet.armour_durability, left)
    yield _worn(who, ARMOUR(), left)


def wear_weapon(play: Play, who: Combatant, points: int = 1) -> Rule[None]:
    weapon = weapon_of(play.game, play.state, play.now(who), WithArgs(play.args).with_)
    if weapon is None:
        yield Said(NOTHING_TO_WEAR(who=who), secret=not who.is_hero)
        return
    left = max(0, WeaponSheet(weapon.values).durability - points)
    yield from change_weapon(play, who, weapon, durability=left)
    yield _worn(who, weapon.name, left)


def wear(play: Play[WearArgs]) -> Rule[None]:
    wear_down = wear_armour if play.args.what == "armour" else wear_weapon
    for who in play.args.who:
        yield from wear_down(play, who, play.args.points)


def pick_up(play: Play[OpportunityArgs]) -> Rule[None]:
    for who in play.actors():
        dropped = who.effect(DISARMED.id)
        if dropped is None:
            raise Refusal(_("{who} has dropped nothing.", who=who))
        yield from spend(play, who)
        beside = [enemy for enemy in play.state.enemies(who) if adjacent(play.state, who, enemy)]
        if dropped.data.get("provokes") and beside:
            yield from play.game.leaves_reach(play, play.now(who), beside)
        if not play.now(who).out:
            yield from end_effect(play, who, DISARMED.id, quietly=True)
            yield Said(PICKS_UP(who=who))


def _arm(name: str, values: Values) -> Arm:
    weapon = WeaponSheet(values)
    damage = weapon.damage if weapon.durability else 0
    return Arm(name, weapon.skill, damage, max(MELEE, weapon.range), weapon.ammo)


def _worn(who: Combatant, what: Words, left: int) -> Said:
    words = WORN(who=who, what=what, left=left) if left else BROKEN(who=who, what=what)
    return Said(words, "bad", secret=bool(left) and not who.is_hero)


VERBS = (
    Verb("wear", _("Take Durabilidade from a weapon or from armour"), wear, example="wear Orc armour"),
    Verb("pickup", _("Spend an action to take up a dropped weapon"), pick_up, acts=True, for_players=True),
)
