"""The log as a list of steps, from which one can be taken back or given another target."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ultenor_tui.commands.verbs.amending import can_be_amended
from ultenor_tui.core.panels import Button, Cell, Inputs, Page, Row, Section
from ultenor_tui.core.text import _, joined
from ultenor_tui.core.verbs import Verb
from ultenor_tui.ui.encounter.action import Action, Args

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen

_MOST_STEPS = 300


def show_history(screen: EncounterScreen, args: Args) -> None:
    def build(inputs: Inputs) -> Page:
        numbers = range(max(1, screen.view.length - _MOST_STEPS + 1), screen.view.length + 1)
        rows = [_row(screen, number) for number in numbers if screen.view.log(number)]
        return Page((Section("", tuple(rows) or (Row((Cell(_("Nothing has happened yet."), "dim"),)),)),))

    screen.show_page(_("Log"), build, closing_key=screen.keymap.key_of("log")).to_last_row()


def _row(screen: EncounterScreen, number: int) -> Row:
    view = screen.view
    entries = view.log(number)
    words = joined(*(entry.words for entry in entries[:12]), "…" * (len(entries) > 12), by=" │ ")
    if number in view.retracted:
        words = joined(_("(taken back)"), words, by=" ")
    if view.audience != "narrator":
        return Row((words,))
    if number in view.retracted or not can_be_amended(screen.runner.save.timeline.steps[number - 1]):
        return Row((Cell(str(number), "dim"), Cell(words, "dim")))
    buttons = (
        Button("r", _("take back"), f"retract {number}", closes=True),
        Button("t", _("another target"), f"retarget {number} ", edits=True, closes=True),
    )
    return Row((Cell(str(number), "dim"), words), buttons=buttons)


ACTION = Action(
    Verb(
        "log",
        _("Go through the log, to take a step back or give it another target"),
        names=("registro", "journal"),
        key="l",
        label=_("log"),
        for_players=True,
    ),
    show_history,
)
