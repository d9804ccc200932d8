"""Chases. A runner's progress is kept in its `fleeing` condition, which the players can see."""

from functools import partial

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from ultenor_tui.api.dice import parse_dice, roll_expression
from ultenor_tui.api.effects import end_effect, give_effect
from ultenor_tui.api.kinds import DiceExpression, Whole
from ultenor_tui.api.rules import Play, Refusal, Rule, Said, put_out, spend
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import MELEE, require_range
from ultenor_tui.api.verbs import Command, StandingArgs, Verb, WithArgs, pair, word
from ultenor_tui.api.words import Phrase, PluralPhrase, Words, _, joined
from ultenor_tui.systems.jeitinho.rules import movement
from ultenor_tui.systems.jeitinho.rules.ability_tests import Against, Difficulty, Rival, check_for
from ultenor_tui.systems.jeitinho.rules.arguments import EdgeArgs, TargetArgs, rolled_action
from ultenor_tui.systems.jeitinho.rules.conditions import FLEEING, GUARDING, NUDGED, RUNNING
from ultenor_tui.systems.jeitinho.rules.rolls import abilities
from ultenor_tui.systems.jeitinho.rules.rolls.checks import Check, Grade, as_typed, attempt
from ultenor_tui.systems.jeitinho.rules.rolls.opposed import chance_to_win, contest, other_than
from ultenor_tui.systems.jeitinho.rules.weapons import METRES_PER_CM, arm_of
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE, housed

_BEGINS = PluralPhrase(
    "jeitinho.chase", "{who} flees: {count} phase to go", "{who} flees: {count} phases to go"
)
_PASSES = Phrase("jeitinho.chase.passes", "{who} passes phase {phase} of {phases}")
_STUCK = Phrase("jeitinho.chase.stuck", "{who} is still in phase {phase} of {phases}")
_HELPS = Phrase("jeitinho.chase.helps", "{who} helps {target}: {amount:+d} on the next roll")
_HINDERS = Phrase("jeitinho.chase.hinders", "{who} hinders {target}: {amount:+d} on the next roll")
_MEDDLING = Phrase("jeitinho.chase.meddling", "help or hindrance", tells=(NUDGED.id,))()

ROLLS_TO_PASS = 2
MEDDLER_METRES = 4


class Chase(Struct, frozen=True, omit_defaults=True):
    phase: int
    phases: int
    rival: int = 0
    grade: int = 0
    dt: int = 0
    rolls: list[bool] = []
    """Those of the last phase that it tried."""

    @property
    def difficulty(self) -> Difficulty | None:
        return Grade(self.grade) if self.grade else self.dt or None


def progress(who: Combatant) -> Chase | None:
    fleeing = who.effect(FLEEING.id)
    return convert(fleeing.data, Chase) if fleeing and "phases" in fleeing.data else None


def rival_of(state: State, chase: Chase) -> Combatant | None:
    """With its rival gone or out, a runner has only to pass its own tests."""
    rival = state.combatants.get(chase.rival)
    return rival if rival and not rival.out else None


def nudge_of(who: Combatant) -> int:
    nudged = who.effect(NUDGED.id)
    return int(nudged.data.get("amount", 0)) if nudged else 0


def running_check(state: State, who: Combatant, against: Difficulty | None, nudged: bool = True) -> Check:
    check = check_for(state, who, abilities.running(who), against)
    return check.helped(nudge_of(who), _MEDDLING) if nudged else check


def chance_of_phase(state: State, who: Combatant, chase: Chase) -> float:
    """Of two successes in three rolls. Help and hindrance count for the first."""
    rival = rival_of(state, chase)

    def chance(nudged: bool) -> float:
        own = running_check(state, who, chase.difficulty, nudged)
        return chance_to_win(own, running_check(state, rival, None, nudged)) if rival else own.chance

    first, later = chance(True), chance(False)
    return first * (1 - (1 - later) ** 2) + (1 - first) * later**2


class ChaseArgs(StandingArgs):
    vs = word(Against(), _("LEVEL|DT|RIVAL"), default=None, after=("vs",))
    phases = pair(Whole(1, 20))
    phase = pair(Whole(1, 20))


def begin(play: Play[ChaseArgs]) -> Rule[None]:
    """For one who is already fleeing, it changes only what is given."""
    for who in play.args.who:
        chase = progress(who) or Chase(1, HOUSE.of(play.state).running.phases)
        if play.args.vs is not None:
            chase = _against(play.state, who, replace(chase, rival=0, grade=0, dt=0), play.args.vs)
        phases = play.args.phases or chase.phases
        phase = min(play.args.phase or chase.phase, phases)
        yield Said(_BEGINS(who=who, count=phases - phase + 1), "warning")
        yield from _note(play, who, replace(chase, phase=phase, phases=phases))


def _against(state: State, who: Combatant, chase: Chase, vs: Difficulty) -> Chase:
    if not isinstance(vs, Rival):
        return replace(chase, grade=int(vs)) if isinstance(vs, Grade) else replace(chase, dt=vs)
    if vs.ability:
        raise Refusal(_("A rival in a chase always tests Corrida, so give only the name."))
    return replace(chase, rival=other_than(who, state.combatants[vs.id]).id)


def flee(play: Play[EdgeArgs]) -> Rule[None]:
    for who in play.actors():
        chase = progress(who)
        if chase is None:
            raise Refusal(_("{who} is not in a chase. Begin one with: chase NAME vs RIVAL", who=who))
        yield from spend(play, who, "full")
        rolls: list[bool] = []
        while max(rolls.count(True), rolls.count(False)) < ROLLS_TO_PASS:
            rolls.append((yield from _roll(play, play.now(who), chase)))
        yield from movement.set_running(play, who, movement.METRES_A_TURN)
        yield from _settle_phase(play, who, replace(chase, rolls=rolls))


def _roll(play: Play, who: Combatant, chase: Chase) -> Rule[bool]:
    check = as_typed(play, running_check(play.state, who, chase.difficulty))
    rival = rival_of(play.state, chase)
    yield from end_effect(play, who, NUDGED.id, quietly=True)
    if rival is None:
        return (yield from attempt(who, check)).success
    against = running_check(play.state, rival, None)
    yield from end_effect(play, rival, NUDGED.id, quietly=True)
    return (yield from contest(who, check, rival, against)) is who


def _settle_phase(play: Play, who: Combatant, chase: Chase) -> Rule[None]:
    if not chase.rolls[-1]:
        stuck = _STUCK(who=who, phase=chase.phase, phases=chase.phases)
        yield Said(stuck, "bad", offer=Command("out", who, "caught").line)
        yield from _note(play, who, chase)
        return
    yield Said(_PASSES(who=who, phase=chase.phase, phases=chase.phases), "good")
    if chase.phase < chase.phases:
        yield from _note(play, who, replace(chase, phase=chase.phase + 1))
    else:
        yield from put_out(play, who, "fled")


def _note(play: Play, who: Combatant, chase: Chase) -> Rule[None]:
    yield from give_effect(play, who, FLEEING.id, **to_builtins(chase))


def stop_those_out(play: Play) -> Rule[None]:
    for who in play.state.combatants.values():
        if who.out and who.effects:
            for what in (FLEEING.id, RUNNING.id, NUDGED.id, GUARDING.id):
                yield from end_effect(play, who, what, quietly=True)


class MeddleArgs(TargetArgs, WithArgs):
    die = pair(DiceExpression(), _("DICE"), narrator_only=True)


def meddle(sign: int, play: Play[MeddleArgs]) -> Rule[None]:
    target = play.args.target
    chases = [chase for who in play.state.combatants.values() if (chase := progress(who))]
    if not progress(target) and all(chase.rival != target.id for chase in chases):
        yield from play.forbid(_("{who} is not in a chase. Begin one with: chase NAME vs RIVAL", who=target))
    dice = parse_dice(play.args.die or HOUSE.of(play.state).running.meddling)
    for who in play.actors():
        on_foot = MEDDLER_METRES / METRES_PER_CM + MELEE
        reach = max(on_foot, arm_of(play.game, play.state, who, play.args.with_).reach)
        yield from require_range(play, who, other_than(who, target), reach)
        yield from spend(play, who, "full")
        amount = sign * max(0, (yield from roll_expression(who, dice, _MEDDLING))[0])
        die: Words = str(dice) if play.args.die else housed(str(dice))
        yield Said(joined((_HELPS if sign > 0 else _HINDERS)(who=who, target=target, amount=amount), die))
        yield from give_effect(play, target, NUDGED.id, amount=amount + nudge_of(play.now(target)))
        yield from movement.set_running(play, who, MEDDLER_METRES)


_meddling = partial(Verb, arguments=MeddleArgs, acts=True, for_players=True)
VERBS = (
    Verb(
        "chase",
        _("Begin a chase, in which someone flees from a rival or against a DT"),
        begin,
        example="chase Ladrão vs Ana phases=2",
    ),
    rolled_action("flee", _("Roll a phase of the chase: two successes in three pass it"), flee),
    _meddling(
        "assist",
        _("Give up the turn to add a die to someone's next roll in a chase"),
        partial(meddle, 1),
        example="assist Ana",
    ),
    _meddling(
        "hinder",
        _("Give up the turn to take a die from someone's next roll in a chase"),
        partial(meddle, -1),
        example="hinder Ladrão",
    ),
)
