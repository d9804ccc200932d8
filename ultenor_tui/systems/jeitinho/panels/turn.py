"""The 25 actions by kind, with how many of each kind are left."""

from ultenor_tui.api.panels import Button, Cell, Inputs, Page, Panel, Row, Section, View
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import _, joined
from ultenor_tui.systems.jeitinho.display import pips
from ultenor_tui.systems.jeitinho.rules.turn import ACTIONS, KINDS, Action, room_for, why_not
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE, housed

_COLUMNS = {"standard": 0, "movement": 1, "full": 2, "free": 2}


def build(view: View, inputs: Inputs) -> Page:
    state, who = view.state, view.state.current
    sections = tuple(
        Section(
            joined(KINDS.show(kind), _counter(state, who, kind), by=" "),
            tuple(_row(state, who, action) for action in ACTIONS if action.kind == kind),
            column=column,
        )
        for kind, column in _COLUMNS.items()
    )
    ways = (joined(*map(KINDS.show, shape), by=" + ") for shape in HOUSE.of(state).turn.actions)
    rule = Cell(housed(joined(*ways)), "dim")
    if who is None:
        return Page(sections, (), (rule,))
    turn = Cell(_("Turn: {who}", who=who), "strong")
    return Page(sections, (Button("n", _("next"), "next"),), (turn, rule))


def _counter(state: State, who: Combatant | None, kind: str) -> str:
    most = max(sum(each == kind for each in shape) for shape in HOUSE.of(state).turn.actions)
    return pips(room_for(state, who, kind), most) if who else ""


def _row(state: State, who: Combatant | None, action: Action) -> Row:
    reason = why_not(state, who, action.kind) if who else _("Nobody has the turn.")
    needs_more = action.verb in ("attack", "move")
    command = Command(action.verb) if action.verb else Command("act", action.name)
    line = command.unfinished if needs_more else command.line
    # One that no longer fits is not disabled, so that its refusal can be overridden.
    button = Button(
        "enter", _("do it"), line, edits=needs_more, closes=True, disabled="" if who else reason or ""
    )
    return Row((Cell(action.gloss, "dim" if reason else "plain"),), buttons=(button,))


PANEL = Panel("actions", _("Actions"), build, "A", _("actions"), for_players=True)
