"""Casting spells."""

from ultenor_tui.api.dice import parse_dice
from ultenor_tui.api.kinds import NAME, EffectName, Malformed, OneOf, Rounds, WeaponName, Whole, Whom
from ultenor_tui.api.powers import Power, Use, note_improvised, play_power
from ultenor_tui.api.rules import Play, Rule
from ultenor_tui.api.sheets import Weapon, change_weapon, weapon_of
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import Arguments, Verb, flag, pair, word
from ultenor_tui.api.words import Phrase, _, fold_key, joined
from ultenor_tui.systems.cof.rules.attack import require_aim
from ultenor_tui.systems.cof.rules.attack_odds import AimArgs, Blow
from ultenor_tui.systems.cof.rules.casting_cost import casts, mana_cost
from ultenor_tui.systems.cof.rules.conditions import effect_named
from ultenor_tui.systems.cof.rules.damage import StrikeArgs
from ultenor_tui.systems.cof.rules.rolls.checks import LuckArgs
from ultenor_tui.systems.cof.rules.spell_weapons import Casting
from ultenor_tui.systems.cof.rules.weapons import Arm, arm_from
from ultenor_tui.systems.cof.sheet.fields import WeaponSheet
from ultenor_tui.systems.cof.sheet.kinds import HIGHEST_RANK, Points
from ultenor_tui.systems.cof.sheet.sheet import Sheet

BOOSTS = {
    "dice": Phrase("cof.boost.dice", "as an L, for larger dice")(),
    "duration": Phrase("cof.boost.duration", "as an L, for twice the duration")(),
    "range": Phrase("cof.boost.range", "as an L, for twice the range")(),
}
_LARGER = {4: 6, 6: 8, 8: 10}


def with_larger_dice(text: str) -> str:
    return str(parse_dice(text).with_sides(_LARGER))


def boosts_of(spell: WeaponSheet) -> tuple[str, ...]:
    """What casting it as an L may do."""
    return ("dice",) if spell.dm or spell.heal else ("duration", "range")


def boosted(spell: WeaponSheet, boost: str) -> WeaponSheet:
    if boost == "dice":
        return spell.changed(
            dm=spell.dm and with_larger_dice(spell.dm), heal=spell.heal and with_larger_dice(spell.heal)
        )
    if boost == "duration":
        return spell.changed(rounds=spell.rounds and spell.rounds * 2)
    return spell.changed(range=spell.range and spell.range * 2) if boost == "range" else spell


class CastArgs(Arguments):
    rank = word(Whole(1, HIGHEST_RANK), _("RANK"))
    target = word(Whom(), _("TARGET"), default=None)
    with_ = pair(WeaponName(), _("WEAPON"), label=_("Spell on the sheet"))
    dm = pair(Points(), _("N|DICE"), narrator_only=True, label="DM")
    heal = pair(Points(), _("N|DICE"), narrator_only=True, label=_("Healing"))
    limited = flag(label=_("As a limited action"))
    auto = flag(narrator_only=True, label=_("Always hits"))
    name = pair(NAME, _("NAME"), label=_("Name"))
    range = pair(Whole(1, 9999, "m"), narrator_only=True, label=_("Range in metres"))
    effect = pair(EffectName(), _("WHAT"), narrator_only=True, label=_("Effect"))
    rounds = pair(Rounds(), label=_("Rounds"))
    double = pair(OneOf("duration", "range", called="doubling"), label=_("Doubles"))


def cast(play: Play[CastArgs]) -> Rule[None]:
    for caster in play.actors():
        name, spell = _spell(play, caster)
        boost = _boost(play.args, spell)
        arm = arm_from(caster, name, boosted(spell, boost))
        targets = play.args.target or ([] if spell.dm else [caster])
        if not targets:
            raise Malformed(_("A spell that does DM needs a target."))
        for target in targets:
            if target.id != caster.id:
                yield from require_aim(play, Blow(caster, target, arm))
        power = _as_power(arm, "L" if boost or spell.limited else "A")
        news = joined(casts(caster, name, arm.rank), BOOSTS.get(boost, ""))
        use = Use(caster, power.but(vs=Sheet.def_.id, damage=None), targets, args=play.args, news=news)
        yield from play_power(Casting(play.game, arm), play, use)
        yield from _remember(play, caster, name, spell)
        is_attack = not spell.auto and any(Blow(caster, target, arm).is_hostile for target in targets)
        yield from note_improvised(play, caster, power.but(vs=Sheet.def_.id if is_attack else None))


def _as_power(arm: Arm, action: str) -> Power:
    """With the figures that the caster gives it."""
    spell = arm.stats
    return Power({}, arm.name).but(
        cost=mana_cost(arm.rank),
        actions=action,
        range=round(spell.range) if spell.range else None,
        damage=str(arm.damage) if arm.damage else None,
        heal=spell.heal,
        effect=spell.effect and effect_named(spell.effect),
        rounds=spell.rounds if spell.effect else None,
    )


def _spell(play: Play[CastArgs], caster: Combatant) -> tuple[str, WeaponSheet]:
    """One that is kept among its weapons, as the line changes it, or one described on the line."""
    args = play.args
    kept = weapon_of(play.game, play.state, caster, args.with_) if args.with_ else None
    name, values = kept or Weapon("", {})
    spell = WeaponSheet(values).changed(
        dm=args.dm, heal=args.heal, effect=args.effect or None, range=args.range
    )
    rank = max(args.rank, spell.rank or 1)
    return args.name or name, spell.changed(
        rounds=args.rounds or None, auto=args.auto or None, kind="magic", rank=rank
    )


def _remember(play: Play[CastArgs], caster: Combatant, name: str, spell: WeaponSheet) -> Rule[None]:
    """A spell that is named and described is typed only once."""
    is_described = spell.dm or spell.heal or spell.effect
    if play.args.name and is_described and fold_key(name) not in map(fold_key, Sheet(caster).weapons):
        yield from change_weapon(play, caster, Weapon(name, spell.stored))


def _boost(args: CastArgs, spell: WeaponSheet) -> str:
    if args.double and args.double not in boosts_of(spell):
        raise Malformed(_("Only a spell that neither harms nor heals doubles its duration or range."))
    return args.double or (boosts_of(spell)[0] if args.limited else "")


CAST = Verb(
    "cast",
    _("Cast a spell (A, or L for more effect): ranks 3, 4 and 5 cost 1, 2 and 3 PM"),
    cast,
    example="cast 3 orc1 dm=2d6",
    acts=True,
    tests=True,
    for_players=True,
).taking(*AimArgs.declared, StrikeArgs.critical, StrikeArgs.sightless, *LuckArgs.declared)
