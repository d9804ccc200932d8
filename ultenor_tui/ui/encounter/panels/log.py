"""The log as a list of steps, from which one can be taken back or given another target."""

from ultenor_tui.commands.names import Who
from ultenor_tui.commands.params import positional
from ultenor_tui.commands.verbs.retracting import can_be_amended
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Cell, Words, _, joined
from ultenor_tui.core.views.log import Entry
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.encounter.encounter import Action, Encounter
from ultenor_tui.ui.encounter.picker import Picker
from ultenor_tui.ui.text.gist import folded, gist, tally

_MOST_STEPS = 300
_MOST_LINES = 4


def show_log(encounter: Encounter, step: int | None = None) -> None:
    """It opens on that step, or else on the latest."""
    last = min(encounter.view.length, (step or encounter.view.length) + _MOST_STEPS // 2)
    first = max(1, last - _MOST_STEPS + 1)

    def build(inputs: Inputs) -> Page:
        view = encounter.view
        numbers = range(first, min(view.length + 1, first + 2 * _MOST_STEPS))
        rows = [_row(encounter, number, entries) for number in numbers if (entries := view.log(number))]
        return Page((Section("", tuple(rows) or (Row((Cell(_("Nothing has happened yet."), "dim"),)),)),))

    def push(button: Button) -> None:
        if button.edits:
            _pick_target(encounter, button.line)
        else:
            encounter.run(button.line)

    panel = PanelDialog(encounter, _("Log"), build, push, closing_key=encounter.keymap.key_of("log"))
    panel.is_tall = True
    panel.cursor.move(
        sum(bool(encounter.view.log(number)) for number in range(first, (step or last) + 1)) - 1
    )
    encounter.enter(panel)


def _pick_target(encounter: Encounter, start: str) -> None:
    def chosen(whom: list[Combatant]) -> None:
        encounter.run(Command(start, whom).line)

    encounter.enter(Picker(encounter, _("another target"), chosen, many=True))


def _row(encounter: Encounter, number: int, entries: list[Entry]) -> Row:
    view, words = encounter.view, _told(encounter, folded(encounter.voice, entries))
    if number in view.retracted:
        words = joined(_("(taken back)"), words, by=" ")
    if view.audience != "narrator":
        return Row((words,))
    step = encounter.runner.save.timeline.steps[number - 1]
    if number in view.retracted or not can_be_amended(step):
        return Row((Cell(str(number), "dim"), Cell(words, "dim")))
    buttons = [Button("r", _("take back"), Command("retract", number).line, closes=True)]
    if _has_a_target(encounter, step.line):
        buttons.append(
            Button("t", _("another target"), Command("retarget", number).line, edits=True, closes=True)
        )
    return Row((Cell(str(number), "dim"), words), buttons=tuple(buttons))


def _told(encounter: Encounter, entries: list[Entry]) -> Words:
    """A long step is told by how it began and what came of it."""
    if len(entries) <= _MOST_LINES:
        return joined(*(entry.words for entry in entries), by=" │ ")
    first, *rest = entries
    news = [entry.words for entry in gist(encounter.voice, rest, _MOST_LINES - 1)]
    return joined(first.words, "…", tally(entries), *news, by=" │ ")


def _has_a_target(encounter: Encounter, line: str) -> bool:
    verb = encounter.runner.vocabulary.find(line.partition(" ")[0])
    return verb is not None and any(isinstance(param.kind, Who) for param in positional(verb))


ACTION = Action(
    Verb(
        "log",
        _("Go through the log, to take a step back or give it another target"),
        key="l",
        label=_("log"),
        for_players=True,
    ),
    lambda encounter, args: show_log(encounter),
)
