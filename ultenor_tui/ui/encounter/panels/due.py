"""All the tests that are owed, to be settled in whatever order the players call them."""

from string import digits

from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.state.state import OwedRoll
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.views.descriptions import owed_words, who_owes
from ultenor_tui.core.views.panels import Button, Inputs, Page, Panel, Row, Section
from ultenor_tui.core.views.view import View

_MOST_LISTED = 100


def build(view: View, inputs: Inputs) -> Page:
    rows = [_row(view, owed) for owed in view.owed_rolls[:_MOST_LISTED]]
    if view.audience == "narrator":
        sides = {owed.who.side for owed in view.owed_rolls if owed.ripe}
        rows += [_side(side, label) for side, label in _SIDES.items() if side in sides]
    return Page((Section("", tuple(rows) or (Row((Cell(_("Nothing is owed."), "dim"),)),)),))


def _row(view: View, owed: OwedRoll) -> Row:
    test, needs, when, causes = owed_words(view, owed)
    due = Command("due", owed.who, only=owed.id)
    buttons = [Button("enter", _("roll"), due.line)]
    if view.audience == "narrator":
        buttons += [
            Button(digit, _("total"), due.setting("total", digit), edits=True) for digit in digits[1:]
        ]
        buttons += _verdicts(due)
    cells = (
        Cell(who_owes(view, owed), owed.who.side),
        test,
        Cell(needs, "warning"),
        Cell(when, "strong" if owed.ripe else "dim"),
    )
    return Row((*cells, Cell(causes, "dim")), buttons=tuple(buttons))


def _side(side: str, label: Words) -> Row:
    due = Command("due", side, now=True)
    return Row((Cell(label, "strong"),), buttons=(Button("enter", _("roll"), due.line), *_verdicts(due)))


def _verdicts(due: Command) -> list[Button]:
    return [
        Button("p", _("passed"), due.plus(result="pass").line),
        Button("f", _("failed"), due.plus(result="fail").line),
        Button("x", _("waive"), due.plus(skip=True).line),
    ]


_SIDES = {
    "heroes": _("All that the heroes owe now"),
    "foes": _("All that the foes owe now"),
    "neutral": _("All that the neutral owe now"),
}
DUE_PANEL = Panel("due", _("Tests that are owed"), build, "w", _("owed"), for_players=True)
