"""What fits in a turn, of moves (M), attacks (A) and limited actions (L)."""

from ultenor_tui.api.effects import Condition, at_next, end_effect, give_effect
from ultenor_tui.api.kinds import Member, OneOf
from ultenor_tui.api.rules import Play, Refusal, Rule, Said, spend
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import ACT, MOVE, ActArgs, Arguments, MoveArgs, Verb, act, move, pair, word
from ultenor_tui.api.words import Phrase, Text, _
from ultenor_tui.systems.cof.rules.conditions import (
    DEFENSE_SIMPLE,
    DEFENSE_TOTALE,
    DESARME,
    RENVERSE,
    Figure,
    from_conditions,
)
from ultenor_tui.systems.cof.sheet.sheet import Sheet

DEFENDS = Phrase("cof.defends", "{who}: {stance}, {bonus:+d} DEF until their next turn")
STANDS = Phrase("cof.stands", "{who} stands up")
PICKS_UP = Phrase("cof.picks-up", "{who} picks up their weapon")
_SLOWED_TURNS = {"M", "A"}
_TURNS = {"M", "A", "L", "MA", "AM", "MM"}


def can_afford(state: State, who: Combatant, kind: str) -> bool:
    turn = "".join([each * count for each, count in who.actions.items()]) + kind
    return turn in _SLOWED_TURNS or (turn in _TURNS and not from_conditions(state, who, Figure.ONE_ACTION))


def shortfall(state: State, who: Combatant, kind: str) -> Text | None:
    """Why it cannot take an action of that kind, if it cannot."""
    if can_afford(state, who, kind):
        return None
    if slowed := from_conditions(state, who, Figure.ONE_ACTION):
        return _("{who} is {what}, so has only a single A or M each turn.", who=who, what=slowed[0].label)
    return _("{who} has no {kind} action left: a turn is L, or M and A, or two M.", who=who, kind=kind)


def speed(state: State, who: Combatant) -> float:
    """Metres in one move."""
    if from_conditions(state, who, Figure.NO_MOVEMENT):
        return 0
    sheet = Sheet(who)
    return sheet.speed / (2 if sheet.burden else 1)


def take_stance(play: Play, who: Combatant, stance: Condition) -> Rule[None]:
    yield from give_effect(play, who, stance.id, at_next(play.state, "start", who))
    yield Said(DEFENDS(who=who, stance=stance.label, bonus=stance.modifiers[Figure.DEFENCE]))


_HOW = OneOf(Member("simple", "+2 DEF (A)"), Member("total", "+4 DEF (L)"), called="defence")


class DefendArgs(Arguments):
    how = word(_HOW, default="simple", label=_("How"))


def defend(play: Play[DefendArgs]) -> Rule[None]:
    total = play.args.how == "total"
    for who in play.actors():
        yield from spend(play, who, "L" if total else "A")
        yield from end_effect(play, who, (DEFENSE_SIMPLE if total else DEFENSE_TOTALE).id, quietly=True)
        yield from take_stance(play, who, DEFENSE_TOTALE if total else DEFENSE_SIMPLE)


_COST = OneOf(
    Member("M", _("move"), ("move",)),
    Member("A", _("attack"), ("attack",)),
    Member("L", _("Limited action"), ("limited",)),
    called="cost",
)


class CostedActArgs(ActArgs):
    cost = pair(_COST, default="M", names=("action",))


def act_at_cost(play: Play[CostedActArgs]) -> Rule[None]:
    return act(play, play.args.cost)


def move_if_free(play: Play[MoveArgs]) -> Rule[None]:
    for who in play.actors():
        if held := from_conditions(play.state, who, Figure.NO_MOVEMENT):
            yield from play.forbid(_("{who} is {what}, and cannot move.", who=who, what=held[0].label))
    yield from move(play)


def _shake_off(play: Play, what: Condition, done: Phrase) -> Rule[None]:
    actors = play.actors()
    if not any(who.has(what.id) for who in actors):
        raise Refusal(_("“{what}” is not on {who}.", what=what.label, who=actors[:6]))
    for who in actors:
        if who.has(what.id):
            yield from spend(play, who, "M")
            yield from end_effect(play, who, what.id, quietly=True)
            yield Said(done(who=who))


VERBS = (
    MOVE.played_by(move_if_free),
    ACT.played_by(
        act_at_cost, summary=_("Spend an action on anything: a move (M), unless cost= says A or L")
    ),
    Verb(
        "defend",
        _("Defend until the next turn: simple is +2 DEF (A), total is +4 DEF (L)"),
        defend,
        key="f",
        label=_("defend"),
        example="defend total",
        acts=True,
        for_players=True,
    ),
    Verb(
        "stand",
        _("Stand up (M)"),
        lambda play: _shake_off(play, RENVERSE, STANDS),
        acts=True,
        for_players=True,
    ),
    Verb(
        "pickup",
        _("Pick up the weapon that one was disarmed of (M)"),
        lambda play: _shake_off(play, DESARME, PICKS_UP),
        acts=True,
        for_players=True,
    ),
)
