"""Puts a rule's question to the one at the keyboard."""

from functools import partial

from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.questions import RESULT, Choose, Roll
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Words, _, joined
from ultenor_tui.core.values.fields import find_field
from ultenor_tui.core.values.kinds import OneOf
from ultenor_tui.core.views.odds import describe_odds
from ultenor_tui.runner.pending import Pending
from ultenor_tui.ui.controller import CANCEL_KEYS, Gesture, Prompting, Typing
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.text.lines import strung, wrapped
from ultenor_tui.ui.text.voice import Hint


class AskingChoice(Menu):
    def __init__(self, encounter: Encounter, pending: Pending, question: Choose) -> None:
        keyed = question.keys()
        items = [
            Item(key, each.label, partial(encounter.answer, pending, each.id)) for key, each in keyed.items()
        ]
        default = next(
            (index for index, each in enumerate(keyed.values()) if each.id == question.default), None
        )
        details = question.details
        if question.grave and default is not None:
            advice = _(
                "Enter will not confirm this: press {key}, or choose otherwise.", key=items[default].key
            )
            default, details = None, (*details, advice)
        super().__init__(encounter, question.prompt, items, default, details)
        self.pending, self.asked, self._encounter = pending, pending.question, encounter
        self._for_good = _standing_answers(encounter, question)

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


class AskingDice(Gesture[Encounter]):
    def __init__(self, encounter: Encounter, pending: Pending, roll: Roll) -> None:
        super().__init__(encounter)
        self.pending, self.asked, self._roll = pending, pending.question, roll
        self._dice = joined(roll.who, roll.dice, by=" ")
        if encounter.seat.narrates or encounter.seat.trusted:
            self.typing = Typing(self._dice, placeholder=joined(self._ways(), self._by_the_app(), by="  "))

    def edits(self, key: str) -> bool:
        return key != ":" and super().edits(key)

    def press(self, key: str) -> None:
        if key in CANCEL_KEYS:
            self.owner.seat_view.give_up(self.pending)
            self.close()
        elif key == "enter":
            typed = self.typing.text.strip() if self.typing else ""
            if self.typing:
                self.typing.set("")
            self.owner.answer(self.pending, self._roll.read(_result_meant(typed)) if typed else None)
        elif key == ":":
            self.owner.edit("")

    def prompting(self, width: int) -> Prompting:
        roll, voice = self._roll, self.voice
        about = joined(roll.prompt, describe_odds(roll.odds) if roll.odds else "", by=": ")
        lines = wrapped(voice.line(about, "strong", self.owner.view.state), width, 2)
        if self.typing:
            return Prompting(lines, self.typing)
        dice = voice.line(joined(self._dice, "›", by=" "), "title")
        return Prompting([*lines, strung([dice, voice.hint("enter", _("the app rolls"))])])

    def _ways(self) -> Words:
        roll = self._roll
        ways: list[Words] = []
        if roll.count > 1:
            ways += [_("total"), _("faces")] if roll.totals else [_("faces")]
        else:
            ways.append(_("its face"))
        if roll.odds:
            is_a_blow = self.pending.call.verb.name == "attack" and roll.key in ("attack", "test")
            ways.append(_("hit/miss") if is_a_blow else _("pass/fail"))
        return joined(*ways, by=", ")

    def _by_the_app(self) -> Words:
        words = _("the app rolls them all") if self.pending.call.verb.asks_once else _("the app rolls")
        return joined(_("Enter"), words, by=" ")


Asking = AskingChoice | AskingDice


def ask(encounter: Encounter, pending: Pending) -> None:
    question = encounter.seat_view.question(pending)
    if isinstance(question, Roll):
        encounter.enter(AskingDice(encounter, pending, question))
    else:
        encounter.enter(AskingChoice(encounter, pending, question))


def put_next_question(encounter: Encounter) -> None:
    """Drops the prompts that have been answered, and raises this seat's next unless they are typing."""
    seat_view, waiting = encounter.seat_view, encounter.runner.pending
    for prompt in open_prompts(encounter):
        is_open = prompt.pending in waiting and prompt.asked is prompt.pending.question
        if not (is_open and seat_view.may_answer(prompt.pending)):
            prompt.close()
    mine = next(filter(seat_view.is_mine, waiting), None)
    if mine and all(isinstance(each, PanelDialog) for each in encounter.gestures):
        ask(encounter, mine)
        if mine.seat is not encounter.seat:
            encounter.host.ring()


def open_prompts(encounter: Encounter) -> list[Asking]:
    return [each for each in encounter.gestures if isinstance(each, Asking)]


def _standing_answers(encounter: Encounter, question: Choose) -> dict[str, str]:
    """Where the sheet can hold the answer, a choice's capital writes it there, and it is not asked again."""
    state = encounter.view.state
    who = state.combatants.get(question.who.id) if question.who else None
    field = find_field(encounter.runner.game.sheet_fields(state), question.key)
    if not (encounter.seat.narrates and who and field and isinstance(field.kind, OneOf)):
        return {}
    keyed = question.keys()
    return {
        key.upper(): Command("set", who).setting(field.id, choice.id)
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
