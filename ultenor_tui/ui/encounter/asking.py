"""Puts a rule's question to the one at the keyboard."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ultenor_tui.core.rules.command import naming, quote
from ultenor_tui.core.rules.questions import RESULT, Choose, Roll
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Words, _, joined
from ultenor_tui.core.values.fields import find_field
from ultenor_tui.core.values.kinds import OneOf
from ultenor_tui.core.views.odds import describe_odds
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
        self._for_good = _standing_answers(screen, question)

    def press(self, key: str) -> None:
        if key == ":":
            self._encounter.edit("")
        elif key in self._for_good:
            self._encounter.run(self._for_good[key])
        else:
            super().press(key)

    def hints(self) -> list[Hint]:
        always: list[Hint] = [("/".join(self._for_good), _("always"))] if self._for_good else []
        seat, pending = self._encounter.seat, self.pending
        may_cancel = seat.narrates or (pending.seat is seat and not pending.has_thrown)
        return always + super().hints() if may_cancel else always

    def cancel(self) -> None:
        self._encounter.seat_view.give_up(self.pending)
        self.close()


class AskingDice(Mode["EncounterScreen"]):
    def __init__(self, screen: EncounterScreen, pending: Pending, roll: Roll) -> None:
        super().__init__(screen)
        self.pending, self.asked, self._roll, self._editor = pending, pending.question, roll, Editor()
        self._may_type = screen.seat.narrates or screen.seat.trusted

    def press(self, key: str) -> None:
        typed = self._editor.text.strip()
        if key == "escape" or (key == "backspace" and not typed):
            self.screen.seat_view.give_up(self.pending)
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
        typing = strung([prompt + self._editor.line(24), self._advice(width)])
        return [*wrapped(voice.line(about, "strong", self.screen.view.state), width, 2), typing]

    def paste(self, text: str) -> None:
        if self._may_type:
            self._editor.insert(" ".join(text.split()))

    def _advice(self, width: int) -> Line:
        roll, voice = self._roll, self.voice
        ways: list[Words] = []
        if self._may_type and roll.count > 1:
            ways += [_("total"), _("faces")] if roll.totals else [_("faces")]
        if self._may_type and roll.odds:
            is_a_blow = self.pending.call.verb.name == "attack" and roll.key in ("attack", "test")
            ways.append(_("hit/miss") if is_a_blow else _("pass/fail"))
        typed = voice.line(joined(*ways, by=", "), "dim")
        return strung([typed, *voice.hints([("enter", _("the app rolls"))], width)])


Asking = AskingChoice | AskingDice


def asking(screen: EncounterScreen, pending: Pending) -> Asking:
    question = screen.seat_view.question(pending)
    if isinstance(question, Roll):
        return AskingDice(screen, pending, question)
    return AskingChoice(screen, pending, question)


def _standing_answers(screen: EncounterScreen, question: Choose) -> dict[str, str]:
    """Where the sheet can hold the answer, a choice's capital writes it there, and it is not asked again."""
    state = screen.view.state
    who = state.combatants.get(question.who.id) if question.who else None
    field = find_field(screen.runner.game.sheet_fields(state), question.key)
    if not (screen.seat.narrates and who and field and isinstance(field.kind, OneOf)):
        return {}
    keyed = question.keys()
    return {
        key.upper(): f"set {naming(who)} {quote(field.id)}={quote(choice.id)}"
        for key, choice in keyed.items()
        if key.upper() not in keyed and field.kind.find(choice.id)
    }


def _result_meant(typed: str) -> str:
    """The start of a word such as “hit” is enough, where it can mean only one result."""
    meant = {
        str(member.value)
        for member in RESULT.members
        if any(fold(word).startswith(fold(typed)) for word in (member.value, *member.names))
    }
    return meant.pop() if len(meant) == 1 else typed
