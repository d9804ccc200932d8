"""How fast one player may give commands, so that none can fill the save or the others' logs."""

from time import monotonic

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text import _

BURST = 30
"""Commands that may come one upon another."""
SECONDS_EACH = 2.0
"""What each takes once the burst is spent."""
CHARACTERS_EACH = 200
"""A longer line counts as several."""


class Pace:
    def __init__(self) -> None:
        self._rested_at = monotonic()
        """When the whole burst will be there again."""

    def count(self, line: str) -> None:
        """Raises `Refusal` if it comes too soon."""
        now = monotonic()
        if self._rested_at - now > (BURST - 1) * SECONDS_EACH:
            raise Refusal(_("That is too much at once. Wait a moment."))
        self._rested_at = max(self._rested_at, now) + SECONDS_EACH * (1 + len(line) // CHARACTERS_EACH)
