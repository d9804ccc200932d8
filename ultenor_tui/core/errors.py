"""The ways in which input is turned down. Each says why, and leaves everything as it was."""

from pathlib import Path

from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import Text


class Refusal(Exception):
    locales: Path | None = None
    """The catalogue of its reason, when that belongs to a game which did not get as far as loading."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        """In English, for a traceback. What a user sees is `reason`, in their own language."""
        return Translator()(self.reason)


class Malformed(Refusal):
    """The input cannot be understood."""


class Ambiguous(Refusal):
    """The input could mean several things."""


class Illegal(Refusal):
    """The rules forbid it. Only `Play.forbid` raises this, so `force` always overrides it."""


class FaultyRules(Refusal):
    """Nothing is wrong with the command: the game's own rules cannot be played out."""
