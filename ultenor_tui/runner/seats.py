"""Who sits at the table."""

from msgspec import Struct

from ultenor_tui.core.secrecy import Audience
from ultenor_tui.core.spelling import fold
from ultenor_tui.core.verbs import Verb
from ultenor_tui.runner.pace import Pace
from ultenor_tui.store.invitations import Role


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

    def owns(self, name: str) -> bool:
        return self.role == "player" and fold(name) in map(fold, self.plays)

    def may_use(self, verb: Verb) -> bool:
        """A spectator has only those of the players' verbs that change nothing in the encounter."""
        return self.narrates or (verb.for_players and (self.role == "player" or verb.rule is None))
