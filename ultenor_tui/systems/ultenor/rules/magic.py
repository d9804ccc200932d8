"""Casting, its price in fatigue or on the Roda de Allannë, and Esconjuro."""

from ultenor_tui.api.dice import Term, roll
from ultenor_tui.api.effects import owe
from ultenor_tui.api.kinds import Malformed, Whole, Whom, Wording
from ultenor_tui.api.rules import Play, Refusal, Rule, Said, costs_actions, set_mark, spend
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import MELEE, adjacent, is_measured, require_range
from ultenor_tui.api.verbs import Arguments, Verb, flag, pair, word
from ultenor_tui.api.words import Phrase, Words, _, joined, private, told_of
from ultenor_tui.systems.ultenor.rules.ability_tests import TESTS, trial
from ultenor_tui.systems.ultenor.rules.afflictions import AfflictionArgs
from ultenor_tui.systems.ultenor.rules.checks import (
    burden_terms,
    check,
    opposing_terms,
    own_terms,
    plain_save_terms,
)
from ultenor_tui.systems.ultenor.rules.courage_triggers import frighten
from ultenor_tui.systems.ultenor.rules.degrees import ChartArgs, read_degree, reads_degrees
from ultenor_tui.systems.ultenor.rules.difficulty import (
    Against,
    CircumstanceArgs,
    Difficulty,
    TraitName,
    difficulty_terms,
    narrator_terms,
)
from ultenor_tui.systems.ultenor.rules.health import WoundsArgs, harm_all
from ultenor_tui.systems.ultenor.rules.initiative import risk_discovery
from ultenor_tui.systems.ultenor.sheet.fields import Sheet
from ultenor_tui.systems.ultenor.sheet.house import HOUSE
from ultenor_tui.systems.ultenor.sheet.sheet import rank_in
from ultenor_tui.systems.ultenor.sheet.traits import ATTRIBUTES, SCORE

EFFORTLESS_MANA = 2
CASTS = Phrase("ultenor.casts", "{who} casts a spell")
AIMED_AT = Phrase("ultenor.aimed-at", "at {target}")
MANA_SPENT = Phrase("ultenor.mana-spent", "{cost} Maná, {left} left")
A_SPELL = Phrase("ultenor.a-spell", "a spell of {cost} Maná")
ONTO_TIREL = Phrase("ultenor.tirel", "{who} passes the strain to Tirel. Efeitos Desastrosos: {total}")
CORRUPTED = Phrase(
    "ultenor.corrupted", "{who} loses all Virtude for the day, and has {marks} of {most} Corrupção"
)
RODA_FULL = Phrase(
    "ultenor.roda-full", "Corrupção fills its half of the Roda: {who} may fall to the dark side"
)
DAY_ENDS = Phrase("ultenor.day-ends", "The day's play is over")
VIRTUE_BACK = Phrase("ultenor.virtue-back", "{who} has {virtue} Virtude again")
BANISHES = Phrase("ultenor.banishes", "{who} turns Esconjuro on {target}")
BONUS = Phrase("ultenor.bonus", "bonus")


class _SpellArgs(Arguments):
    cost = word(Whole(0, 999), "MANÁ", label=_("Cost in Maná"))
    against = word(
        Difficulty(), _("DIFFICULTY"), default=None, spills=True, after=("vs",), narrator_only=True
    )
    tirel = flag(label=_("Strain onto Tirel"))
    at = pair(Whom(standing=True), _("NAMES"), label=_("Targets"))
    save = AfflictionArgs.save
    damage = pair(SCORE, narrator_only=True, label=_("Damage"))
    fear = flag(narrator_only=True, label=_("Causes fear"))
    name = pair(Wording(60), _("LABEL"), label=_("Name"))
    with_ = pair(TraitName(), _("WHAT"), label=_("Tested with"))


class CastArgs(_SpellArgs, WoundsArgs, CircumstanceArgs, ChartArgs):
    """A spell may need a test, and may wound."""


class BanishArgs(Arguments):
    target = word(Whom(standing=True), _("TARGET"), default=None)
    bonus = pair(Whole(-99, 99), default=0, narrator_only=True)
    harder, easier = CircumstanceArgs.harder, CircumstanceArgs.easier


def cast(play: Play[CastArgs]) -> Rule[None]:
    args, cost = play.args, play.args.cost
    if not args.at and (args.save or args.damage is not None or args.fear):
        raise Malformed(_("Say whom the spell strikes, as in: cast 2 at=orc1 damage=8"))
    for who in play.actors():
        if (mana := Sheet(who).mana_left) < cost:
            yield from play.forbid(_("{who} has only {mana} Maná.", who=who, mana=mana))
        burdens, left = burden_terms(play.state, who, costs_actions(play)), max(0, mana - cost)
        yield from spend(play, who)
        price = told_of(who, MANA_SPENT(cost=cost, left=left))
        news = joined(CASTS(who=who), _aimed_at(args.at or []), by=" ")
        yield Said(joined(joined(news, args.name, by=": "), price))
        yield from set_field(play, who, Sheet.mana, left)
        bonus = 0 if args.against is None else (yield from _casting_test(play, who, args.against, burdens))
        if args.tirel:
            yield from _onto_tirel(play, who)
        elif cost > EFFORTLESS_MANA:
            yield from owe(play, who, "fatigue", told_of(who, A_SPELL(cost=cost)))
        if bonus is not None and args.at:
            yield from _strike(play, who, args.at, bonus)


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


def _casting_test(
    play: Play[CastArgs], who: Combatant, against: Against, burdens: list[Term]
) -> Rule[int | None]:
    """None if the spell fails, or else what its degree of success adds to its damage."""
    skill = play.args.with_ or max(Sheet.magia, Sheet.divino, key=lambda each: rank_in(who, each.id))
    terms = [*difficulty_terms(against, skill), *own_terms(who, skill.attribute)]
    terms += [*burdens, *narrator_terms(play.args)]
    attempt = check(who, TESTS(who=who, what=skill.label), terms, rank_in(who, skill.id), warns=True)
    outcome = yield from attempt.roll(play, total_matters=reads_degrees(play))
    row = yield from read_degree(play, who, outcome, "spells", offers=play.args.damage is None)
    return (row.damage if row else 0) if outcome.success else None


def _strike(play: Play[CastArgs], who: Combatant, targets: list[Combatant], bonus: int) -> Rule[None]:
    args, struck = play.args, []
    for target in map(play.now, targets):
        save = args.save and trial(
            play.state, target, ATTRIBUTES[args.save], (who, Sheet.intelecto), Arguments()
        )
        if not (save and (yield from save.roll(play, "save")).success):
            struck.append(target)
    if args.damage is not None:
        yield from harm_all(play, who, struck, args.damage + bonus)
    if args.fear:
        yield from frighten(play, struck, "spell", who)
    if any(who.opposes(target) for target in targets):
        yield from risk_discovery(play, who)


def _onto_tirel(play: Play, who: Combatant) -> Rule[None]:
    magic = HOUSE.of(play.state).magic
    total = (yield from roll(who, 2, 6, "Efeitos Desastrosos")).total
    yield Said(joined(ONTO_TIREL(who=who, total=total), magic.disasters.get(str(total))), "warning")
    terms = plain_save_terms(play.state, who, Sheet.autocontrole)
    if (yield from check(who, TESTS(who=who, what="Autocontrole"), terms).roll(play, "autocontrole")).success:
        return
    marks = min(SCORE.most, Sheet(who).corruption + 1)
    yield from set_mark(play, who, "virtue_lost", who.marks.get("virtue_lost", 0) + Sheet(who).virtue or None)
    yield from set_field(play, who, Sheet.virtue, 0)
    yield from set_field(play, who, Sheet.corruption, marks)
    yield Said(CORRUPTED(who=who, marks=marks, most=magic.corruption_marks), "bad", secret=not who.is_hero)
    if marks >= magic.corruption_marks:
        yield Said(RODA_FULL(who=who), "warning", secret=not who.is_hero)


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
