"""The 25 actions by kind, with how many of each kind are left."""

from ultenor_tui.core.panels import Button, Cell, Inputs, Page, Panel, Row, Section
from ultenor_tui.core.state import Combatant
from ultenor_tui.core.text import _, joined
from ultenor_tui.core.view import View
from ultenor_tui.systems.jeitinho.actions import ACTIONS, KINDS, Action, room_for, why_not
from ultenor_tui.systems.jeitinho.house import housed

_COLUMNS = {"standard": 0, "movement": 1, "full": 2, "free": 2}
_MOST = {"standard": 1, "movement": 2, "full": 1}


def build(view: View, inputs: Inputs) -> Page:
    who = view.state.current
    sections = tuple(
        Section(
            joined(KINDS.show(kind), _counter(who, kind), by=" "),
            tuple(_row(who, action) for action in ACTIONS if action.kind == kind),
            column=column,
        )
        for kind, column in _COLUMNS.items()
    )
    rule = Cell(housed(_("Standard + movement, two movements, or one full action")), "dim")
    if who is None:
        return Page(sections, (), (rule,))
    return Page(
        sections, (Button("n", _("next"), "next"),), (Cell(_("Turn: {who}", who=who), "strong"), rule)
    )


def _counter(who: Combatant | None, kind: str) -> str:
    if who is None or kind not in _MOST:
        return ""
    return "●" * room_for(who, kind) + "○" * (_MOST[kind] - room_for(who, kind))


def _row(who: Combatant | None, action: Action) -> Row:
    reason = why_not(who, action.kind) if who else _("Nobody has the turn.")
    needs_more = action.verb in ("attack", "move")
    line = action.verb + " " * needs_more if action.verb else f"act {action.name}"
    # One that no longer fits is not disabled, so that its refusal can be overridden.
    button = Button(
        "enter", _("do it"), line, edits=needs_more, closes=True, disabled="" if who else reason or ""
    )
    return Row((Cell(action.gloss, "dim" if reason else "plain"),), buttons=(button,))


PANEL = Panel("actions", _("Actions"), build, "A", _("actions"), ("ações",), for_players=True)
