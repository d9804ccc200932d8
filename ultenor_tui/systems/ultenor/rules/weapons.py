"""Weapons, armour, and the wear on both."""

from typing import NamedTuple

from msgspec.structs import asdict

from ultenor_tui.api.effects import end_effect
from ultenor_tui.api.game import Ruleset
from ultenor_tui.api.kinds import Member, OneOf, Whole
from ultenor_tui.api.rules import Play, Refusal, Rule, Said, spend
from ultenor_tui.api.sheets import BARE_HANDS, Field, change_weapon, set_field, weapon_of
from ultenor_tui.api.state import Combatant, State, Values
from ultenor_tui.api.table import MELEE, adjacent
from ultenor_tui.api.verbs import WHOM, WITH, Param, Verb
from ultenor_tui.api.words import Phrase, Words, _, fold_key
from ultenor_tui.systems.ultenor.rules.turn import OPPORTUNITY
from ultenor_tui.systems.ultenor.sheet.fields import SCORE
from ultenor_tui.systems.ultenor.sheet.house import HOUSE
from ultenor_tui.systems.ultenor.sheet.sheet import score
from ultenor_tui.systems.ultenor.sheet.traits import SKILLS, one_of

UNARMED = Phrase("ultenor.unarmed", "unarmed")
ARMOUR = Phrase("ultenor.armour", "armour")
WORN = Phrase("ultenor.worn", "{who}, {what}: Durabilidade {left}")
BROKEN = Phrase("ultenor.broken", "{who}, {what}: Durabilidade 0, and of no more use")
NOTHING_TO_WEAR = Phrase("ultenor.nothing-to-wear", "{who} has nothing there to wear down")
PICKS_UP = Phrase("ultenor.picks-up", "{who} takes up the weapon again")

WEAPON_FIELDS = (
    Field("skill", _("Skill"), one_of(*SKILLS), "corte"),
    Field("damage", _("Damage"), SCORE, 2, house=True),
    Field(
        "range",
        _("Range"),
        Whole(0, 999, "cm"),
        MELEE,
        summary=_("Centimetres between bases. 1 is melee."),
        house=True,
    ),
    Field("durability", "Durabilidade", SCORE, 5, house=True),
)
_USUAL: Values = {field.id: field.default for field in WEAPON_FIELDS}


class Arm(NamedTuple):
    """What a blow is struck with."""

    name: Words
    skill: str
    damage: int
    range: int

    @property
    def is_melee(self) -> bool:
        return self.range <= MELEE


def known_weapons(state: State) -> dict[str, Values]:
    """Under their own names first, and then under their names in other languages."""
    weapons = {name: asdict(weapon) for name, weapon in HOUSE.of(state).weapons.items()}
    others = {other: values for values in weapons.values() for other in values.pop("names")}
    return weapons | {name: values for name, values in others.items() if name not in weapons}


def arm_of(game: Ruleset, state: State, who: Combatant, name: str | None = None) -> Arm:
    own, usual = who.sheet.get("weapons", {}), name or who.sheet.get("weapon")
    if fold_key(name) in BARE_HANDS if name else who.has("disarmed"):
        return bare_hands(state)
    found = (usual, own[usual]) if usual in own else weapon_of(game, state, who, name)
    return _arm(*found) if found else bare_hands(state)


def melee_arm(game: Ruleset, state: State, who: Combatant) -> Arm:
    arms = (arm_of(game, state, who), *(_arm(*item) for item in who.sheet.get("weapons", {}).items()))
    return next((arm for arm in arms if arm.is_melee), None) or bare_hands(state)


def bare_hands(state: State) -> Arm:
    return Arm(UNARMED(), "luta", HOUSE.of(state).wounds.unarmed, MELEE)


def armour_of(who: Combatant) -> int:
    return score(who, "armour") if score(who, "armour_durability") else 0


def wear_armour(play: Play, who: Combatant, points: int = 1) -> Rule[None]:
    who = play.now(who)
    if not armour_of(who):
        yield Said(NOTHING_TO_WEAR(who=who), secret=not who.is_hero)
        return
    left = max(0, score(who, "armour_durability") - points)
    yield from set_field(play, who, "armour_durability", left)
    yield _worn(who, ARMOUR(), left)


def wear_weapon(play: Play, who: Combatant, points: int = 1) -> Rule[None]:
    weapon = weapon_of(play.game, play.state, play.now(who), play.args.get("with"))
    if weapon is None:
        yield Said(NOTHING_TO_WEAR(who=who), secret=not who.is_hero)
        return
    left = max(0, weapon.values["durability"] - points)
    yield from change_weapon(play, who, weapon, durability=left)
    yield _worn(who, weapon.name, left)


def wear(play: Play) -> Rule[None]:
    wear_down = wear_armour if play.args["what"] == "armour" else wear_weapon
    for who in play.args["who"]:
        yield from wear_down(play, who, play.args["points"])


def pick_up(play: Play) -> Rule[None]:
    for who in play.actors():
        dropped = who.effect("disarmed")
        if dropped is None:
            raise Refusal(_("{who} has dropped nothing.", who=who))
        yield from spend(play, who)
        beside = [enemy for enemy in play.state.enemies(who) if adjacent(play.state, who, enemy)]
        if dropped.data.get("provokes") and beside:
            yield from play.game.leaves_reach(play, play.now(who), beside)
        if not play.now(who).out:
            yield from end_effect(play, who, "disarmed", quietly=True)
            yield Said(PICKS_UP(who=who))


def _arm(name: str, values: Values) -> Arm:
    values = _USUAL | values
    return Arm(
        name, values["skill"], values["damage"] if values["durability"] else 0, max(MELEE, values["range"])
    )


def _worn(who: Combatant, what: Words, left: int) -> Said:
    words = WORN(who=who, what=what, left=left) if left else BROKEN(who=who, what=what)
    return Said(words, "bad", secret=bool(left) and not who.is_hero)


_GEAR = OneOf("weapon", Member("armour", "", ("armor",)), called="gear")
VERBS = (
    Verb(
        "wear",
        _("Take Durabilidade from a weapon or from armour"),
        wear,
        (
            WHOM,
            Param("what", _GEAR),
            Param("points", Whole(1, 99), shown="N", optional=True, default=1),
            WITH,
        ),
        example="wear Orc armour",
    ),
    Verb(
        "pickup",
        _("Spend an action to take up a dropped weapon"),
        pick_up,
        (OPPORTUNITY,),
        acts=True,
        for_players=True,
    ),
)
