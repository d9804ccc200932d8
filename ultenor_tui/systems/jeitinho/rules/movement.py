"""Moving: 9 m a turn, or more for one who runs."""

from ultenor_tui.api.effects import at_next, give_effect
from ultenor_tui.api.game import Stride
from ultenor_tui.api.rules import Play, Rule, Said, costs_actions, require_able, set_mark, spend
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import nearest_first, walk
from ultenor_tui.api.verbs import MOVE, MoveArgs
from ultenor_tui.api.words import Phrase, _
from ultenor_tui.systems.jeitinho.rules.arguments import EdgeArgs, rolled_action
from ultenor_tui.systems.jeitinho.rules.conditions import CONDITIONS, RUNNING, Figure
from ultenor_tui.systems.jeitinho.rules.rolls.abilities import attribute, general_test
from ultenor_tui.systems.jeitinho.rules.rolls.checks import Grade, as_typed, attempt
from ultenor_tui.systems.jeitinho.rules.weapons import METRES_PER_CM
from ultenor_tui.systems.jeitinho.sheet.fields import Sheet
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE, housed

_RUNS = Phrase("jeitinho.runs", "{who} can run {metres:g} m this turn")

METRES_A_TURN = 9
COVERED = "covered_cm"


def centimetres_left(state: State, who: Combatant) -> float:
    running = who.effect(RUNNING.id)
    metres = running.data.get("metres", METRES_A_TURN) if running else METRES_A_TURN
    if CONDITIONS.holds(who, Figure.CANNOT_RUN):
        metres = min(metres, METRES_A_TURN)
    return float(max(0, metres / METRES_PER_CM - (who.marks.get(COVERED, 0) if state.fighting else 0)))


def strides(state: State, who: Combatant) -> tuple[Stride, ...]:
    return (Stride("move", _("move"), centimetres_left(state, who)),)


def set_running(play: Play, who: Combatant, metres: float) -> Rule[None]:
    """Its moves until its next turn are paid for."""
    if play.state.fighting:
        yield from give_effect(play, who, RUNNING.id, at_next(play.state, "start", who), metres=metres)


def move(play: Play[MoveArgs]) -> Rule[None]:
    for who in nearest_first(play):
        is_paid = CONDITIONS.holds(who, Figure.MOVES_PAID)
        price = require_able(play, who) if is_paid else spend(play, who, "movement")
        counts = costs_actions(play)
        allowance = centimetres_left(play.state, who) if counts else METRES_A_TURN / METRES_PER_CM
        length = yield from walk(play, who, play.args.goals, allowance, price)
        if counts and length:
            yield from set_mark(play, who, COVERED, round(who.marks.get(COVERED, 0) + length, 2))


def run(play: Play[EdgeArgs]) -> Rule[None]:
    for who in play.actors():
        if CONDITIONS.holds(who, Figure.CANNOT_RUN):
            yield from play.forbid(_("{who} is overloaded, and moves 9 m at most.", who=who))
        yield from spend(play, who, "full")
        grade = (yield from attempt(who, as_typed(play, general_test(who, attribute(who, Sheet.esf))))).grade
        percent = HOUSE.of(play.state).running.percent[grade - 1] if grade >= Grade.NORMAL else 100
        metres = METRES_A_TURN * percent / 100
        said = _RUNS(who=who, metres=metres)
        yield Said(said if percent == 100 else housed(said))
        yield from set_running(play, who, metres)


VERBS = (
    MOVE.played_by(move),
    rolled_action("run", _("Spend the turn running: test ESF to go farther, then move"), run),
)
