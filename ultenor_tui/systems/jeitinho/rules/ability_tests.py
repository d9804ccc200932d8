"""General tests, against nothing, a level, a DT or a rival; quick brawls; and rolled initiative."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from ultenor_tui.api.dice import Term
from ultenor_tui.api.effects import terms_of
from ultenor_tui.api.kinds import Context, Lookup, OneOf, Suggestion, Who, Whole, find_one
from ultenor_tui.api.rules import Play, Refusal, Rule, spend
from ultenor_tui.api.sheets import summed_changes
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import MELEE, require_range
from ultenor_tui.api.verbs import TEST, Arguments, StandingArgs, word
from ultenor_tui.api.words import Phrase, _
from ultenor_tui.systems.jeitinho.rules.arguments import EdgeArgs, TargetArgs, rolled_action
from ultenor_tui.systems.jeitinho.rules.rolls import abilities
from ultenor_tui.systems.jeitinho.rules.rolls.abilities import (
    Ability,
    AbilityName,
    ability_of,
    general_test,
    value_for,
)
from ultenor_tui.systems.jeitinho.rules.rolls.checks import (
    SUCCESSES,
    Check,
    Grade,
    as_typed,
    attempt,
    percentile,
)
from ultenor_tui.systems.jeitinho.rules.rolls.opposed import contest, other_than
from ultenor_tui.systems.jeitinho.sheet.fields import Sheet, tens
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE, fitted, housed
from ultenor_tui.systems.jeitinho.sheet.options import Options

_BRAWLS = Phrase("jeitinho.brawls", "{who} brawls with {what}")
_INITIATIVE = Phrase("jeitinho.initiative", "{who} rolls initiative")
_GRADES = OneOf(*(grade.label for grade in SUCCESSES), called="level")
DT = Whole(1, 40)


class Rival(NamedTuple):
    id: int
    ability: str
    """Empty for the same one as the roller's."""


Difficulty: TypeAlias = Grade | int | Rival


class Against(Lookup[Difficulty]):
    """A level of success, a DT, or `OTHER.ABILITY`."""

    def look_up(self, text: str, context: Context) -> Difficulty:
        if DT.fits(text):
            return DT.read(text)
        if level := _GRADES.find(text):
            return next(grade for grade in SUCCESSES if grade.label == level.value)
        name, dot, ability = text.rpartition(".")
        if not dot or Who().is_whole(text, context):
            name, ability = text, ""
        return Rival(find_one(context.state, name).id, ability)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return (*_GRADES.suggestions(), *Who().offer(context))

    def is_whole(self, text: str, context: Context) -> bool:
        return any(Who().is_whole(name, context) for name in (text, text.rpartition(".")[0]))


def check_for(state: State, who: Combatant, ability: Ability, difficulty: Difficulty | None) -> Check:
    """Against a DT it is a d20, with the bonus that a shot takes from JET: the page's only such formula."""
    check = general_test(who, ability)
    if isinstance(difficulty, Grade):
        return check._replace(least=difficulty)
    if isinstance(difficulty, int):
        bonuses = HOUSE.of(state).fitted.aim_bonus

        def bonus(each: Combatant) -> int:
            return bonuses[min(9, tens(value_for(each, who, ability)))]

        terms = Term(difficulty, "DT"), *terms_of(who, bonus, fitted(ability.name), -1)
        return Check(check.title, terms, edge=check.edge)
    return check


class AbilityTestArgs(StandingArgs):
    what = word(AbilityName(), _("ATTRIBUTE|SKILL"), label=_("What"))
    vs = word(Against(), _("LEVEL|DT|RIVAL"), default=None, after=("vs",), narrator_only=True)
    free = Arguments.free


def test(play: Play[AbilityTestArgs]) -> Rule[None]:
    difficulty = play.args.vs
    for who in play.args.who:
        ability = ability_of(who, play.args.what)
        if play.state.has_turn(who):
            yield from spend(play, who)
        elif play.state.fighting and play.args.from_player:
            raise Refusal(_("It is not the turn of {who}.", who=who))
        check = as_typed(play, check_for(play.state, who, ability, difficulty))
        if isinstance(difficulty, Rival):
            rival = other_than(who, play.state.combatants[difficulty.id])
            theirs = ability_of(rival, difficulty.ability or ability.name)
            yield from contest(who, check, rival, general_test(rival, theirs))
        else:
            yield from attempt(who, check)


class BrawlArgs(TargetArgs, EdgeArgs): ...


def brawl(play: Play[BrawlArgs]) -> Rule[None]:
    for who in play.actors():
        rival = other_than(who, play.args.target)
        yield from require_range(play, who, rival, MELEE)
        yield from spend(play, who)
        check = as_typed(play, _brawling(play.state, who))
        yield from contest(who, check, rival, _brawling(play.state, rival))


def _brawling(state: State, who: Combatant) -> Check:
    if Sheet.briga.on(who) or Sheet.luta.on(who):
        best = max(abilities.trained(who, Sheet.briga, Sheet.luta), key=lambda skill: skill.value)
        return general_test(who, best, _BRAWLS(who=who, what=best.name))

    def untrained(each: Combatant) -> int:
        changes = summed_changes(each)
        change = max((changes[id_] for id_ in (Sheet.briga.id, Sheet.luta.id) if id_ in changes), default=0)
        return max(0, Sheet(each).agi * HOUSE.of(state).sheet.untrained_percent // 100 + change)

    return percentile(_BRAWLS(who=who, what=housed("AGI")), terms_of(who, untrained, "AGI"))


def roll_initiative(play: Play, who: Combatant) -> Rule[int | None]:
    if Options(play.state).initiative != "rolled":
        return None
    check = general_test(who, abilities.attribute(who, Sheet.agi), _INITIATIVE(who=who))
    return (yield from attempt(who, check, "initiative")).margin


VERBS = (
    TEST.played_by(test, *EdgeArgs.declared, example="test Ana agi vs bom"),
    rolled_action(
        "brawl",
        _("Settle a quick brawl with one opposed roll of Briga or Luta"),
        brawl,
        example="brawl Capanga",
    ),
)
