"""Initiative, which is read and not rolled, and surprise."""

from msgspec.structs import replace

from ultenor_tui.api.dice import Term, term
from ultenor_tui.api.effects import TurnTimer, give_effect
from ultenor_tui.api.kinds import Whom
from ultenor_tui.api.rules import EffectSet, Play, Refusal, Rule, requeue, set_own
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import StandingArgs, Verb, pair, word
from ultenor_tui.api.words import Phrase, _
from ultenor_tui.systems.cof.rules.ability_tests import LEVEL, ability_check
from ultenor_tui.systems.cof.rules.conditions import SURPRIS, Figure, from_conditions
from ultenor_tui.systems.cof.rules.rolls.bonuses import DIFFICULTY, against, from_gear, from_narrator
from ultenor_tui.systems.cof.rules.rolls.checks import LuckArgs, roll_check
from ultenor_tui.systems.cof.sheet.sheet import Sheet

ALERT = Phrase("cof.alert", "on guard")()


def initiative(state: State, who: Combatant) -> int:
    """A group goes with the quickest of those who still stand."""
    members = [member for member in state.group_of(who) if not member.out] or [who]
    return max(_alone(state, member) for member in members)


def rank(who: Combatant) -> tuple[int, ...]:
    sheet = Sheet(who)
    return who.initiative or 0, who.is_hero, sheet.modifier("sag"), sheet.score("sag")


def read_afresh(play: Play) -> Rule[None]:
    """Only those whose number changed are moved, so an order that the narrator set stays."""
    groups_read = set()
    for id_ in play.state.order:
        who = play.state.combatants[id_]
        if who.out or (who.group is not None and who.group in groups_read):
            continue
        groups_read.add(who.group)
        if (now := initiative(play.state, who)) != who.initiative:
            for member in play.state.group_of(who):
                yield from set_own(play, member, "initiative", now)
            yield from requeue(play, play.now(who))


def time_surprise(play: Play) -> Rule[None]:
    """However Surpris was given, it ends with the round."""
    for who in play.state.combatants.values():
        if who.effects and (effect := who.effect(SURPRIS.id)) and effect.ends is None:
            ends = TurnTimer(play.state.round if play.state.fighting else 1, "end", None)
            yield EffectSet(who.id, replace(effect, ends=ends))


class SurpriseArgs(StandingArgs):
    vs = word(LEVEL, _("DIFFICULTY"), default=None, after=("vs", "dif"))
    by = pair(Whom(standing=True), _("NAMES"))


def surprise(play: Play[SurpriseArgs]) -> Rule[None]:
    if play.state.fighting and play.state.round > 1:
        yield from play.forbid(_("Surprise belongs to the first round."))
    for who in map(play.now, play.args.who):
        check = ability_check(play.state, who, "sag", _difficulty(play, who), *from_narrator(play.mod))
        if not (yield from roll_check(play, who, check._replace(verdicts=("Surpris", ALERT)))).success:
            yield from give_effect(play, who, SURPRIS.id)


def _alone(state: State, who: Combatant) -> int:
    penalties = from_conditions(state, who, Figure.INITIATIVE, sign=-1) + from_gear(who)
    return Sheet(who).initiative - sum(penalty.value for penalty in penalties)


def _difficulty(play: Play[SurpriseArgs], who: Combatant) -> Term:
    if play.args.vs is not None:
        return against(play.args.vs)
    ambushers = play.args.by or play.state.enemies(who)
    if not ambushers:
        raise Refusal(_("Nobody lies in wait for {who}. Name the ambushers with by=.", who=who))
    clumsiest = min(ambushers, key=lambda ambusher: Sheet(ambusher).modifier("dex"))
    return term(10 + Sheet(clumsiest).modifier("dex"), DIFFICULTY, clumsiest)


SURPRISE = Verb(
    "surprise",
    _("An ambush: Surpris unless SAG reaches 10 + the attackers' DEX"),
    surprise,
    example="surprise heroes",
    tests=True,
).taking(*LuckArgs.declared)
