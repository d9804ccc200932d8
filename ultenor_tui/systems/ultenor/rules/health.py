"""From a hit to wound levels. The chart is a house value, so the narrator always has the last word."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from ultenor_tui.api.dice import Term, parse_dice, roll, shown
from ultenor_tui.api.effects import end_effect, terms_of
from ultenor_tui.api.kinds import Whole
from ultenor_tui.api.rules import Choice, Choose, Play, Rule, Said, set_mark
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant, State, Values
from ultenor_tui.api.verbs import DAMAGE, HEAL, Arguments, StandingArgs, Verb, WhomArgs, pair, word
from ultenor_tui.api.words import Phrase, PluralPhrase, Words, _, agreeing, joined, private, told_of
from ultenor_tui.systems.ultenor.rules.conditions import EMPOWERED
from ultenor_tui.systems.ultenor.rules.courage_triggers import frighten
from ultenor_tui.systems.ultenor.rules.weapons import ARMOUR
from ultenor_tui.systems.ultenor.sheet.fields import DEAD, INCAPACITATED, WOUND_LEVELS, Sheet
from ultenor_tui.systems.ultenor.sheet.house import HOUSE
from ultenor_tui.systems.ultenor.sheet.options import Options
from ultenor_tui.systems.ultenor.sheet.traits import SCORE

FRIGHTENING_CRITICAL = 8
_EXTRA_LOST = "extra_wounds_lost"
LOCATIONS = {
    "head": Phrase("ultenor.head", "head"),
    "torso": Phrase("ultenor.torso", "torso"),
    "arm": Phrase("ultenor.arm", "arm"),
    "leg": Phrase("ultenor.leg", "leg"),
}
WOUNDED = PluralPhrase("ultenor.wounded", "{who} takes {count} wound", "{who} takes {count} wounds")
UNHARMED = Phrase("ultenor.unharmed", "{who} is unharmed")
HEALED = PluralPhrase("ultenor.healed", "{who} heals {count} wound", "{who} heals {count} wounds")
NO_WOUND = Phrase("ultenor.no-wound", "{who} has no wound to heal")
EXTRA_LEFT = PluralPhrase("ultenor.extra-left", "{count} extra wound left", "{count} extra wounds left")
POWER = Phrase("ultenor.power", "damage {power}")
HOUSE_EFFECT = Phrase("ultenor.house-effect", "house effect {effect}")
CRITICAL = Phrase("ultenor.critical", "Critical on {who}: {dice} = {total}")


class WoundsArgs(Arguments):
    wounds = pair(Whole(0, DEAD), narrator_only=True, label=_("Wounds"))


class LevelsArgs(WhomArgs):
    amount = word(Whole(0, 9999), _("LEVELS"), label=_("Wound levels"))


class HarmArgs(StandingArgs):
    damage = word(SCORE, _("DAMAGE"))


class Blow(NamedTuple):
    """A hit whose wounds are yet to be agreed."""

    attacker: Combatant | None
    target: Combatant
    levels: int | None
    """The proposal. None when the narrator reads the book's own chart."""
    location: Words = ""
    power: Words = ""
    """Weapon damage + Força, spelled out."""
    effect: Words = ""
    working: Words = ""
    critical: bool = False


def location_name(place: str) -> Words:
    return LOCATIONS[place]() if place in LOCATIONS else place


def weigh(
    play: Play, attacker: Combatant | None, target: Combatant, damage: int, forca: Sequence[Term] = ()
) -> Rule[Blow]:
    """Rolls a hit's location and effect, unless the command gave the wounds."""
    if (given := WoundsArgs(play.args).wounds) is not None:
        return Blow(attacker, target, given)
    chart = HOUSE.of(play.state).wounds
    place = chart.locations[((yield from roll(attacker, 1, 6, _("Location"), by_app=True)).total or 1) - 1]
    location = location_name(place)
    force, added = sum(each.value for each in forca), _spelled((each.value, each.label) for each in forca)
    power = POWER(power=joined(damage, *added, "=", damage + force, by=" ") if added else damage)
    if Options(play.state).wound_table == "book":
        return Blow(attacker, target, None, location, power)
    dice = yield from roll(attacker, 2, 6, _("Effect"), by_app=True)
    toughness = terms_of(target, Sheet.vigor.on, "Vigor", -1)
    toughness += terms_of(target, lambda who: Sheet(who).sound_armour, ARMOUR(), -1)
    parts: list[tuple[int, Words]] = [(damage + sum(each.value for each in forca[:1]), "")]
    parts += [(each.value, each.label) for each in (*forca[1:], *toughness)]
    parts.append((chart.bonus.get(place, 0), location))
    effect = (dice.total or 0) + sum(value for value, _label in parts)
    working = joined("(", joined(shown(dice), *_spelled(parts), by=" "), ")", by="")
    levels = sum(effect >= least for least in chart.levels)
    critical = effect >= chart.critical
    return Blow(attacker, target, levels, location, power, HOUSE_EFFECT(effect=effect), working, critical)


def _spelled(parts: Iterable[tuple[int, Words]]) -> list[Words]:
    return [joined("+" if value > 0 else "−", abs(value), label, by=" ") for value, label in parts if value]


def mean_levels(state: State, target: Combatant, power: int) -> float:
    """The wounds that a hit of that damage and Força can be expected to deal, its location aside."""
    sheet = Sheet(target)
    bonus = power - sheet.vigor - sheet.sound_armour
    return sum(_effect_reaches(least - bonus) for least in HOUSE.of(state).wounds.levels)


@cache
def _effect_reaches(total: int) -> float:
    return parse_dice("2d6").odds().at_least(total)


def settle_blows(play: Play, blows: list[Blow]) -> Rule[None]:
    """One question for them all, or for each if the narrator would adjust them. Harmless ones ask none."""
    agreed = WoundsArgs(play.args).wounds is not None or all(blow.levels == 0 for blow in blows)
    if not agreed and len(blows) > 1 and all(blow.levels is not None for blow in blows):
        agreed = (yield _summary(play, blows)) == "accept"
    for blow in blows:
        levels = blow.levels or 0
        if not agreed and (room := _room(play.now(blow.target))):
            chosen = int((yield _question(play, blow)))
            # The last choice stands for any blow that kills, however much it has to spare.
            levels = max(chosen, levels) if chosen == room else chosen
        yield from _land(play, blow, levels)


def will_have_fallen(who: Combatant, blows: list[Blow]) -> bool:
    return bool(who.out) or _level_after(who, blows) >= INCAPACITATED


def wound(play: Play, who: Combatant, levels: int, *details: Words) -> Rule[None]:
    who = play.now(who)
    level, extra = _after(who, levels)
    news = joined(WOUNDED(who=who, count=levels), told_of(who, _standing(level, extra)), by=": ")
    yield Said(joined(news if levels else UNHARMED(who=who), *details), "wound" if levels else "plain")
    yield from _set_extra(play, who, extra)
    yield from set_field(play, who, Sheet.wounds, level)


def damage(play: Play[LevelsArgs]) -> Rule[None]:
    for who in play.args.who:
        yield from wound(play, who, min(DEAD + Sheet(who).extra_wounds, play.args.amount))


def heal(play: Play[LevelsArgs]) -> Rule[None]:
    whom = play.args.who
    for who in [who for who in whom if Sheet(who).wounds < DEAD] or whom:
        was = Sheet(who).wounds
        level = max(0, was - play.args.amount)
        if was == DEAD:
            yield from play.forbid(_("{who} is dead.", who=who))
        regained = max(0, min(play.args.amount - was, who.marks.get(_EXTRA_LOST, 0)))
        if not (was or regained):
            yield Said(NO_WOUND(who=who), secret=not who.is_hero)
            continue
        extra = Sheet(who).extra_wounds + regained
        after = _standing(level, extra) if regained else WOUND_LEVELS[level]
        yield Said(
            joined(HEALED(who=who, count=was - level + regained), told_of(who, after), by=": "), "good"
        )
        yield from _set_extra(play, who, extra)
        yield from set_field(play, who, Sheet.wounds, level)


def harm(play: Play[HarmArgs]) -> Rule[None]:
    source = play.state.current
    boost = source.effect(EMPOWERED.id) if source else None
    power = play.args.damage + (boost.data.get("bonus", 1) if boost else 0)
    if source and boost:
        yield from end_effect(play, source, EMPOWERED.id, quietly=True)
    yield from harm_all(play, None, play.args.who, power)


def harm_all(play: Play, source: Combatant | None, whom: list[Combatant], power: int) -> Rule[None]:
    blows = []
    for who in whom:
        blows.append((yield from weigh(play, source, play.now(who), power)))
    yield from settle_blows(play, blows)


def _land(play: Play, blow: Blow, levels: int) -> Rule[None]:
    attacker, target = blow.attacker, play.now(blow.target)
    figures = joined(blow.effect, blow.working, by=" ") if blow.effect else blow.power
    yield from wound(play, target, levels, blow.location, private(figures) if figures else "")
    if attacker and play.now(target).out and not target.out:
        yield from set_mark(play, attacker, "felled", play.now(attacker).marks.get("felled", 0) + 1)
    if blow.critical and levels >= (blow.levels or 0):
        dice = yield from roll(attacker, 2, 6, _("Critical"), by_app=True)
        yield Said(CRITICAL(who=target, dice=shown(dice), total=dice.total), "wound")
        if (dice.total or 0) >= FRIGHTENING_CRITICAL:
            yield from frighten(play, [play.now(target)], "critical", attacker)


def _after(who: Combatant, levels: int) -> tuple[int, int]:
    """Its wound level, and the extra wounds that it has left, once it has taken that many."""
    sheet = Sheet(who)
    extra = sheet.extra_wounds
    return min(DEAD, sheet.wounds + max(0, levels - extra)), max(0, extra - levels)


def _standing(level: int, extra: int) -> Words:
    return EXTRA_LEFT(count=extra) if extra else WOUND_LEVELS[level]


def with_all_extra_wounds(who: Combatant) -> Values:
    lost = who.marks.get(_EXTRA_LOST, 0)
    return who.sheet | ({Sheet.extra_wounds.id: Sheet(who).extra_wounds + lost} if lost else {})


def _set_extra(play: Play, who: Combatant, extra: int) -> Rule[None]:
    """What it loses is noted, so that healing can give it back."""
    if lost := Sheet(who).extra_wounds - extra:
        yield from set_mark(play, who, _EXTRA_LOST, who.marks.get(_EXTRA_LOST, 0) + lost or None)
        yield from set_field(play, who, Sheet.extra_wounds, extra)


def _room(who: Combatant) -> int:
    """The most wounds worth offering for one blow."""
    return min(DEAD, DEAD - Sheet(who).wounds + Sheet(who).extra_wounds)


def _levels_on(who: Combatant, blows: list[Blow]) -> int:
    return sum(blow.levels or 0 for blow in blows if blow.target.id == who.id)


def _level_after(who: Combatant, blows: list[Blow]) -> int:
    return _after(who, _levels_on(who, blows))[0]


def _question(play: Play, blow: Blow) -> Choose:
    who = play.now(blow.target)
    counts = range(_room(who) + 1)
    choices = tuple(
        Choice(str(n), agreeing(who, _standing(*_after(who, n))) if n else _("no wound"), str(n))
        for n in counts
    )
    facts = joined(blow.location, blow.power)
    reckoning = joined(blow.effect, blow.working, _("critical") if blow.critical else "", by=" ")
    usual = None if blow.levels is None else str(min(blow.levels, _room(who)))
    prompt = _("Wounds for {who}?", who=blow.target)
    question = Choose("wounds", None, prompt, choices, usual, (facts, reckoning) if blow.effect else (facts,))
    return _minding_deaths(play, question, [blow])


def _summary(play: Play, blows: list[Blow]) -> Choose:
    lines = []
    for who in {blow.target.id: play.now(blow.target) for blow in blows}.values():
        each = [joined(blow.location, blow.levels, by=" ") for blow in blows if blow.target.id == who.id]
        before, after = _standing(*_after(who, 0)), _standing(*_after(who, _levels_on(who, blows)))
        lines.append(
            joined(
                joined(who, before if before == after else joined(before, after, by=" → "), by=": "),
                joined(*each, by=", "),
            )
        )
    choices = (Choice("accept", _("accept"), "y"), Choice("adjust", _("adjust blow by blow"), "a"))
    prompt = _("{hits} hits. Deal these wounds, from the house chart?", hits=len(blows))
    return _minding_deaths(play, Choose("blows", None, prompt, choices, "accept", tuple(lines)), blows)


def _minding_deaths(play: Play, question: Choose, blows: list[Blow]) -> Choose:
    heroes = {blow.target.id: play.now(blow.target) for blow in blows if blow.target.is_hero}
    doomed = [who for who in heroes.values() if Sheet(who).wounds < DEAD == _level_after(who, blows)]
    if not doomed:
        return question
    prompt = joined(_("This would kill {who}.", who=doomed), question.prompt, by=" ")
    return replace(question, prompt=prompt, grave=True)


VERBS = (
    DAMAGE.played_by(damage, summary=_("Deal wound levels with no attack")),
    HEAL.played_by(heal, summary=_("Take wound levels away")),
    Verb(
        "harm",
        _("Roll on the wound chart with no attack: a spell, a trap, a fall"),
        harm,
        example="harm orc1-3 8",
    ),
)
