"""Chases. A runner's progress is kept in its `fleeing` condition, which the players can see."""

from functools import partial

from ultenor_tui.api.dice import parse_dice, roll_expression
from ultenor_tui.api.effects import end_effect, give_effect
from ultenor_tui.api.kinds import DiceExpression, Who, Whole
from ultenor_tui.api.rules import Play, Refusal, Rule, Said, put_out, spend
from ultenor_tui.api.state import Combatant, State, Values
from ultenor_tui.api.table import MELEE, require_range
from ultenor_tui.api.verbs import WHOM_STANDING, WITH, Param, Verb, naming
from ultenor_tui.api.words import Phrase, PluralPhrase, Words, _, joined
from ultenor_tui.systems.jeitinho.rules import abilities, movement
from ultenor_tui.systems.jeitinho.rules.ability_tests import (
    VERSUS,
    Against,
    Difficulty,
    Rival,
    check_for,
    other_than,
)
from ultenor_tui.systems.jeitinho.rules.checks import EDGE_FLAGS, Check, Grade, as_typed, attempt
from ultenor_tui.systems.jeitinho.rules.opposed import chance_to_win, contest
from ultenor_tui.systems.jeitinho.rules.weapons import METRES_PER_CM, arm_of
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE, housed

_BEGINS = PluralPhrase(
    "jeitinho.chase", "{who} flees: {count} phase to go", "{who} flees: {count} phases to go"
)
_PASSES = Phrase("jeitinho.chase.passes", "{who} passes phase {phase} of {phases}")
_STUCK = Phrase("jeitinho.chase.stuck", "{who} is still in phase {phase} of {phases}")
_HELPS = Phrase("jeitinho.chase.helps", "{who} helps {target}: {amount:+d} on the next roll")
_HINDERS = Phrase("jeitinho.chase.hinders", "{who} hinders {target}: {amount:+d} on the next roll")
_MEDDLING = Phrase("jeitinho.chase.meddling", "help or hindrance", tells=("nudged",))()

ROLLS_TO_PASS = 2
MEDDLER_METRES = 4


def progress(who: Combatant) -> Values | None:
    fleeing = who.effect("fleeing")
    return fleeing.data if fleeing and "phases" in fleeing.data else None


def rival_of(state: State, chase: Values) -> Combatant | None:
    """With its rival gone or out, a runner has only to pass its own tests."""
    rival = state.combatants.get(chase.get("rival", 0))
    return rival if rival and not rival.out else None


def running_check(state: State, who: Combatant, chase: Values, nudged: bool = True) -> Check:
    difficulty: Difficulty | None = Grade(chase["grade"]) if "grade" in chase else chase.get("dt")
    nudge = who.effect("nudged") if nudged else None
    check = check_for(state, who, abilities.running(who), difficulty)
    return check.helped(nudge.data.get("amount", 0), _MEDDLING) if nudge else check


def chance_of_phase(state: State, who: Combatant, chase: Values) -> float:
    """Of two successes in three rolls. Help and hindrance count for the first."""
    rival = rival_of(state, chase)

    def chance(nudged: bool) -> float:
        own = running_check(state, who, chase, nudged)
        return chance_to_win(own, running_check(state, rival, {}, nudged)) if rival else own.chance

    first, later = chance(True), chance(False)
    return first * (1 - (1 - later) ** 2) + (1 - first) * later**2


def begin(play: Play) -> Rule[None]:
    """For one who is already fleeing, it changes only what is given."""
    for who in play.args["who"]:
        chase = {"phase": 1, "phases": HOUSE.of(play.state).running.phases, **(progress(who) or {})}
        if (difficulty := play.args["vs"]) is not None:
            chase = {key: value for key, value in chase.items() if key not in ("rival", "grade", "dt")}
            chase |= _opposition(play.state, who, difficulty)
        chase["phases"] = play.args["phases"] or chase["phases"]
        chase["phase"] = min(play.args["phase"] or chase["phase"], chase["phases"])
        yield Said(_BEGINS(who=who, count=chase["phases"] - chase["phase"] + 1), "warning")
        yield from _note(play, who, chase)


def _opposition(state: State, who: Combatant, difficulty: Difficulty) -> Values:
    if isinstance(difficulty, Rival):
        if difficulty.ability:
            raise Refusal(_("A rival in a chase always tests Corrida, so give only the name."))
        return {"rival": other_than(who, state.combatants[difficulty.id]).id}
    return {"grade" if isinstance(difficulty, Grade) else "dt": int(difficulty)}


def flee(play: Play) -> Rule[None]:
    for who in play.actors():
        chase = progress(who)
        if chase is None:
            raise Refusal(_("{who} is not in a chase. Begin one with: chase NAME vs RIVAL", who=who))
        yield from spend(play, who, "full")
        rolls: list[bool] = []
        while max(rolls.count(True), rolls.count(False)) < ROLLS_TO_PASS:
            rolls.append((yield from _roll(play, play.now(who), chase)))
        yield from movement.set_running(play, who, movement.METRES_A_TURN)
        yield from _settle_phase(play, who, chase | {"rolls": rolls})


def _roll(play: Play, who: Combatant, chase: Values) -> Rule[bool]:
    check, rival = as_typed(play, running_check(play.state, who, chase)), rival_of(play.state, chase)
    yield from end_effect(play, who, "nudged", quietly=True)
    if rival is None:
        return (yield from attempt(who, check)).success
    against = running_check(play.state, rival, {})
    yield from end_effect(play, rival, "nudged", quietly=True)
    return (yield from contest(who, check, rival, against)) is who


def _settle_phase(play: Play, who: Combatant, chase: Values) -> Rule[None]:
    place = {"who": who, "phase": chase["phase"], "phases": chase["phases"]}
    if not chase["rolls"][-1]:
        yield Said(_STUCK(**place), "bad", offer=f"out {naming(who)} caught")
        yield from _note(play, who, chase)
        return
    yield Said(_PASSES(**place), "good")
    if chase["phase"] < chase["phases"]:
        yield from _note(play, who, chase | {"phase": chase["phase"] + 1})
    else:
        yield from put_out(play, who, "fled")


def _note(play: Play, who: Combatant, chase: Values) -> Rule[None]:
    yield from give_effect(play, who, "fleeing", **chase)


def stop_those_out(play: Play) -> Rule[None]:
    for who in play.state.combatants.values():
        if who.out and who.effects:
            for what in ("fleeing", "running", "nudged", "guarding"):
                yield from end_effect(play, who, what, quietly=True)


def meddle(sign: int, play: Play) -> Rule[None]:
    target = play.args["target"]
    chases = [chase for who in play.state.combatants.values() if (chase := progress(who))]
    if not progress(target) and all(chase.get("rival") != target.id for chase in chases):
        yield from play.forbid(_("{who} is not in a chase. Begin one with: chase NAME vs RIVAL", who=target))
    dice = parse_dice(play.args["die"] or HOUSE.of(play.state).running.meddling)
    for who in play.actors():
        on_foot = MEDDLER_METRES / METRES_PER_CM + MELEE
        reach = max(on_foot, arm_of(play.game, play.state, who, play.args["with"]).reach)
        yield from require_range(play, who, other_than(who, target), reach)
        yield from spend(play, who, "full")
        amount = sign * max(0, (yield from roll_expression(who, dice, _MEDDLING))[0])
        die: Words = str(dice) if play.args["die"] else housed(str(dice))
        yield Said(joined((_HELPS if sign > 0 else _HINDERS)(who=who, target=target, amount=amount), die))
        earlier = play.now(target).effect("nudged")
        yield from give_effect(
            play, target, "nudged", amount=amount + (earlier.data.get("amount", 0) if earlier else 0)
        )
        yield from movement.set_running(play, who, MEDDLER_METRES)


_MEDDLING_PARAMS = (
    Param("target", Who(), shown=_("TARGET")),
    WITH,
    Param("die", DiceExpression(), "pair", _("DICE"), narrator_only=True),
)
VERBS = (
    Verb(
        "chase",
        _("Begin a chase, in which someone flees from a rival or against a DT"),
        begin,
        (
            WHOM_STANDING,
            Param("vs", Against(), shown=_("LEVEL|DT|RIVAL"), optional=True, after=VERSUS),
            Param("phases", Whole(1, 20), "pair"),
            Param("phase", Whole(1, 20), "pair"),
        ),
        example="chase Ladrão vs Ana phases=2",
    ),
    Verb(
        "flee",
        _("Roll a phase of the chase: two successes in three pass it"),
        flee,
        EDGE_FLAGS,
        acts=True,
        tests=True,
        for_players=True,
    ),
    Verb(
        "assist",
        _("Give up the turn to add a die to someone's next roll in a chase"),
        partial(meddle, 1),
        _MEDDLING_PARAMS,
        example="assist Ana",
        acts=True,
        for_players=True,
    ),
    Verb(
        "hinder",
        _("Give up the turn to take a die from someone's next roll in a chase"),
        partial(meddle, -1),
        _MEDDLING_PARAMS,
        example="hinder Ladrão",
        acts=True,
        for_players=True,
    ),
)
