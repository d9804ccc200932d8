"""The log as a list, in which a line shows its working, and a step is taken back or given another target."""

from ultenor_tui.commands.names import Who
from ultenor_tui.commands.params import positional
from ultenor_tui.commands.verbs.retracting import can_be_amended
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Cell, _, joined
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section, switched
from ultenor_tui.core.views.sentences.sentence import SIGNS, Sentence
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.encounter.encounter import Action, Encounter
from ultenor_tui.ui.encounter.picker import Picker
from ultenor_tui.ui.text.gist import folded

_MOST_STEPS = 300
_WORKING_IN_SIGHT = 6


class _LogPanel(PanelDialog):
    def __init__(self, encounter: Encounter, step: int | None) -> None:
        last = min(encounter.view.length, (step or encounter.view.length) + _MOST_STEPS // 2)
        self._encounter, self._first, self._opened = encounter, max(1, last - _MOST_STEPS + 1), step
        self._stops: dict[str, int] = {}
        """For each step and each sentence, the row at which the cursor has it in sight with its working."""
        super().__init__(
            encounter, _("Log"), self._rows, self._use, closing_key=encounter.keymap.key_of("log")
        )
        self.is_tall = True
        self._go_to(str(step) if step else max(self._stops, key=self._stops.__getitem__, default=""))

    def _go_to(self, name: str) -> None:
        if self.page and name in self._stops:
            self.cursor.to_row(self.cursor.blocks[0], self._stops[name])

    def _use(self, button: Button) -> None:
        if button.key == "enter":
            name, wanted = button.line.split()
            self.inputs[name] = wanted
            self._go_to(name)
        elif button.edits:
            _pick_target(self._encounter, button.line)
        else:
            self._encounter.run(button.line)

    def _rows(self, inputs: Inputs) -> Page:
        encounter, view = self._encounter, self._encounter.view
        rows, self._stops = list[Row](), {}
        for number in range(self._first, min(view.length + 1, self._first + 2 * _MOST_STEPS)):
            amends = _amending(encounter, number)
            for place, sentence in enumerate(folded(self.voice, view, view.log(number))):
                name = f"{number}.{place}"
                is_open = switched(inputs, name, number == self._opened or encounter.viewer.settings.working)
                flip = Button("enter", _("working"), f"{name} {'off' if is_open else 'on'}")
                buttons = (flip, *amends) if sentence.working else amends
                working = sentence.working if is_open else ()
                self._stops[name] = self._stops[str(number)] = len(rows) + min(
                    len(working), _WORKING_IN_SIGHT
                )
                margin = str(number) if view.audience == "narrator" and not place else ""
                rows.append(Row((Cell(margin, "dim"), *_cells(view, number, sentence)), buttons=buttons))
                rows += [Row(("", "", Cell(entry.words, "dim"), ""), buttons=buttons) for entry in working]
        return Page((Section("", tuple(rows) or (Row((Cell(_("Nothing has happened yet."), "dim"),)),)),))


def show_log(encounter: Encounter, step: int | None = None) -> None:
    """It opens on that step with its working, or else on the latest."""
    encounter.enter(_LogPanel(encounter, step))


def _cells(view: View, number: int, sentence: Sentence) -> tuple[Cell, Cell, Cell]:
    if number in view.retracted:
        return Cell(""), Cell(joined(_("(taken back)"), sentence.words, by=" "), "dim"), Cell("")
    ink = sentence.ink(view.state)
    return (
        Cell(SIGNS[sentence.favour(view.state)], ink),
        Cell(sentence.words, ink),
        Cell(sentence.dice, "dim"),
    )


def _amending(encounter: Encounter, number: int) -> tuple[Button, ...]:
    view = encounter.view
    if view.audience != "narrator" or number in view.retracted:
        return ()
    step = encounter.runner.save.timeline.steps[number - 1]
    if not can_be_amended(step):
        return ()
    retract = Button("r", _("take back"), Command("retract", number).line, closes=True)
    retarget = Button("t", _("another target"), Command("retarget", number).line, edits=True, closes=True)
    return (retract, retarget) if _has_a_target(encounter, step.line) else (retract,)


def _pick_target(encounter: Encounter, start: str) -> None:
    def chosen(whom: list[Combatant]) -> None:
        encounter.run(Command(start, whom).line)

    encounter.enter(Picker(encounter, _("another target"), chosen, many=True))


def _has_a_target(encounter: Encounter, line: str) -> bool:
    verb = encounter.runner.vocabulary.find(line.partition(" ")[0])
    return verb is not None and any(isinstance(param.kind, Who) for param in positional(verb))


ACTIONS = (
    Action(
        Verb(
            "log",
            _("Go through the log, to take a step back or give it another target"),
            key="l",
            label=_("log"),
            for_players=True,
        ),
        lambda encounter, args: show_log(encounter),
    ),
    Action(
        Verb(
            "why",
            _("Show the working of the log's lines, until the next step"),
            key="=",
            label=_("working"),
            for_players=True,
        ),
        lambda encounter, args: encounter.board.flip_working(encounter.view),
    ),
)
