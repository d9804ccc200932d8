"""All the tests that are owed, to be settled in whatever order the players call them."""

from string import digits

from ultenor_tui.core.debts import Debt
from ultenor_tui.core.describing import debt_words
from ultenor_tui.core.panels import Button, Cell, Inputs, Page, Panel, Row, Section, naming
from ultenor_tui.core.text import Words, _
from ultenor_tui.core.view import View

_MOST_LISTED = 100


def build(view: View, inputs: Inputs) -> Page:
    rows = [_row(view, debt) for debt in view.debts[:_MOST_LISTED]]
    if view.audience == "narrator":
        sides = {debt.who.side for debt in view.debts if debt.ripe}
        rows += [_side(side, label) for side, label in _SIDES.items() if side in sides]
    return Page((Section("", tuple(rows) or (Row((Cell(_("Nothing is owed."), "dim"),)),)),))


def _row(view: View, debt: Debt) -> Row:
    test, needs, when, causes = debt_words(view, debt)
    line = f"due {naming(debt.who)} only={debt.id}"
    buttons = [Button("enter", _("roll"), line)]
    if view.audience == "narrator":
        buttons += [Button(digit, _("total"), f"{line} total={digit}", edits=True) for digit in digits[1:]]
        buttons += _verdicts(line)
    cells = (
        Cell(debt.who.name, debt.who.side),
        test,
        Cell(needs, "warning"),
        Cell(when, "strong" if debt.ripe else "dim"),
    )
    return Row((*cells, Cell(causes, "dim")), buttons=tuple(buttons))


def _side(side: str, label: Words) -> Row:
    line = f"due {side} now"
    return Row((Cell(label, "strong"),), buttons=(Button("enter", _("roll"), line), *_verdicts(line)))


def _verdicts(line: str) -> list[Button]:
    return [
        Button("p", _("passed"), f"{line} result=pass"),
        Button("f", _("failed"), f"{line} result=fail"),
        Button("x", _("waive"), f"{line} skip"),
    ]


_SIDES = {
    "heroes": _("All that the heroes owe now"),
    "foes": _("All that the foes owe now"),
    "neutral": _("All that the neutral owe now"),
}
DUE_PANEL = Panel(
    "due", _("Tests that are owed"), build, "w", _("owed"), ("pendentes", "dus"), for_players=True
)
