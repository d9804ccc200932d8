"""Casting spells."""

from ultenor_tui.commands.names import Whom
from ultenor_tui.commands.verbs.effects import BEGINS, FOR_ROUNDS, EffectName
from ultenor_tui.commands.verbs.weapons import WITH, weapon_of
from ultenor_tui.core.changes import set_field, spend
from ultenor_tui.core.dice import Dice, parse_dice
from ultenor_tui.core.effects import after_rounds, give_effect
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.events import Said
from ultenor_tui.core.kinds import NAME, Member, OneOf, Whole
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.rolling import roll_expression, told_of
from ultenor_tui.core.state import Combatant, Values
from ultenor_tui.core.text import Phrase, Words, _, joined
from ultenor_tui.core.verbs import Param, Verb
from ultenor_tui.systems.cof.aim import MODIFIER_PARAMS, Blow
from ultenor_tui.systems.cof.arms import Arm, arm_from
from ultenor_tui.systems.cof.attack import SIGHTLESS, require_aim
from ultenor_tui.systems.cof.conditions import LABELS, conditions_on
from ultenor_tui.systems.cof.d20 import LUCK_PARAMS
from ultenor_tui.systems.cof.health import restore
from ultenor_tui.systems.cof.kinds import HIGHEST_RANK, Points
from ultenor_tui.systems.cof.sheet import left, most
from ultenor_tui.systems.cof.strike import CRITICAL_PARAM, SharedDamage, strike

CASTS = Phrase("cof.casts", "{who} casts a spell of rank {rank}")
CASTS_NAMED = Phrase("cof.casts.named", "{who} casts {spell} (rank {rank})")
BOOSTS = {
    "dice": Phrase("cof.boost.dice", "as an L, for larger dice")(),
    "duration": Phrase("cof.boost.duration", "as an L, for twice the duration")(),
    "range": Phrase("cof.boost.range", "as an L, for twice the range")(),
}
_LARGER = {4: 6, 6: 8, 8: 10}


def mana_cost(rank: int) -> int:
    return max(0, rank - 2)


def with_larger_dice(text: str) -> str:
    expression = parse_dice(text)
    dice = tuple(Dice(count, _LARGER.get(sides, sides)) for count, sides in expression.dice)
    return str(expression._replace(dice=dice))


def cast(play: Play) -> Rule[None]:
    for caster in play.actors():
        name, spell = _spell(play, caster)
        boost = _boost(play, spell)
        spell = _boosted(spell, boost)
        arm = arm_from(caster.sheet, name, spell)
        targets = play.args["target"] or ([] if "dm" in spell else [caster])
        if not targets:
            raise Malformed(_("A spell that does DM needs a target."))
        yield from _require_incantation(play, caster)
        for target in targets:
            if target.id != caster.id:
                yield from require_aim(play, Blow(caster, target, arm))
        yield from spend(play, caster, "L" if boost or spell.get("limited") else "A")
        yield from _pay_mana(play, caster, name, BOOSTS.get(boost, ""))
        yield from _take_effect(play, caster, targets, arm)


def _spell(play: Play, caster: Combatant) -> tuple[str, Values]:
    """One that is kept among its weapons, or one described on the line."""
    args = play.args
    kept = weapon_of(play.game, play.state, caster, args["with"]) if args["with"] else None
    typed = {key: args[key] for key in ("dm", "heal", "range", "rounds", "auto") if args[key]}
    return args["name"] or (kept.name if kept else ""), (kept.values if kept else {}) | typed | {
        "kind": "magic"
    }


def _boost(play: Play, spell: Values) -> str:
    has_dice, doubled = "dm" in spell or "heal" in spell, play.args["double"]
    if doubled and has_dice:
        raise Malformed(_("Only a spell that neither harms nor heals doubles its duration or range."))
    if not doubled and not play.args["limited"]:
        return ""
    return "dice" if has_dice else doubled or "duration"


def _boosted(spell: Values, boost: str) -> Values:
    if boost == "dice":
        return spell | {key: with_larger_dice(spell[key]) for key in ("dm", "heal") if key in spell}
    key = {"duration": "rounds", "range": "range"}.get(boost, "")
    return spell | {key: spell[key] * 2} if key in spell else spell


def _require_incantation(play: Play, caster: Combatant) -> Rule[None]:
    for what in conditions_on(play.state, caster):
        if what in ("immobilise", "muet", "ligote"):
            yield from play.forbid(
                _(
                    "{who} is {what}: a spell needs speech, free hands and freedom to move.",
                    who=caster,
                    what=LABELS[what],
                )
            )


def _pay_mana(play: Play, caster: Combatant, name: str, boost: Words) -> Rule[None]:
    rank, mana = play.args["rank"], left(caster.sheet, "pm")
    cost = mana_cost(rank)
    if cost > mana:
        yield from play.forbid(
            _(
                "Rank {rank} costs {cost} PM, and {who} has {left}.",
                rank=rank,
                cost=cost,
                who=caster,
                left=mana,
            )
        )
    paid: Words = ""
    if cost:
        yield from set_field(play, caster, "pm", max(0, mana - cost))
        paid = told_of(caster, f"PM {max(0, mana - cost)}/{most(caster.sheet, 'pm')}")
    casts = CASTS_NAMED(who=caster, spell=name, rank=rank) if name else CASTS(who=caster, rank=rank)
    yield Said(joined(casts, boost, paid))


def _take_effect(play: Play, caster: Combatant, targets: list[Combatant], arm: Arm) -> Rule[None]:
    """A spell that harms, or that is aimed at an enemy, must first hit."""
    shared: SharedDamage = {}
    healing = None
    if "heal" in arm.values:
        healing = yield from roll_expression(caster, parse_dice(arm.values["heal"]), "PV")
    for target in targets:
        is_hostile = arm.damage is not None or (caster.opposes(target) and not healing)
        if is_hostile and not (yield from strike(play, Blow(caster, target, arm), shared)):
            continue
        if healing:
            yield from restore(play, target, *healing)
        if what := play.args["effect"]:
            rounds = arm.values.get("rounds")
            lasting = joined(LABELS.get(what, what), FOR_ROUNDS(count=rounds) if rounds else "", by=" ")
            yield Said(BEGINS(who=target, what=lasting))
            yield from give_effect(play, target, what, after_rounds(play, rounds) if rounds else None)


_DOUBLED = OneOf(Member("duration", "", ("durée", "duração")), Member("range", "", ("portée", "alcance")))
CAST = Verb(
    "cast",
    _("Cast a spell (A, or L for more effect): ranks 3, 4 and 5 cost 1, 2 and 3 PM"),
    cast,
    (
        Param("rank", Whole(1, HIGHEST_RANK), shown=_("RANK")),
        Param("target", Whom(), shown=_("TARGET"), optional=True),
        WITH,
        Param("dm", Points(), "pair", _("N|DICE"), names=("dano", "dégâts"), narrator_only=True),
        Param("heal", Points(), "pair", _("N|DICE"), names=("cura", "soin", "soins"), narrator_only=True),
        Param("limited", form="flag", names=("limitada", "limitée")),
        Param("auto", form="flag", names=("automático", "automatique"), narrator_only=True),
        Param("name", NAME, "pair", _("NAME"), names=("nome", "nom")),
        Param("range", Whole(1, 9999, "m"), "pair", names=("alcance", "portée"), narrator_only=True),
        Param("effect", EffectName(), "pair", _("WHAT"), names=("efeito", "effet"), narrator_only=True),
        Param("rounds", Whole(1, 1000), "pair", names=("rodadas", "tours", "durée")),
        Param("double", _DOUBLED, "pair", names=("dobrar", "doubler")),
        *MODIFIER_PARAMS,
        CRITICAL_PARAM,
        SIGHTLESS,
        *LUCK_PARAMS,
    ),
    ("conjurar", "incanter", "sort"),
    "C",
    _("spell"),
    "cast 3 orc1 dm=2d6",
    acts=True,
    tests=True,
    for_players=True,
)
