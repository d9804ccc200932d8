"""Ctrl+P: Textual's command palette, over the actions of the screen beneath."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.command import (
    CommandInput,
    CommandList,
    CommandPalette,
    DiscoveryHit,
    Hit,
    Hits,
    Provider,
    SearchIcon,
)
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import LoadingIndicator

from ultenor_tui.core.text.spelling import fold, printable
from ultenor_tui.core.text.words import _, joined
from ultenor_tui.ui.controller import PaletteEntry
from ultenor_tui.ui.screens.base import TakesKeys, keyed
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.widgets.inked_list import HighlightingList

_STEPS = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1, "pagedown": 8, "pageup": -8}
_KEY_WIDTH = 7


class Actions(Provider):
    """It has the palette do the matching, so that Enter typed ahead of the list means the same."""

    async def discover(self) -> Hits:
        for prompt, choose in self._palette.entries(""):
            yield DiscoveryHit(prompt, choose, text="")

    async def search(self, query: str) -> Hits:
        for place, (prompt, choose) in enumerate(self._palette.entries(query)):
            yield Hit(1 / (1 + place), prompt, choose, text=query)

    @property
    def _palette(self) -> "ActionPalette":
        return next(each for each in self.app.screen_stack if isinstance(each, ActionPalette))


class Entries(CommandList, HighlightingList):
    """The palette's list, with a cursor that shows in every theme."""


class ActionPalette(CommandPalette, TakesKeys):
    AUTO_FOCUS = "CommandInput"
    # A modal screen hides the app's own bindings.
    BINDINGS = [
        keyed("ctrl+c,ctrl+q", "app.quit", priority=True),
        keyed("ctrl+l", "app.repaint", priority=True),
        keyed("ctrl+z", "app.suspend_process", priority=True),
    ]

    def __init__(
        self, voice: Voice, commands: list[PaletteEntry], choose: Callable[[PaletteEntry | None], object]
    ) -> None:
        super().__init__([Actions])
        self._voice, self._commands, self._choose = voice, commands, choose
        self._lit = 0

    def compose(self) -> ComposeResult:
        """The stock palette's parts, under the names by which it finds them."""
        invitation = self._voice(_("Search every action and screen"))
        with Vertical(id="--container"):
            yield Horizontal(
                SearchIcon(), CommandInput(placeholder=invitation, select_on_focus=False), id="--input"
            )
            yield Vertical(Entries(), LoadingIndicator(), id="--results")

    def entries(self, query: str) -> list[tuple[Content, Callable[[], object]]]:
        found = [(self._prompt(each), partial(self._choose, each)) for each in self._matching(query)]
        return [*found] or [(Content(self._voice(_("Nothing matches."))), partial(self._choose, None))]

    async def take_key(self, key: str) -> bool:
        field = self.query_one(CommandInput)
        found = self._matching(field.value)
        if key == "escape" or key == "ctrl+p" or (key == "backspace" and not field.value):
            self._choose(None)
        elif key == "enter" and found:
            self._choose(found[self._lit])
        elif key in _STEPS and found:
            self._lit = max(0, min(len(found) - 1, self._lit + _STEPS[key]))
            self.query_one(CommandList).highlighted = self._lit
        elif key != "enter":
            before = field.value
            await self.type_into(field, key)
            self._lit = self._lit if field.value == before else 0
        return False

    def take_paste(self, text: str) -> None:
        self.query_one(CommandInput).insert_text_at_cursor(printable(text[:80]))
        self._lit = 0

    def on_mount(self) -> None:
        self.query_one(SearchIcon).icon = "›"
        self.query_one(CommandInput).cursor_blink = False

    def on_option_list_option_highlighted(self) -> None:
        """A list that arrives after the arrows would light its first entry, which Enter no longer means."""
        entries = self.query_one(CommandList)
        if self._lit < entries.option_count:
            entries.highlighted = self._lit

    def _matching(self, query: str) -> list[PaletteEntry]:
        """Those that can be done come first, and before them the one whose very word was typed."""
        words, whole = [fold(word) for word in query.split()], fold(query)
        texts = ((each, fold(f"{each.typed} {self._voice(each.title)}")) for each in self._commands)
        found = [each for each, text in texts if all(word in text for word in words)]
        return sorted(
            found,
            key=lambda each: (
                not whole or fold(each.typed) != whole,
                bool(each.obstacle),
                not fold(each.typed).startswith(whole),
                not each.key,
            ),
        )

    def _prompt(self, command: PaletteEntry) -> Content:
        voice = self._voice
        words = joined(command.typed, command.title, by=": ")
        parts = [
            (voice.key(command.key).ljust(_KEY_WIDTH), "bold"),
            (voice(words), "dim" if command.obstacle else ""),
        ]
        if command.obstacle:
            parts.append((f"\n{' ' * _KEY_WIDTH}{voice(command.obstacle)}", "italic"))
        return Content.assemble(*parts)
