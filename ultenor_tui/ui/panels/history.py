"""The log as a list of steps, from which one can be taken back or given another target."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ultenor_tui.commands.names import Who
from ultenor_tui.commands.params import positional
from ultenor_tui.commands.verbs.retracting import can_be_amended
from ultenor_tui.core.rules.command import naming
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Cell, Words, _, joined
from ultenor_tui.core.views.log import Entry
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section
from ultenor_tui.ui.encounter.action import Action, Args
from ultenor_tui.ui.encounter.picker import Picker
from ultenor_tui.ui.modes.panel import PanelMode
from ultenor_tui.ui.panes.gist import folded, gist, tally

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen

_MOST_STEPS = 300
_MOST_LINES = 4


def show_history(screen: EncounterScreen, args: Args) -> None:
    def build(inputs: Inputs) -> Page:
        view = screen.view
        numbers = range(max(1, view.length - _MOST_STEPS + 1), view.length + 1)
        rows = [_row(screen, number, entries) for number in numbers if (entries := view.log(number))]
        return Page((Section("", tuple(rows) or (Row((Cell(_("Nothing has happened yet."), "dim"),)),)),))

    def push(button: Button) -> None:
        if button.edits:
            _pick_target(screen, button.line)
        else:
            screen.run(button.line)

    panel = PanelMode(screen, _("Log"), build, push, closing_key=screen.keymap.key_of("log"))
    panel.is_tall = True
    panel.to_last_row()
    screen.enter(panel)


def _pick_target(screen: EncounterScreen, start: str) -> None:
    def chosen(whom: list[Combatant]) -> None:
        screen.run(f"{start} {naming(*whom)}")

    screen.enter(Picker(screen, _("another target"), chosen, many=True))


def _row(screen: EncounterScreen, number: int, entries: list[Entry]) -> Row:
    view, words = screen.view, _told(screen, folded(screen.voice, entries))
    if number in view.retracted:
        words = joined(_("(taken back)"), words, by=" ")
    if view.audience != "narrator":
        return Row((words,))
    step = screen.runner.save.timeline.steps[number - 1]
    if number in view.retracted or not can_be_amended(step):
        return Row((Cell(str(number), "dim"), Cell(words, "dim")))
    buttons = [Button("r", _("take back"), f"retract {number}", closes=True)]
    if _has_a_target(screen, step.line):
        buttons.append(Button("t", _("another target"), f"retarget {number}", edits=True, closes=True))
    return Row((Cell(str(number), "dim"), words), buttons=tuple(buttons))


def _told(screen: EncounterScreen, entries: list[Entry]) -> Words:
    """A long step is told by how it began and what came of it."""
    if len(entries) <= _MOST_LINES:
        return joined(*(entry.words for entry in entries), by=" │ ")
    first, *rest = entries
    news = [entry.words for entry in gist(screen.voice, rest, _MOST_LINES - 1)]
    return joined(first.words, "…", tally(entries), *news, by=" │ ")


def _has_a_target(screen: EncounterScreen, line: str) -> bool:
    verb = screen.runner.vocabulary.find(line.partition(" ")[0])
    return verb is not None and any(isinstance(param.kind, Who) for param in positional(verb))


ACTION = Action(
    Verb(
        "log",
        _("Go through the log, to take a step back or give it another target"),
        key="l",
        label=_("log"),
        for_players=True,
    ),
    show_history,
)
