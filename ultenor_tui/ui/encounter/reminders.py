"""Reminders on screen: those that are due, above the keys, and the list of those that wait."""

from ultenor_tui.commands.verbs.reminders import NONE_WAITING
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.timing.reminders import DUE, reminders
from ultenor_tui.core.state.events import Said, TurnBegan
from ultenor_tui.core.text.words import Cell, Text, _, joined
from ultenor_tui.core.views.panels import Button, Inputs, Page, Panel, Row, Section
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.text.lines import Line, flowed, wrapped

_LONGEST_TURN_IN_STEPS = 50
_MOST_LINES = 4


def due_reminders(encounter: Encounter) -> tuple[int, list[Text]]:
    """The step that began this turn, and what it brought up. They stay for the turn, or until Escape."""
    view = encounter.view
    if view.audience == "narrator" and view.state.fighting:
        for number in range(view.length, max(0, view.length - _LONGEST_TURN_IN_STEPS), -1):
            events = view.events(number)
            if any(isinstance(event, TurnBegan) for event in events):
                due = [each.text for each in events if isinstance(each, Said) and each.text.key == DUE.key]
                return number, [] if (number, due) == encounter.noted else due
    return 0, []


def reminder_lines(encounter: Encounter, due: list[Text], width: int) -> list[Line]:
    """The log has them in full, should there be too many for the banner."""
    if not due:
        return []
    voice = encounter.voice
    lines = (
        line for text in due for line in wrapped(voice.line(joined(" ", text, " ", by=""), "lit"), width)
    )
    *above, last = list(lines)[:_MOST_LINES]
    return [*above, *flowed([last, *voice.hints([("escape", _("noted"))], width)], width)]


def dismiss_reminders(encounter: Encounter) -> bool:
    """Says whether any was on screen."""
    number, due = due_reminders(encounter)
    if due:
        encounter.noted = number, due
    return bool(due)


def _list(view: View, inputs: Inputs) -> Page:
    rows = [
        Row(
            (Cell(str(number), "dim"), Cell(each.moment(view.state), "strong"), each.text),
            buttons=(Button("x", _("drop"), Command("unremind", number).line),),
        )
        for number, each in enumerate(reminders(view.state), 1)
    ]
    add = Button("enter", _("add"), Command("remind").unfinished, edits=True)
    footnote = () if rows else (Cell(NONE_WAITING, "dim"),)
    return Page(
        (Section("", (Row((Cell("+", "dim"), _("a new reminder")), buttons=(add,)), *rows)),), (), footnote
    )


REMINDERS_PANEL = Panel("reminders", _("Reminders"), _list, "@", _("reminders"))
