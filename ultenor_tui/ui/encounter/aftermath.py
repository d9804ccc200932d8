"""All that is owed after a fight, as one form, which is settled in one step."""

from string import digits

from ultenor_tui.commands.verbs.owed_tests import LATER, SKIP
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.state.state import OwedRoll
from ultenor_tui.core.text.words import Cell, Text, _
from ultenor_tui.core.views.descriptions import owed_words, who_owes
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.dialogs.panel_layout import Block
from ultenor_tui.ui.encounter.encounter import Encounter

_LONGEST_TOTAL = 3
_MARKS: dict[str, tuple[str, Text]] = {
    "pass": ("p", _("passed")),
    "fail": ("f", _("failed")),
    SKIP: ("x", _("waive")),
    LATER: ("l", _("later")),
}
_SAME_AS = {" ": "down", "tab": "down", "shift+tab": "up"}


class Aftermath(PanelDialog):
    """Its inputs hold what has been typed for each owed test, by its id."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        super().__init__(encounter, _("Tests that are owed"), self._form, self._settle)

    def press(self, key: str) -> None:
        super().press(_SAME_AS.get(key, key))

    def click(self, block: Block, row: int) -> None:
        """A second click must not settle them all."""
        if block in self.cursor.blocks:
            self.cursor.to_row(block, row)

    def _form(self, inputs: Inputs) -> Page:
        by_person = sorted(self._encounter.view.owed_rolls, key=lambda owed: owed.who.id)
        told = [(owed, self._told(owed, inputs)) for owed in by_person if owed.ripe]
        if not told:
            return Page((Section("", (Row((Cell(_("Nothing is owed."), "dim"),)),)),))
        reports = ",".join(f"{owed.id}:{text}" for owed, text in told if text)
        heading = (_("Who"), _("Test"), _("Needs"), _("Total"), _("Causes"))
        return Page(
            (Section("", tuple(self._row(*each) for each in told), heading),),
            (Button("enter", _("roll the rest"), Command("settle", reports).line),),
            (Cell(_("Type the totals that are called out, in any order. The app rolls the rest."), "dim"),),
        )

    def _told(self, owed: OwedRoll, inputs: Inputs) -> str:
        """A connected player rolls their own, unless the narrator says otherwise."""
        return inputs.get(str(owed.id), LATER if self._encounter.runner.player_of(owed.who) else "")

    def _row(self, owed: OwedRoll, told: str) -> Row:
        test, needs, _when, causes = owed_words(self._encounter.view, owed)
        who = Cell(who_owes(self._encounter.view, owed), owed.who.side)
        total = told if told.isdecimal() else ""
        edits = [(digit, _("total"), (total + digit)[:_LONGEST_TOTAL]) for digit in digits]
        edits += [(key, label, mark) for mark, (key, label) in _MARKS.items()]
        edits += [("backspace", _("rub out"), total[:-1])]
        shown = Cell(_MARKS[told][1] if told in _MARKS else told, "strong") if told else Cell("__", "dim")
        return Row(
            (who, test, Cell(needs, "warning"), shown, Cell(causes, "dim")),
            buttons=tuple(Button(key, label, "", sets=((str(owed.id), text),)) for key, label, text in edits),
        )

    def _settle(self, button: Button) -> None:
        # A refused total leaves the form open, with all that was typed.
        self._encounter.run(button.line)
        self.close()
