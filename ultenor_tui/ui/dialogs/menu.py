"""Asks for one of a few choices, each on its own key."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ultenor_tui.core.text.words import Words, _
from ultenor_tui.ui.controller import CANCEL_KEYS, Controller, Gesture, Prompting
from ultenor_tui.ui.text.lines import Line, flowed, inked, tagged, wrapped
from ultenor_tui.ui.text.voice import Hint

STEPS = {"right": 1, "down": 1, "tab": 1, "left": -1, "up": -1, "shift+tab": -1}


class Item(NamedTuple):
    key: str
    label: Words
    choose: Callable[[], object]


class Menu(Gesture[Controller]):
    def __init__(
        self,
        owner: Controller,
        question: Words,
        items: Sequence[Item],
        default: int | None = 0,
        details: Sequence[Words] = (),
    ) -> None:
        """Enter takes the item that is lit, which is `default` at first."""
        super().__init__(owner)
        self.question, self.items, self.lit, self.details = question, items, default, details

    def press(self, key: str) -> None:
        chosen = next((item for item in self.items if item.key == key), None)
        if key == "enter" and self.lit is not None:
            chosen = self.items[self.lit]
        if chosen:
            self.close()
            chosen.choose()
        elif key in STEPS:
            self.lit = 0 if self.lit is None else (self.lit + STEPS[key]) % len(self.items)
        elif key in CANCEL_KEYS:
            self.cancel()

    def keeps(self, key: str) -> bool:
        return any(item.key == key for item in self.items)

    def cancel(self) -> None:
        self.close()

    def hints(self) -> list[Hint]:
        """The keys other than the items'."""
        return [("escape", _("cancel"))]

    def prompting(self, width: int) -> Prompting:
        voice = self.voice
        lines = [each for detail in self.details for each in wrapped(voice.line(detail), width, 2)]
        lines += wrapped(voice.line(self.question, "title"), width, 2)
        items = [tagged(self._item(index, item), "key", item.key) for index, item in enumerate(self.items)]
        return Prompting(lines + flowed([*items, *voice.hints(self.hints(), width)], width))

    def _item(self, index: int, item: Item) -> Line:
        key, label = self.voice.key(item.key), self.voice(item.label)
        if index != self.lit:
            return [(key, "key"), (" " + label, "")]
        return inked([(f"{self.voice.key('enter')}/{key} {label}", "")], "lit")
