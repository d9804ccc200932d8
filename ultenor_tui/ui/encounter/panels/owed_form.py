"""All the tests that are due, as a form that is settled in one step.

Its inputs hold what has been typed for each test, by its id.
"""

from string import digits

from ultenor_tui.commands.verbs.owed_tests import LATER, SKIP
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.state.state import OwedRoll
from ultenor_tui.core.text.words import Cell, Text, _
from ultenor_tui.core.views.descriptions import owed_words, who_owes
from ultenor_tui.core.views.panels import Button, Inputs, Row, Section
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.encounter.encounter import Encounter

_LONGEST_TOTAL = 3
_MARKS: dict[str, tuple[str, Text]] = {
    "pass": ("p", _("passed")),
    "fail": ("f", _("failed")),
    SKIP: ("x", _("waive")),
    LATER: ("l", _("later")),
}


def owed_form(encounter: Encounter, inputs: Inputs) -> Section:
    by_person = sorted(encounter.view.owed_rolls, key=lambda owed: owed.who.id)
    told = [(owed, _told(encounter, owed, inputs)) for owed in by_person if owed.ripe]
    reports = ",".join(f"{owed.id}:{text}" for owed, text in told if text)
    settle = Button("enter", _("roll the rest"), Command("settle", reports).line)
    rows = tuple(_row(encounter.view, owed, text, settle) for owed, text in told)
    return Section("", rows, (_("Who"), _("Test"), _("Needs"), _("Total"), _("Causes")))


def _told(encounter: Encounter, owed: OwedRoll, inputs: Inputs) -> str:
    """A connected player rolls their own, unless the narrator says otherwise."""
    return inputs.get(str(owed.id), LATER if encounter.runner.player_of(owed.who) else "")


def _row(view: View, owed: OwedRoll, told: str, settle: Button) -> Row:
    test, needs, _when, causes = owed_words(view, owed)
    total = told if told.isdecimal() else ""
    edits = [(digit, _("total"), (total + digit)[:_LONGEST_TOTAL]) for digit in digits]
    edits += [(key, label, mark) for mark, (key, label) in _MARKS.items()]
    edits += [("backspace", _("rub out"), total[:-1])]
    shown = Cell(_MARKS[told][1] if told in _MARKS else told, "strong") if told else Cell("__", "dim")
    return Row(
        (Cell(who_owes(view, owed), owed.who.side), test, Cell(needs, "warning"), shown, Cell(causes, "dim")),
        buttons=(
            *(Button(key, label, "", sets=((str(owed.id), text),)) for key, label, text in edits),
            settle,
        ),
    )
