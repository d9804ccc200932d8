"""One viewer's app without its terminal: their screens, language and theme."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.ruleset import Ruleset
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.settings import Settings, write_settings
from ultenor_tui.ui.drawing.lines import wrapped
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.drawing.themes import DEFAULT_THEME, FEW_COLOURS_THEME, NO_COLOUR_THEME, load_theme
from ultenor_tui.ui.drawing.voice import Voice

if TYPE_CHECKING:
    from ultenor_tui.ui.guests.hosting import Hosting
    from ultenor_tui.ui.screen import Screen

T = TypeVar("T")
SMALLEST = (40, 12)


class Terminal(NamedTuple):
    """What a viewer's terminal can show."""

    colours: int = 2**24
    """0, 16, 256 or 2**24."""
    unicode: bool = True


class Host(Protocol):
    """What runs the shell: the Textual app, or a test."""

    def redraw(self) -> None:
        """Asks for a frame soon. Any task may call it, as often as it likes."""

    def later(self, seconds: float, callback: Callable[[], object], redraw: bool = True) -> None:
        """Calls back once."""

    def in_background(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Does the work on a thread, then calls back here and redraws."""

    def ring(self) -> None: ...

    def leave(self) -> None: ...


class Shell:
    host: Host

    def __init__(
        self,
        language: str = "en",
        settings: Settings | None = None,
        terminal: Terminal = Terminal(),  # noqa: B008 - it is immutable
        settings_path: Path | None = None,
        is_local: bool = True,
    ) -> None:
        """Without a path, changes to the settings last only as long as the shell."""
        self.settings, self.terminal, self.is_local = settings or Settings(), terminal, is_local
        self.screens: list[Screen] = []
        self.size = (80, 24)
        self.hosting: Hosting | None = None
        """Given by the command line, since the server is a layer above this one."""
        self._settings_path = settings_path
        self._games: list[Ruleset] = []
        self._trouble: Refusal | None = None
        self.speak(language)
        try:
            self.theme = load_theme(self._theme_name())
        except Refusal as refusal:
            self.theme, self._trouble = load_theme(DEFAULT_THEME), refusal

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def speak(self, language: str) -> None:
        wanted = self.settings.ascii
        self.voice = Voice(language, not self.terminal.unicode if wanted is None else wanted)
        for game in self._games:
            self.voice.include(game.locales)

    def learn(self, game: Ruleset) -> None:
        """Takes in that game's own catalogue."""
        if game not in self._games:
            self._games.append(game)
            self.voice.include(game.locales)

    def remember(self) -> None:
        if self._settings_path:
            write_settings(self._settings_path, self.settings)

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)
        screen.opened()
        if self._trouble:
            screen.refuse(self._trouble)
            self._trouble = None

    def close(self) -> None:
        """Goes back to the screen beneath, or leaves the app."""
        self.screens.pop().closed()
        if self.screens:
            self.screen.resumed()
        else:
            self.host.leave()

    def close_all(self) -> None:
        while self.screens:
            self.screens.pop().closed()

    def press(self, key: str) -> None:
        """A character, or a name such as `enter`, `up` or `shift+tab`."""
        if key in ("ctrl+c", "ctrl+q"):
            self.close_all()
            self.host.leave()
        elif self.screens:
            self.screen.receive(key)

    def paste(self, text: str) -> None:
        if self.screens:
            self.screen.receive_paste(text)

    def frame(self) -> Surface:
        surface = Surface(*self.size)
        if surface.width < SMALLEST[0] or surface.height < SMALLEST[1]:
            plea = _("This window is too small. Make it at least 80 by 24.")
            surface.lines(wrapped(self.voice.line(plea), surface.width))
        elif self.screens:
            self.screen.draw(surface)
        return surface

    def _theme_name(self) -> str:
        if not self.terminal.colours:
            return NO_COLOUR_THEME
        return self.settings.theme or (DEFAULT_THEME if self.terminal.colours > 16 else FEW_COLOURS_THEME)
