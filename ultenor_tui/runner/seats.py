"""Who sits at the table, and what each may do."""

from typing import Literal, TypeAlias

from msgspec import Struct

from ultenor_tui.commands.names import Who
from ultenor_tui.commands.params import all_params, positional
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.secrecy import Audience
from ultenor_tui.core.spelling import fold
from ultenor_tui.core.state import Combatant, State
from ultenor_tui.core.text import _
from ultenor_tui.core.verbs import Call, Verb

Role: TypeAlias = Literal["narrator", "player", "spectator"]
_OWN_DICE = ("dice", "total", "result")


class Seat(Struct, eq=False):
    name: str = ""
    """A guest's name. The narrator at this machine has none."""
    role: Role = "narrator"
    plays: tuple[str, ...] = ()
    """The names of a player's combatants."""
    trusted: bool = False
    """A player who may type their own dice."""

    @property
    def narrates(self) -> bool:
        return self.role == "narrator"

    @property
    def audience(self) -> Audience:
        return "narrator" if self.narrates else "players"

    def owns(self, name: str) -> bool:
        return self.role == "player" and fold(name) in map(fold, self.plays)

    def may_use(self, verb: Verb) -> bool:
        return self.narrates or (self.role == "player" and verb.for_players)


def require_verb(seat: Seat, verb: Verb) -> None:
    if not seat.may_use(verb):
        raise Refusal(_("Only the narrator may use “{verb}”.", verb=verb.name))


def require_permission(seat: Seat, state: State, call: Call) -> None:
    """`state` is what the seat can see, so that a refusal gives nothing away."""
    if seat.narrates:
        return
    for param in all_params(call.verb):
        is_barred = param.narrator_only or (param.name in _OWN_DICE and not seat.trusted)
        if is_barred and call.args[param.name] not in (None, False, param.default):
            raise Refusal(_("Only the narrator may use “{verb}”.", verb=param.name))
    for who in _subjects(state, call):
        if not seat.owns(who.name):
            raise Refusal(_("You do not play {who}.", who=who))
        if call.verb.acts and state.fighting and not state.has_turn(who):
            raise Refusal(_("It is not the turn of {who}.", who=who))


def _subjects(state: State, call: Call) -> list[Combatant]:
    first = next((param for param in positional(call.verb) if isinstance(param.kind, Who)), None)
    if call.verb.acts or call.verb.name in ("next", "delay"):
        named = call.args.get("by") or state.current
    elif first:
        named = call.args[first.name]
    else:
        return []
    if not named:
        raise Refusal(_("It is not your turn."))
    return named if isinstance(named, list) else [named]
