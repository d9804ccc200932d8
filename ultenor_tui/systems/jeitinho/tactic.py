"""How a forecast plays a turn."""

from ultenor_tui.core.placement import distance
from ultenor_tui.core.state import Combatant, State
from ultenor_tui.core.text import _
from ultenor_tui.systems.jeitinho.actions import room_for
from ultenor_tui.systems.jeitinho.answers import standing_answer
from ultenor_tui.systems.jeitinho.sheet import PV

SUMMARY = _(
    "Each attacks the nearest enemy, or off the table the weakest, with its usual weapon. "
    "Those who would be asked for an answer defend. Nobody guards, spares or flees."
)


def tactic(state: State, who: Combatant) -> str | None:
    enemies = state.enemies(who)
    if not enemies or not room_for(who, "standard"):
        return None
    target = min(enemies, key=lambda enemy: (distance(who, enemy) or 0, PV.on(enemy) or 0))
    answer = " react=defend" if standing_answer(target) == "ask" else ""
    return f"attack {target.label} by={who.label}{answer}"
