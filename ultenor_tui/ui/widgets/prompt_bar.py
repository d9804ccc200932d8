"""The bottom of a screen: the notice, what a gesture asks, the text being typed, and the keys."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import Input

from ultenor_tui.core.text.words import joined
from ultenor_tui.ui.controller import Prompting, Typing
from ultenor_tui.ui.text.lines import clipped, tag_at, width_of
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.widgets.lines import Box, Lines
from ultenor_tui.ui.widgets.messages import CombatantClicked, KeyClicked


class TypingInput(Input):
    """Edits a gesture's `Typing`. It keeps the focus even while hidden, since a move repaints the screen."""

    BINDINGS = [
        Binding("alt+left", "cursor_left_word", show=False),
        Binding("alt+right", "cursor_right_word", show=False),
    ]

    virtual_size = Reactive(Size(0, 0), layout=False)  # Otherwise each letter would lay the screen out.

    def __init__(self) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self.cursor_blink = False  # It would write to the terminal for ever.
        self._shown: object = None
        self.is_editing = False
        """It has been handed a key, which its own bindings may take."""

    def show(self, typing: Typing) -> None:
        """A caret that the mouse has moved stays where it is, until the gesture changes the text."""
        if (typing, typing.text, typing.caret) != self._shown:
            self._shown = (typing, typing.text, typing.caret)
            self.value, self.cursor_position = typing.text, typing.caret

    def hand_back(self, typing: Typing) -> None:
        head, tail = self.value[: self.cursor_position], self.value[self.cursor_position :]
        self._shown = (typing, head + tail, len(head))
        typing.set(head, tail)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.is_editing

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return self.is_editing and super().check_consume_key(key, character)

    def on_hide(self, event: events.Hide) -> None:
        event.prevent_default()


class Hints(Lines):
    """Lines in which a key or a combatant can be clicked."""

    def on_click(self, event: events.Click) -> None:
        x, y = event.screen_offset - self.content_region.offset
        line = self.lines[y] if 0 <= y < len(self.lines) else []
        if key := tag_at(line, x, "key"):
            self.post_message(KeyClicked(key))
        elif who := tag_at(line, x, "who"):
            self.post_message(CombatantClicked(int(who)))


class PromptBar(Box):
    def __init__(self) -> None:
        super().__init__()
        self.input, self._label, self._above, self._below = TypingInput(), Lines(), Hints(), Hints()
        self._row = Box(self._label, self.input, id="typing")

    def compose(self) -> ComposeResult:
        yield from (self._above, self._row, self._below)

    def show(self, voice: Voice, prompting: Prompting, least: int, most: int) -> int:
        """Gives back its height. What does not fit is cut from the top."""
        above, typing, below = prompting
        if not typing:
            above, below = [*above, *below], ()
        below = below[-max(1, most - 1) :]
        height = max(least, min(most, prompting.height))
        room = height - bool(typing) - len(below)
        above = [[]] * (room - len(above)) + list(above[max(0, len(above) - room) :])
        self.styles.height, self._above.styles.height, self._below.styles.height = height, room, len(below)
        self._above.show(above)
        self._below.show(below)
        self._row.display = bool(typing)
        if typing:
            label = clipped(
                voice.line(joined(typing.label, "› ", by=" "), "title"), self.app.size.width * 2 // 3
            )
            self._label.styles.width = width_of(label)
            self._label.show([label])
            self.input.placeholder = voice(typing.placeholder)
            self.input.show(typing)
        return height
