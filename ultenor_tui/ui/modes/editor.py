"""One line of text being typed."""

import unicodedata

from ultenor_tui.commands.tokens import LONGEST_LINE
from ultenor_tui.core.text.spelling import printable
from ultenor_tui.ui.drawing.lines import Line, text_width


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str) -> None:
        self.text, self.cursor = text, len(text)

    def insert(self, text: str) -> None:
        # An accent may arrive as a mark of its own, after its letter.
        head = unicodedata.normalize("NFC", self.text[: self.cursor] + printable(text))[:LONGEST_LINE]
        self.text, self.cursor = head + self.text[self.cursor :], len(head)

    def press(self, key: str) -> bool:
        """Whether the key was one that edits."""
        head, tail = self.text[: self.cursor], self.text[self.cursor :]
        word_start = head.rstrip().rfind(" ") + 1
        match key:
            case "backspace":
                head = head[:-1]
            case "delete" | "ctrl+d":
                tail = tail[1:]
            case "ctrl+w":
                head = head[:word_start]
            case "ctrl+u":
                head = ""
            case "ctrl+k":
                tail = ""
            case "left":
                head, tail = head[:-1], head[-1:] + tail
            case "right":
                head, tail = head + tail[:1], tail[1:]
            case "home" | "ctrl+a":
                head, tail = "", self.text
            case "end" | "ctrl+e":
                head, tail = self.text, ""
            case _:
                if len(key) == 1:
                    self.insert(key)
                return len(key) == 1
        self.text, self.cursor = head + tail, len(head)
        return True

    def line(self, width: int) -> Line:
        """The text with its cursor, which is always in sight."""
        head, tail = self.text[: self.cursor][-width:], self.text[self.cursor :]
        while head and text_width(head) > width - 3:
            head = head[1:]
        return [(head, "strong"), (tail[:1] or " ", "cursor"), (tail[1:], "strong")]
