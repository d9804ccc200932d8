"""The buttons that several panels share."""

from ultenor_tui.api.effects import OwedRoll
from ultenor_tui.api.panels import Button
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import _


def verdict_buttons(test: Command, closes: bool = False, fail_key: str = "f") -> list[Button]:
    return [
        Button("enter", _("roll"), test.line, closes=closes),
        Button("p", _("passed"), test.plus(result="pass").line, closes=closes),
        Button(fail_key, _("failed"), test.plus(result="fail").line, closes=closes),
    ]


def waive_button(owed: OwedRoll) -> Button:
    return Button("x", _("waive"), Command("due", owed.who, only=owed.id, skip=True).line)


def edit_button(test: Command) -> Button:
    return Button("e", _("edit"), test.line + " ", edits=True)
