"""Casting, its price in fatigue or on the Roda de Allannë, and Esconjuro."""

from ultenor_tui.api.dice import Term
from ultenor_tui.api.kinds import EffectName, Malformed, Whole, Whom, Wording
from ultenor_tui.api.powers import Amount, Power, Use, checked, note_improvised, play_power
from ultenor_tui.api.rules import Play, Refusal, Rule, Said, costs_actions, set_mark, spend
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import MELEE, adjacent, is_measured, require_range
from ultenor_tui.api.verbs import Arguments, Verb, flag, pair, word
from ultenor_tui.api.words import Phrase, Words, _, joined, private
from ultenor_tui.systems.ultenor.rules.afflictions import AfflictionArgs
from ultenor_tui.systems.ultenor.rules.courage_triggers import frighten
from ultenor_tui.systems.ultenor.rules.degrees import ChartArgs
from ultenor_tui.systems.ultenor.rules.health import WoundsArgs
from ultenor_tui.systems.ultenor.rules.powers import CastingArgs, Spell, UltenorPowers
from ultenor_tui.systems.ultenor.rules.rolls.checks import (
    burden_terms,
    check,
    opposing_terms,
    own_terms,
)
from ultenor_tui.systems.ultenor.rules.rolls.difficulty import (
    CircumstanceArgs,
    difficulty_terms,
    narrator_terms,
)
from ultenor_tui.systems.ultenor.sheet.fields import Sheet
from ultenor_tui.systems.ultenor.sheet.sheet import rank_in
from ultenor_tui.systems.ultenor.sheet.traits import SCORE

CASTS = Phrase("ultenor.casts", "{who} casts a spell")
AIMED_AT = Phrase("ultenor.aimed-at", "at {target}")
DAY_ENDS = Phrase("ultenor.day-ends", "The day's play is over")
VIRTUE_BACK = Phrase("ultenor.virtue-back", "{who} has {virtue} Virtude again")
BANISHES = Phrase("ultenor.banishes", "{who} turns Esconjuro on {target}")
BONUS = Phrase("ultenor.bonus", "bonus")


class _SpellArgs(Arguments):
    cost = word(Whole(0, 999), "MANÁ", label=_("Cost in Maná"))
    against, tirel = CastingArgs.against, CastingArgs.tirel
    at = pair(Whom(standing=True), _("NAMES"), label=_("Targets"))
    save = AfflictionArgs.save
    damage = pair(SCORE, narrator_only=True, label=_("Damage"))
    fear = flag(narrator_only=True, label=_("Causes fear"))
    name = pair(Wording(60), _("LABEL"), label=_("Name"))
    with_ = CastingArgs.with_
    heal = pair(Amount(), _("N|DICE"), narrator_only=True, label=_("Healing"))
    effect = pair(EffectName(), _("WHAT"), narrator_only=True, label=_("Effect"))
    rounds = pair(Whole(1, 1000), narrator_only=True, label=_("Rounds"))


class CastArgs(_SpellArgs, WoundsArgs, CircumstanceArgs, ChartArgs):
    """A spell may need a test, and may wound."""


class BanishArgs(Arguments):
    target = word(Whom(standing=True), _("TARGET"), default=None)
    bonus = pair(Whole(-99, 99), default=0, narrator_only=True)
    harder, easier = CircumstanceArgs.harder, CircumstanceArgs.easier


def cast(play: Play[CastArgs]) -> Rule[None]:
    args, rules = play.args, UltenorPowers(play.game)
    if not args.at and (args.save or args.damage is not None or args.fear):
        raise Malformed(_("Say whom the spell strikes, as in: cast 2 at=orc1 damage=8"))
    spell = checked(rules, play.state, _described(args))
    for who in play.actors():
        news = joined(joined(CASTS(who=who), _aimed_at(args.at or []), by=" "), args.name, by=": ")
        yield from play_power(rules, play, Use(who, spell, args.at or [who], args=args, news=news))
        yield from note_improvised(play, who, spell)


def _described(args: CastArgs) -> Power:
    """The power that the line amounts to."""
    against = None if args.against is None else difficulty_terms(args.against, args.with_ or Sheet.magia)
    return Power({Spell.with_.id: args.with_ and args.with_.id}, args.name or "").but(
        cost=args.cost,
        vs=against and sum(term.value for term in against),
        save=args.save,
        damage=args.damage,
        heal=args.heal,
        effect=args.effect,
        rounds=args.rounds,
        fear=args.fear or None,
    )


def fit_mana(play: Play, before: State) -> Rule[None]:
    """Maná that is typed in raises the maximum. Any other stays within it, and follows it when full."""
    typed = Sheet(play.args.fields)
    for who in play.state.combatants.values():
        earlier = before.combatants.get(who.id)
        if earlier is None or earlier.sheet is who.sheet:
            continue
        was, mana = Sheet(earlier), Sheet(who).mana_left
        had, could_hold = was.mana_left, was.stated_mana
        if had > could_hold and Sheet.mana_max.id not in typed.stored:
            yield from set_field(play, who, Sheet.mana_max, had)
        most = Sheet(play.now(who)).stated_mana
        if typed.mana is not None:
            if mana > most:
                yield from set_field(play, who, Sheet.mana_max, mana)
        elif mana > most or could_hold <= had == mana < most:
            yield from set_field(play, who, Sheet.mana, most)


def end_day(play: Play) -> Rule[None]:
    yield Said(DAY_ENDS(), "round")
    for who in list(play.state.combatants.values()):
        if lost := who.marks.get("virtue_lost"):
            virtue = min(SCORE.most, Sheet(who).virtue + lost)
            yield from set_mark(play, who, "virtue_lost", None)
            yield from set_field(play, who, Sheet.virtue, virtue)
            yield Said(VIRTUE_BACK(who=who, virtue=virtue), "good", secret=not who.is_hero)


def banish(play: Play[BanishArgs]) -> Rule[None]:
    for who in play.actors():
        targets = play.args.target or _undead_beside(play, who)
        for target in targets:
            if not Sheet(target).undead:
                yield from play.forbid(_("Esconjuro works on the undead, and {who} is not.", who=target))
            yield from require_range(play, who, target, MELEE)
        burdens = [*burden_terms(play.state, who, costs_actions(play)), *narrator_terms(play.args)]
        yield from spend(play, who)
        by_fibra = sorted(targets, key=lambda target: Sheet(target).fibra)
        for target in {(each.group, each.group is None and each.id): each for each in by_fibra}.values():
            terms = [*opposing_terms(target, Sheet.fibra), Term(play.args.bonus, BONUS())]
            terms += [*own_terms(who, Sheet.porte), *burdens]
            title = BANISHES(who=who, target=target)
            attempt = check(who, title, terms, rank_in(who, Sheet.divino.id), warns=who.is_hero)
            if (yield from attempt.roll(play)).success:
                yield from frighten(play, [target], "esconjuro", who)


def _aimed_at(targets: list[Combatant]) -> Words:
    """Players learn of the spell, whoever else it is aimed at."""
    if not any(target.visible for target in targets):
        return private(AIMED_AT(target=targets)) if targets else ""
    return AIMED_AT(target=[target if target.visible else private(target) for target in targets])


def _undead_beside(play: Play, who: Combatant) -> list[Combatant]:
    state = play.state
    undead = [enemy for enemy in state.enemies(who) if Sheet(enemy).undead and enemy.visible]
    measured = who.at is not None and is_measured(state)
    beside = [each for each in undead if not (measured and each.at) or adjacent(state, who, each)]
    if not beside:
        raise Refusal(_("No undead enemy is beside {who}. Mark one with undead=yes.", who=who))
    return beside


VERBS = (
    Verb(
        "cast",
        _("Cast a spell for an action and its Maná"),
        cast,
        key="C",
        example="cast 3 vs 5 at=orc1 save=reflexos damage=8",
        acts=True,
        tests=True,
        for_players=True,
    ),
    Verb(
        "banish",
        _("Turn Esconjuro on adjacent undead: Porte against Fibra"),
        banish,
        example="banish Esqueleto bonus=2",
        acts=True,
        tests=True,
        for_players=True,
    ),
    Verb("endday", _("Close the day's play, and give back lost Virtude"), end_day),
)
