"""Asks for one line of text."""

from collections.abc import Callable

from ultenor_tui.core.text.words import Words, _
from ultenor_tui.ui.controller import CANCEL_KEYS, Controller, Gesture, Prompting, Typing


class Prompt(Gesture[Controller]):
    typing: Typing

    def __init__(
        self, owner: Controller, label: Words, accept: Callable[[str], object], text: str = ""
    ) -> None:
        """If `accept` refuses the text, the prompt stays open with it."""
        super().__init__(owner)
        self.accept, self.typing = accept, Typing(label, text)

    def press(self, key: str) -> None:
        if key in CANCEL_KEYS:
            self.close()
        elif key == "enter":
            self.accept(self.typing.text.strip())
            self.close()

    def prompting(self, width: int) -> Prompting:
        hints = self.voice.hints([("enter", _("accept")), ("escape", _("cancel"))], width)
        return Prompting((), self.typing, hints)
