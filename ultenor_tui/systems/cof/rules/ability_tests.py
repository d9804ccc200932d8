"""Tests of an ability: against a difficulty, opposed, or taking 10 or 20."""

from collections.abc import Iterable
from typing import NamedTuple

from ultenor_tui.api.dice import Term, Throw, record, roll
from ultenor_tui.api.effects import terms_of
from ultenor_tui.api.kinds import NAME, Context, Lookup, Malformed, Member, OneOf, Suggestion, Whole, find_one
from ultenor_tui.api.rules import Play, Rule, Said, spend
from ultenor_tui.api.sheets import find_field
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import TEST, Arguments, StandingArgs, flag, pair, word
from ultenor_tui.api.words import Phrase, _, fold_key, shorten, spelled_time
from ultenor_tui.systems.cof.rules.conditions import Figure, die_of, from_conditions
from ultenor_tui.systems.cof.rules.health import wait
from ultenor_tui.systems.cof.rules.levels import find_voie
from ultenor_tui.systems.cof.rules.rolls.bonuses import against, bonus, from_gear, from_narrator, from_rain
from ultenor_tui.systems.cof.rules.rolls.checks import Check, LuckArgs, roll_check
from ultenor_tui.systems.cof.rules.rolls.opposed import roll_opposed
from ultenor_tui.systems.cof.sheet.fields import FIELDS
from ultenor_tui.systems.cof.sheet.figures import ABILITIES, DIFFICULTIES
from ultenor_tui.systems.cof.sheet.kinds import ABILITY, HIGHEST_RANK, RACIAL_BONUS, Rated
from ultenor_tui.systems.cof.sheet.sheet import Sheet, figure_of, full_sheet

TITLE = Phrase("cof.test", "{who} tests {ability}")
# French elides before this one ability: un test d'INT.
INT_TITLE = Phrase("cof.test.int", "{who} tests INT")
RACIAL = Phrase("cof.term.racial", "racial")()
ARMOUR = Phrase("cof.term.armour", "armour")()
TAKES = Phrase("cof.takes", "{who}: taking {face} takes {time}")
LEVEL = Rated(DIFFICULTIES, 99)


class Rival(NamedTuple):
    """Someone else's field: an ability to roll against, or a number to meet."""

    id: int
    field: str


class Difficulty(Lookup[int | Rival]):
    def look_up(self, text: str, context: Context) -> int | Rival:
        name, dot, key = text.rpartition(".")
        if not dot or not key[:1].isalpha():
            return LEVEL.read(text)
        other, field = find_one(context.state, name), find_field(FIELDS, key)
        if field is None or type(full_sheet(other.sheet).get(field.id)) is not int:
            raise Malformed(_("“{text}” is not a number on a sheet, such as FOR or DEF.", text=shorten(key)))
        return Rival(other.id, field.id)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return LEVEL.suggestions()


def ability_check(state: State, who: Combatant, ability: str, *terms: Term) -> Check:
    """`terms` are the difficulty and whatever else belongs to this one test."""
    sheet = Sheet(who)
    bonuses = [
        *terms_of(who, lambda each: Sheet(each).modifier(ability), ability.upper(), -1),
        *from_conditions(state, who, Figure.TESTS, sign=-1),
    ]
    bonuses += (
        bonus(value, RACIAL, who)
        for name, value in (sheet.racial or {}).items()
        if _is_ability(name, ability)
    )
    if ability == "dex" and sheet.armour:
        bonuses += terms_of(who, Sheet.armour.on, ARMOUR)
    if ability in ("for", "dex"):
        bonuses += from_gear(who)
    if ability in ("for", "dex", "con"):
        bonuses += from_rain(state)
    return Check(
        INT_TITLE(who=who) if ability == "int" else TITLE(who=who, ability=ability.upper()),
        (*terms[:1], *bonuses, *terms[1:]),
        12 if ability == "dex" and sheet.burden else die_of(state, who),
        2 if sheet.is_superior(ability) else 1,
    )


def from_training(who: Combatant, voie: str | None, capacite: int | None) -> list[Term]:
    """A related voie's ranks, or a capacité of the profile, but never both."""
    voies = Sheet(who).voies or {}
    if voie and (found := find_voie(voies, voie)):
        ranks = voies[found]
    elif voie is None or Whole(0, HIGHEST_RANK).fits(voie):
        ranks = Whole(0, HIGHEST_RANK).read(voie or "0")
    else:
        raise Malformed(_("{who} has no voie called “{name}”.", who=who, name=voie))
    best, label = max((ranks, "voie"), (capacite or 0, "capacité"))
    return [bonus(best, label, who)] if best else []


def from_race(who: Combatant, named: str | None, ability: str) -> list[Term]:
    """A racial bonus by its name or its figure. One named after the ability has been counted already."""
    if named is None:
        return []
    known, key = Sheet(who).racial or {}, fold_key(named)
    if RACIAL_BONUS.fits(named):
        return [bonus(RACIAL_BONUS.read(named), RACIAL, who)]
    begun = [name for name in known if fold_key(name).startswith(key)]
    found = [name for name in begun if fold_key(name) == key] or begun
    if len(found) != 1:
        raise Malformed(_("{who} has no racial bonus called “{name}”.", who=who, name=named))
    return [] if _is_ability(found[0], ability) else [bonus(known[found[0]], RACIAL, who)]


def _is_ability(name: str, ability: str) -> bool:
    member = ABILITY.find(name)
    return member is not None and member.value == ability


class AbilityTestArgs(StandingArgs):
    what = word(ABILITY, _("ABILITY"))
    vs = word(Difficulty(), _("DIFFICULTY"), after=("vs", "dif"), spills=True)
    voie = pair(NAME, _("NAME|RANK"), names=("path",))
    capacite = pair(Whole(0, 30))
    racial = pair(NAME, _("NAME|N"), names=("race",))
    take = pair(OneOf(Member(10), Member(20)))
    save = flag()
    free = Arguments.free


def test(play: Play[AbilityTestArgs]) -> Rule[None]:
    args, whom = play.args, play.args.who
    is_action = not args.save and not args.take and all(map(play.state.has_turn, whom))
    if args.take:
        yield from _take_time(play, whom, args.take)
    for who in map(play.now, whom):
        if is_action:
            yield from spend(play, who, "A")
        skills = from_training(who, args.voie, args.capacite) + from_race(who, args.racial, args.what)
        yield from _resolve(play, who, skills + from_narrator(play.mod))


def _resolve(play: Play[AbilityTestArgs], who: Combatant, extras: list[Term]) -> Rule[None]:
    state, ability, versus, taken = play.state, play.args.what, play.args.vs, play.args.take
    if not isinstance(versus, Rival):
        difficulty = [against(versus)]
    elif (field := versus.field.removeprefix("mod_")) in ABILITIES:
        if taken:
            raise Malformed(_("An opposed test leaves no time to take 10 or 20."))
        rival = state.combatants[versus.id]
        mine = ability_check(state, who, ability).plus(*extras)
        yield from roll_opposed(play, who, mine, rival, ability_check(state, rival, field))
        return
    else:
        rival = state.combatants[versus.id]
        difficulty = terms_of(rival, lambda each: figure_of(each, field), fold_key(field).upper())
    check = ability_check(state, who, ability, *difficulty, *extras)
    if taken:
        success = taken >= check.needed
        odds = check._replace(sides=20, dice=1).needing(max(2, check.needed), float(success))
        yield from record(who, odds, Throw(total=taken), success)
    else:
        yield from roll_check(play, who, check)


def _take_time(play: Play, whom: list[Combatant], face: int) -> Rule[None]:
    if play.state.fighting:
        yield from play.forbid(_("There is no time for that during a fight."))
    throw = yield from roll(whom[0], 2, 6, _("Time that it takes"), by_app=True)
    seconds = (throw.total or 0) * (60 if face == 10 else 3600)
    yield Said(TAKES(who=whom, face=face, time=spelled_time(seconds)))
    yield from wait(play, seconds)


VERB = TEST.played_by(
    test,
    *LuckArgs.declared,
    summary=_("Test an ability against a difficulty, or against someone else's"),
    example="test Brune dex vs 15",
    for_players=False,
    key="",
    label="",
)
