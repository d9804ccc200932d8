"""The ways in which input is turned down. Each says why, and leaves everything as it was."""

from ultenor_tui.core.text import Text


class Refusal(Exception):
    def __init__(self, reason: Text) -> None:
        super().__init__(reason)
        self.reason = reason


class Malformed(Refusal):
    """The input cannot be understood."""


class Ambiguous(Refusal):
    """The input could mean several things."""


class Illegal(Refusal):
    """The rules forbid it. Only `Play.forbid` raises this, so `force` always overrides it."""
