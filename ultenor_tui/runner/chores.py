"""Verbs that act on the save or on other files, instead of deciding a step."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ultenor_tui.core.text import Text, _
from ultenor_tui.core.verbs import Call, Verb

if TYPE_CHECKING:
    from ultenor_tui.runner.runner import Runner
    from ultenor_tui.runner.seats import Seat


class Chore(NamedTuple):
    verb: Verb
    run: Callable[[Runner, Call, Seat], Text | Call]
    """Gives back what to tell the one who asked, or a command to decide like any other."""


def _undo(runner: Runner, call: Call, seat: Seat) -> Text:
    return _("Undone: {line}", line=runner.save.undo().line)


def _redo(runner: Runner, call: Call, seat: Seat) -> Text:
    return _("Redone: {line}", line=runner.save.redo().line)


UNDOING = (
    Chore(
        Verb("undo", _("Take back the last step"), None, (), ("desfazer", "annuler"), "u", _("undo")), _undo
    ),
    Chore(Verb("redo", _("Bring back what was undone"), None, (), ("refazer", "rétablir"), "U"), _redo),
)
