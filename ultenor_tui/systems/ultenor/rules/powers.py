"""How Ultenor plays a power: its price in Maná, fatigue or Corrupção, its tests, and the wound chart."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from ultenor_tui.api.dice import Term, roll, term
from ultenor_tui.api.effects import owe
from ultenor_tui.api.kinds import YES_NO, Member, OneOf, Whole, Wording
from ultenor_tui.api.powers import USE, Health, Hit, Power, PowerRules, Trial, Use, Verdict, play_power
from ultenor_tui.api.rules import Play, Rule, Said, set_mark
from ultenor_tui.api.sheets import Field, Fields, field, set_field
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import Arguments, Verb, flag, pair, word
from ultenor_tui.api.words import Phrase, PluralPhrase, Words, _, joined, told_of
from ultenor_tui.systems.ultenor.rules.ability_tests import TESTS, trial
from ultenor_tui.systems.ultenor.rules.courage_triggers import frighten
from ultenor_tui.systems.ultenor.rules.degrees import ChartArgs, read_degree, reads_degrees
from ultenor_tui.systems.ultenor.rules.fatigue import tire
from ultenor_tui.systems.ultenor.rules.health import WoundsArgs, mean_levels, settle_blows, weigh
from ultenor_tui.systems.ultenor.rules.initiative import risk_discovery
from ultenor_tui.systems.ultenor.rules.rolls.checks import (
    DIFFICULTY,
    burden_terms,
    check,
    opposing_terms,
    own_terms,
    plain_save_terms,
)
from ultenor_tui.systems.ultenor.rules.rolls.difficulty import (
    AGAINST,
    CircumstanceArgs,
    Difficulty,
    TraitName,
    difficulty_terms,
    narrator_terms,
)
from ultenor_tui.systems.ultenor.sheet.fields import DEAD, INCAPACITATED, Sheet
from ultenor_tui.systems.ultenor.sheet.house import HOUSE
from ultenor_tui.systems.ultenor.sheet.ranks import RerollArgs
from ultenor_tui.systems.ultenor.sheet.sheet import rank_in, traits
from ultenor_tui.systems.ultenor.sheet.traits import ATTRIBUTES, SAVES, SCORE, Trait, one_of

EFFORTLESS_MANA = 2
_TOO_TIRED = 2
MANA_SPENT = Phrase("ultenor.mana-spent", "{cost} Maná, {left} left")
A_SPELL = Phrase("ultenor.a-spell", "a spell of {cost} Maná")
TALENT = Phrase("ultenor.talent", "a talent")
USES_TALENT = Phrase("ultenor.uses-talent", "{who} uses a talent")
ONTO_TIREL = Phrase("ultenor.tirel", "{who} passes the strain to Tirel. Efeitos Desastrosos: {total}")
CORRUPTED = Phrase(
    "ultenor.corrupted", "{who} loses all Virtude for the day, and has {marks} of {most} Corrupção"
)
RODA_FULL = Phrase(
    "ultenor.roda-full", "Corrupção fills its half of the Roda: {who} may fall to the dark side"
)
_WOUNDS = PluralPhrase("ultenor.wound-count", "{count} wound", "{count} wounds")
_TIRING = OneOf("level", "test", Member("no", "", ("none", "neither")), called="tiring")


class Spell(Fields):
    """What a power may hold in Ultenor alone."""

    with_ = field(_("Tested with"), Wording(60), summary=_("Left empty, the better of Magia and Divino."))
    fear = field(_("Causes fear"), YES_NO, summary=_("Those whom it strikes test courage."))
    tires = field(_("Tires"), _TIRING, summary=_("It costs its user a level of fatigue, or a test."))


class CastingArgs(Arguments):
    against = word(
        Difficulty(), _("DIFFICULTY"), default=None, spills=True, after=("vs",), narrator_only=True
    )
    tirel = flag(label=_("Strain onto Tirel"))
    with_ = pair(TraitName(), _("WHAT"), label=_("Tested with"))


class TalentArgs(Arguments):
    name = word(Wording(80), _("LABEL"), default=None, spills=True)
    tires = pair(_TIRING, default="level", names=("fatigue",), narrator_only=True)


class UltenorPowers(PowerRules):
    points = "Maná"
    actions = Whole(0, 2)

    def fields(self, state: State) -> tuple[Field, ...]:
        *shared, notes = super().fields(state)
        return (*shared, replace(Spell.with_, kind=one_of(*traits(state))), Spell.fear, Spell.tires, notes)

    def saves(self, state: State) -> Iterable[Field]:
        return SAVES

    def defences(self, state: State) -> Iterable[Field]:
        return ATTRIBUTES.values()

    def amount(self, power: Power, field: Field) -> Words:
        if field is Power.damage:
            return _("damage {power}", power=power.damage)
        if isinstance(power.heal, int):
            return _WOUNDS(count=power.heal)
        return _("{dice} wounds", dice=power.heal)

    def remarks(self, power: Power) -> Iterator[Words]:
        spell = Spell(power.stored)
        if spell.fear:
            yield _("causes fear")
        if spell.tires == "level":
            yield _("tires its user")
        elif spell.tires == "test" or (power.cost or 0) > EFFORTLESS_MANA:
            yield _("calls for a fatigue test")

    def pay(self, play: Play, use: Use) -> Rule[Words]:
        who, cost = use.who, use.power.cost
        if cost is None:
            return ""
        if (mana := Sheet(who).mana_left) < cost:
            yield from play.forbid(_("{who} has only {mana} Maná.", who=who, mana=mana))
        left = max(0, mana - cost)
        yield from set_field(play, who, Sheet.mana, left)
        return MANA_SPENT(cost=cost, left=left)

    def strain(self, play: Play, use: Use) -> Rule[None]:
        who, cost, tires = use.who, use.power.cost or 0, Spell(use.power.stored).tires
        if CastingArgs(use.args).tirel:
            yield from _onto_tirel(play, who)
        elif cost > EFFORTLESS_MANA:
            yield from owe(play, who, "fatigue", told_of(who, A_SPELL(cost=cost)))
        if tires == "level":
            yield from tire(play, who)
        elif tires == "test":
            yield from owe(play, who, "fatigue", TALENT())

    def is_hostile(self, power: Power) -> bool:
        return super().is_hostile(power) or bool(Spell(power.stored).fear)

    def can_be_healed(self, who: Combatant) -> bool:
        return Sheet(who).wounds < DEAD

    def health(self, state: State, who: Combatant) -> Health:
        sheet = Sheet(who)
        return Health(max(0, INCAPACITATED - sheet.wounds), INCAPACITATED, sheet.extra_wounds)

    def loss_from(self, state: State, who: Combatant, damage: float) -> float:
        return mean_levels(state, who, round(damage))

    def is_advisable(self, state: State, who: Combatant, power: Power) -> bool:
        """Not at the price of an extra action, nor of fatigue for one who is tired already."""
        sheet = Sheet(who)
        is_tiring = Spell(power.stored).tires in ("level", "test") or (power.cost or 0) > EFFORTLESS_MANA
        has_actions = who.actions_used + len(self.actions_of(power)) <= sheet.standard_actions
        return has_actions and not (is_tiring and sheet.fatigue >= _TOO_TIRED)

    def test(self, state: State, use: Use, target: Combatant | None) -> Trial:
        who, skill, actions = use.who, _skill_for(state, use), self.actions_of(use.power)
        # It rolls at the penalty of the last action that it takes.
        before_last = replace(who, actions={self.game.usual_action: who.actions_used + len(actions[1:])})
        terms = [*_difficulty(use, skill, target), *own_terms(who, skill.attribute)]
        terms += burden_terms(state, before_last, bool(actions) and not use.args.free)
        title = TESTS(who=who, what=skill.label)
        title = joined(title, AGAINST(other=target), by=" ") if target else title
        attempt = check(who, title, [*terms, *narrator_terms(use.args)], rank_in(who, skill.id), warns=True)

        def rolled(play: Play) -> Rule[Verdict]:
            outcome = yield from attempt.roll(play, total_matters=reads_degrees(play))
            row = yield from read_degree(play, who, outcome, "spells", offers=use.power.damage is None)
            return Verdict(outcome.success, bonus=row.damage if row else 0)

        return Trial(attempt.odds, rolled)

    def save(self, state: State, use: Use, target: Combatant) -> Trial:
        attribute, dc = ATTRIBUTES[use.power.save or ""], use.power.dc
        attempt = trial(state, target, attribute, (use.who, Sheet.intelecto), Arguments())
        if dc is not None:
            terms = [term(dc, DIFFICULTY(), use.who), *own_terms(target, attribute)]
            attempt = check(target, attempt.odds.title, terms, warns=True)

        def rolled(play: Play) -> Rule[Verdict]:
            return Verdict((yield from attempt.roll(play, "save")).success)

        return Trial(attempt.odds, rolled)

    def damage(self, play: Play, use: Use, hits: Sequence[Hit]) -> Rule[None]:
        blows = []
        for hit in hits:
            blow = yield from weigh(play, use.who, play.now(hit.target), hit.amount)
            blows.append(blow._replace(working=joined(blow.working, hit.working)) if hit.working else blow)
        yield from settle_blows(play, blows)

    def conclude(self, play: Play, use: Use, struck: Sequence[Combatant]) -> Rule[None]:
        if Spell(use.power.stored).fear:
            yield from frighten(play, list(struck), "spell", use.who)
        if any(use.who.opposes(target) for target in use.targets):
            yield from risk_discovery(play, use.who)


def talent(play: Play[TalentArgs]) -> Rule[None]:
    name, tires = play.args.name, play.args.tires
    if name and (meant := _TIRING.find(name)):
        name, tires = "", meant.value
    for who in play.actors():
        news = joined(USES_TALENT(who=who), name, by=": ")
        use = Use(who, Power({Spell.tires.id: tires}), news=news)
        yield from play_power(UltenorPowers(play.game), play, use)


def _skill_for(state: State, use: Use) -> Trait:
    written = (each for each in traits(state) if each.id == Spell(use.power.stored).with_)
    usual = max(Sheet.magia, Sheet.divino, key=lambda each: rank_in(use.who, each.id))
    return CastingArgs(use.args).with_ or next(written, usual)


def _difficulty(use: Use, skill: Trait, target: Combatant | None) -> list[Term]:
    if (typed := CastingArgs(use.args).against) is not None:
        return difficulty_terms(typed, skill)
    if target:
        return opposing_terms(target, ATTRIBUTES[str(use.power.vs)])
    return [term(int(use.power.vs or 0), DIFFICULTY(), use.who)]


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


VERBS = (
    USE.taking(
        CastingArgs.tirel,
        *WoundsArgs.declared,
        *CircumstanceArgs.declared,
        *ChartArgs.declared,
        *RerollArgs.declared,
    ),
    Verb(
        "talent",
        _("Use a talent, which adds a level of fatigue unless it says otherwise"),
        talent,
        example="talent Fúria tires=test",
        acts=True,
        for_players=True,
    ),
)
