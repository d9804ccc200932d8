"""One person at one terminal: their language, theme and settings."""

from pathlib import Path
from typing import NamedTuple

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.ruleset import Ruleset
from ultenor_tui.exchange.settings import Settings, write_settings
from ultenor_tui.ui.hosting import Hosting
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.themes import DEFAULT_THEME, FEW_COLOURS_THEME, NO_COLOUR_THEME, load_theme


class Terminal(NamedTuple):
    """What a viewer's terminal can show."""

    colours: int = 2**24
    """0, 16, 256 or 2**24."""
    unicode: bool = True


class Viewer:
    def __init__(
        self,
        language: str = "en",
        settings: Settings | None = None,
        terminal: Terminal = Terminal(),  # noqa: B008 - it is immutable
        settings_path: Path | None = None,
        is_local: bool = True,
        hosting: Hosting | None = None,
    ) -> None:
        """Without a path, changes to the settings are not kept."""
        self.settings, self.terminal, self.is_local = settings or Settings(), terminal, is_local
        self.hosting = hosting
        self.trouble: Refusal | None = None
        """Why their theme could not be used, until the first screen has told them."""
        self._settings_path = settings_path
        self._games: list[Ruleset] = []
        self.speak(language)
        try:
            self.theme = load_theme(self._theme_name())
        except Refusal as refusal:
            self.theme, self.trouble = load_theme(DEFAULT_THEME), refusal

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

    def _theme_name(self) -> str:
        if not self.terminal.colours:
            return NO_COLOUR_THEME
        return self.settings.theme or (DEFAULT_THEME if self.terminal.colours > 16 else FEW_COLOURS_THEME)
