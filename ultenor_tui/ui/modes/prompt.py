"""Asks for one line of text."""

from collections.abc import Callable

from ultenor_tui.core.text.words import Words, _
from ultenor_tui.ui.drawing.lines import Line, text_width
from ultenor_tui.ui.modes.editor import Editor
from ultenor_tui.ui.screen import Mode, Screen


class Prompt(Mode[Screen]):
    def __init__(self, screen: Screen, label: Words, accept: Callable[[str], object], text: str = "") -> None:
        """If `accept` refuses the text, the prompt stays open with it."""
        super().__init__(screen)
        self.label, self.accept, self.editor = label, accept, Editor(text)

    def press(self, key: str) -> None:
        if key == "escape" or (key == "backspace" and not self.editor.text):
            self.close()
        elif key == "enter":
            self.accept(self.editor.text.strip())
            self.close()
        else:
            self.editor.press(key)

    def paste(self, text: str) -> None:
        self.editor.insert(" ".join(text.split()))

    def footer(self, width: int) -> list[Line]:
        label = self.voice(self.label) + " › "
        hints = self.voice.hints([("enter", _("accept")), ("escape", _("cancel"))], width)
        return [[(label, "title"), *self.editor.line(width - text_width(label))], *hints]
