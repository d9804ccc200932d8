"""Who takes part, and how fast and how costly a player's commands may be."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from msgspec import Struct

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.table.work import Budget, limited_to
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import _
from ultenor_tui.core.views.secrecy import Audience
from ultenor_tui.store.invitations import Role

BURST = 30
"""Commands that may come one upon another."""
SECONDS_EACH = 2.0
"""What each takes once the burst is spent."""
CHARACTERS_EACH = 200
"""A longer line counts as several."""
MOST_WORK = 650_000
"""The searching that one command may do, in the units of `core/table/work.py`: under a second."""
MOST_PLAYERS_WORK = 325_000
"""The same for a remote player."""
WORK_EACH = 20_000
"""So much searching counts as one more command."""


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

    def count_work(self, work: float) -> None:
        self._rested_at += SECONDS_EACH * (work // WORK_EACH)


class Seat(Struct, eq=False):
    """A guest keeps the same seat when they reconnect, and with it their commands and questions."""

    name: str = ""
    """A guest's name. The narrator at this machine has none."""
    role: Role = "narrator"
    plays: tuple[str, ...] = ()
    """The names of a player's combatants."""
    trusted: bool = False
    """A player who may type their own dice."""
    standing: dict[str, str] = {}
    """What a player always answers, by the question's key."""
    pace: Pace | None = None
    """It holds back a remote player who gives commands faster than anyone plays."""

    @property
    def narrates(self) -> bool:
        return self.role == "narrator"

    @property
    def audience(self) -> Audience:
        return "narrator" if self.narrates else "players"

    @property
    def most_work(self) -> int:
        return MOST_PLAYERS_WORK if self.pace and not self.narrates else MOST_WORK

    @contextmanager
    def working(self, counted: bool = False) -> Iterator[Budget]:
        """Limits the searches of one decision. If `counted`, they use up the seat's pace, refused or not."""
        pace = None if self.narrates else self.pace
        with limited_to(self.most_work) as budget:
            try:
                yield budget
            finally:
                if pace and counted:
                    pace.count_work(budget.spent)

    def owns(self, name: str) -> bool:
        return self.role == "player" and fold(name) in map(fold, self.plays)

    def may_use(self, verb: Verb) -> bool:
        """A spectator has only those of the players' verbs that change nothing in the encounter."""
        return self.narrates or (verb.for_players and (self.role == "player" or verb.rule is None))
