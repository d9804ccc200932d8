"""What a rule is handed: the game, the command's arguments, and the state as its events leave it."""

from __future__ import annotations

from collections.abc import Generator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from ultenor_tui.core.errors import Illegal, Refusal
from ultenor_tui.core.events import Event, Said
from ultenor_tui.core.questions import Question
from ultenor_tui.core.state import Combatant, State
from ultenor_tui.core.text import Phrase, Text, _

if TYPE_CHECKING:
    from ultenor_tui.core.game import Game

T = TypeVar("T")
Rule: TypeAlias = Generator[Event | Question, Any, T]
"""A rule yields events, which are applied at once, and questions, whose answers it is sent."""

FORCED = Phrase("forced", "The narrator overrides the rules.")
FROM_PLAYER = "from_player"
"""Among the arguments of a command that a player gave, whom a refusal must not tell what lies unseen."""


class Play:
    def __init__(self, game: Game, state: State, args: Mapping[str, Any]) -> None:
        self.game, self.state, self.args = game, state, args
        self._overridden = False

    def now(self, who: Combatant) -> Combatant:
        """The combatant as it is at present. One that a rule holds is stale after any event."""
        return self.state.combatants[who.id]

    def new_id(self) -> int:
        """For a combatant, an effect or an owed test. It is taken once its event is yielded."""
        return self.state.last_id + 1

    @property
    def mod(self) -> int:
        return int(self.args.get("mod") or 0)

    def forbid(self, reason: Text) -> Rule[None]:
        """Refuses the command, unless the narrator forced it."""
        if not self.args.get("force"):
            raise Illegal(reason)
        if not self._overridden:
            self._overridden = True
            yield Said(FORCED(), "warning")

    def actors(self) -> list[Combatant]:
        """Those named by `by=`, or else whoever has the turn."""
        if named := self.args.get("by"):
            return [self.now(who) for who in named]
        if self.state.current is None:
            raise Refusal(_("Nobody has the turn. Start the fight, or say who acts with by=NAME."))
        return [self.state.current]


def nothing() -> Rule[None]:
    """A rule that does nothing."""
    yield from ()
