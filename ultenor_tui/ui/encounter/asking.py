"""Puts a rule's question to the one at the keyboard."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ultenor_tui.core.questions import RESULT, Choose, Roll
from ultenor_tui.core.spelling import fold
from ultenor_tui.core.text import _, joined
from ultenor_tui.core.working import describe_odds
from ultenor_tui.runner.pending import Pending
from ultenor_tui.ui.drawing.lines import Line, strung, wrapped
from ultenor_tui.ui.drawing.voice import Hint
from ultenor_tui.ui.modes.editor import Editor
from ultenor_tui.ui.modes.menu import Item, Menu
from ultenor_tui.ui.screen import Mode

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen


class AskingChoice(Menu):
    def __init__(self, screen: EncounterScreen, pending: Pending, question: Choose) -> None:
        keyed = question.keys()
        items = [
            Item(key, each.label, partial(screen.answer, pending, each.id)) for key, each in keyed.items()
        ]
        default = next(
            (index for index, each in enumerate(keyed.values()) if each.id == question.default), None
        )
        super().__init__(screen, question.prompt, items, default, question.details)
        self.pending, self.asked, self._encounter = pending, pending.question, screen

    def press(self, key: str) -> None:
        if key == ":":
            self._encounter.edit("")
        else:
            super().press(key)

    def cancel(self) -> None:
        self._encounter.sitting.give_up(self.pending)
        self.close()


class AskingDice(Mode["EncounterScreen"]):
    def __init__(self, screen: EncounterScreen, pending: Pending, roll: Roll) -> None:
        super().__init__(screen)
        self.pending, self.asked, self._roll, self._editor = pending, pending.question, roll, Editor()
        self._may_type = screen.seat.narrates or screen.seat.trusted

    def press(self, key: str) -> None:
        typed = self._editor.text.strip()
        if key == "escape" or (key == "backspace" and not typed):
            self.screen.sitting.give_up(self.pending)
            self.close()
        elif key == "enter":
            self._editor.set("")
            self.screen.answer(self.pending, self._roll.read(_result_meant(typed)) if typed else None)
        elif key == ":":
            self.screen.edit("")
        elif self._may_type:
            self._editor.press(key)

    def footer(self, width: int) -> list[Line]:
        roll, voice = self._roll, self.voice
        about = joined(roll.prompt, describe_odds(roll.odds) if roll.odds else "", by=": ")
        prompt: Line = [(voice(joined(roll.who, f"{roll.count}d{roll.sides}", by=" ")) + " › ", "title")]
        hints: list[Hint] = []
        if self._may_type:
            hints.append(("7", _("total")) if roll.totals and roll.count > 1 else ("", ""))
            hints.append((" ".join("3412"[: roll.count]), _("faces")) if roll.count > 1 else ("", ""))
            hints.append((voice(_("hit/miss")), "") if roll.odds else ("", ""))
        hints = [*(hint for hint in hints if hint[0]), ("enter", _("the app rolls"))]
        typing = strung([prompt + self._editor.line(24), voice.hints(hints, width)[0]], ("   ", ""))
        return [*wrapped(voice.line(about, "strong", self.screen.view.state), width, 2), typing]


Asking = AskingChoice | AskingDice


def asking(screen: EncounterScreen, pending: Pending) -> Asking:
    question = screen.sitting.question(pending)
    if isinstance(question, Roll):
        return AskingDice(screen, pending, question)
    return AskingChoice(screen, pending, question)


def _result_meant(typed: str) -> str:
    """The start of a word such as “hit” is enough, where it can mean only one result."""
    meant = {
        str(member.value)
        for member in RESULT.members
        if any(fold(word).startswith(fold(typed)) for word in (member.value, *member.names))
    }
    return meant.pop() if len(meant) == 1 else typed
