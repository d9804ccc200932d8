"""Casting spells."""

from ultenor_tui.api.dice import Dice, parse_dice, roll_expression
from ultenor_tui.api.effects import BEGINS, FOR_ROUNDS, after_rounds, give_effect
from ultenor_tui.api.kinds import NAME, EffectName, Malformed, OneOf, Rounds, Whole, Whom
from ultenor_tui.api.rules import Play, Rule, Said, spend
from ultenor_tui.api.sheets import Weapon, set_field, weapon_of
from ultenor_tui.api.state import Combatant, Values
from ultenor_tui.api.verbs import WITH, Param, Verb
from ultenor_tui.api.words import Phrase, _, fold_key, joined
from ultenor_tui.systems.cof.rules.attack import SIGHTLESS, require_aim
from ultenor_tui.systems.cof.rules.attack_odds import MODIFIER_PARAMS, Blow
from ultenor_tui.systems.cof.rules.casting_cost import incant
from ultenor_tui.systems.cof.rules.checks import LUCK_PARAMS
from ultenor_tui.systems.cof.rules.conditions import LABELS, effect_named
from ultenor_tui.systems.cof.rules.damage import CRITICAL_PARAM, SharedDamage, strike
from ultenor_tui.systems.cof.rules.health import restore
from ultenor_tui.systems.cof.rules.weapons import Arm, arm_from
from ultenor_tui.systems.cof.sheet.kinds import HIGHEST_RANK, Points

BOOSTS = {
    "dice": Phrase("cof.boost.dice", "as an L, for larger dice")(),
    "duration": Phrase("cof.boost.duration", "as an L, for twice the duration")(),
    "range": Phrase("cof.boost.range", "as an L, for twice the range")(),
}
_DESCRIBED_BY = ("dm", "heal", "effect", "range", "rounds", "auto")
_LARGER = {4: 6, 6: 8, 8: 10}


def with_larger_dice(text: str) -> str:
    expression = parse_dice(text)
    dice = tuple(Dice(count, _LARGER.get(sides, sides)) for count, sides in expression.dice)
    return str(expression._replace(dice=dice))


def boosts_of(spell: Values) -> tuple[str, ...]:
    """What casting it as an L may do."""
    return ("dice",) if "dm" in spell or "heal" in spell else ("duration", "range")


def boosted(spell: Values, boost: str) -> Values:
    if boost == "dice":
        return spell | {key: with_larger_dice(spell[key]) for key in ("dm", "heal") if key in spell}
    key = {"duration": "rounds", "range": "range"}.get(boost, "")
    return spell | {key: spell[key] * 2} if key in spell else spell


def cast(play: Play) -> Rule[None]:
    for caster in play.actors():
        name, spell = _spell(play, caster)
        boost = _boost(play, spell)
        arm = arm_from(caster.sheet, name, boosted(spell, boost))
        targets = play.args["target"] or ([] if "dm" in spell else [caster])
        if not targets:
            raise Malformed(_("A spell that does DM needs a target."))
        for target in targets:
            if target.id != caster.id:
                yield from require_aim(play, Blow(caster, target, arm))
        yield from spend(play, caster, "L" if boost or spell.get("limited") else "A")
        yield from incant(play, caster, name, spell["rank"], BOOSTS.get(boost, ""))
        yield from _remember(play, caster, name, spell)
        yield from _take_effect(play, caster, targets, arm)


def _spell(play: Play, caster: Combatant) -> Weapon:
    """One that is kept among its weapons, as the line changes it, or one described on the line."""
    args = play.args
    kept = weapon_of(play.game, play.state, caster, args["with"]) if args["with"] else None
    name, values = kept or Weapon("", {})
    rank = max(args["rank"], values.get("rank", 1))
    typed = {key: args[key] for key in _DESCRIBED_BY if args[key]}
    return Weapon(args["name"] or name, values | typed | {"kind": "magic", "rank": rank})


def _remember(play: Play, caster: Combatant, name: str, spell: Values) -> Rule[None]:
    """A spell that is named and described is typed only once."""
    own = caster.sheet.get("weapons", {})
    is_described = any(spell.get(key) for key in ("dm", "heal", "effect"))
    if play.args["name"] and is_described and fold_key(name) not in map(fold_key, own):
        yield from set_field(play, caster, "weapons", own | {name: spell})


def _boost(play: Play, spell: Values) -> str:
    doubled: str | None = play.args["double"]
    if doubled and doubled not in boosts_of(spell):
        raise Malformed(_("Only a spell that neither harms nor heals doubles its duration or range."))
    return doubled or (boosts_of(spell)[0] if play.args["limited"] else "")


def _take_effect(play: Play, caster: Combatant, targets: list[Combatant], arm: Arm) -> Rule[None]:
    shared: SharedDamage = {}
    healing = None
    if "heal" in arm.values:
        healing = yield from roll_expression(caster, parse_dice(arm.values["heal"]), "PV")
    for target in targets:
        blow = Blow(caster, target, arm)
        if blow.is_hostile and not (yield from strike(play, blow, shared)):
            continue
        if healing:
            yield from restore(play, target, *healing)
        if named := arm.values.get("effect"):
            what = effect_named(named)
            rounds = arm.values.get("rounds")
            lasting = joined(LABELS.get(what, what), FOR_ROUNDS(count=rounds) if rounds else "", by=" ")
            yield Said(BEGINS(who=target, what=lasting))
            yield from give_effect(play, target, what, after_rounds(play, rounds) if rounds else None)


_DOUBLED = OneOf("duration", "range", called="doubling")
CAST = Verb(
    "cast",
    _("Cast a spell (A, or L for more effect): ranks 3, 4 and 5 cost 1, 2 and 3 PM"),
    cast,
    (
        Param("rank", Whole(1, HIGHEST_RANK), shown=_("RANK")),
        Param("target", Whom(), shown=_("TARGET"), optional=True),
        WITH,
        Param("dm", Points(), "pair", _("N|DICE"), narrator_only=True),
        Param("heal", Points(), "pair", _("N|DICE"), narrator_only=True),
        Param("limited", form="flag"),
        Param("auto", form="flag", narrator_only=True),
        Param("name", NAME, "pair", _("NAME")),
        Param("range", Whole(1, 9999, "m"), "pair", narrator_only=True),
        Param("effect", EffectName(), "pair", _("WHAT"), narrator_only=True),
        Param("rounds", Rounds(), "pair"),
        Param("double", _DOUBLED, "pair"),
        *MODIFIER_PARAMS,
        CRITICAL_PARAM,
        SIGHTLESS,
        *LUCK_PARAMS,
    ),
    example="cast 3 orc1 dm=2d6",
    acts=True,
    tests=True,
    for_players=True,
)
