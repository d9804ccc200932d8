"""Bringing one more combatant into the encounter, whether it is added or summoned."""

from msgspec.structs import replace

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.labels import identity, make_room
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.state.events import Joined
from ultenor_tui.core.state.state import Combatant, Side
from ultenor_tui.core.text.words import PluralPhrase, _
from ultenor_tui.core.values.fields import FOG

MOST_COMBATANTS = 500
JOINS = PluralPhrase("joins", "{who} joins the encounter", "{who} join the encounter")


def require_room(play: Play, count: int) -> None:
    if len(play.state.combatants) + count > MOST_COMBATANTS:
        raise Refusal(_("An encounter holds at most {most} combatants.", most=MOST_COMBATANTS))


def newcomer(
    play: Play, kind: str, side: Side, numbered: bool = False, hidden: bool = False, to_come: int = 0
) -> Combatant:
    """One with its id, name and label, and nothing else yet. `to_come` counts the copies that will follow."""
    fogged = bool(FOG.of(play.state)) and side != "heroes"
    unseen = hidden or fogged
    name, label = identity(play.state, kind, numbered, unseen, to_come)
    return Combatant(play.new_id(), name, label, side, kind, hidden=hidden, fogged=fogged, provisional=unseen)


def join(play: Play, who: Combatant) -> Rule[Combatant]:
    yield Joined(replace(who, out=who.out or play.game.exit_for(who)))
    if not who.provisional:
        yield from make_room(play, who)
    return play.now(who)
