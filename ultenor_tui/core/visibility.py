"""Keeps who the players can see up to date after each command."""

from ultenor_tui.core.events import Said
from ultenor_tui.core.naming import introduce
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.state import State
from ultenor_tui.core.text import Phrase

APPEARS = Phrase("appears", "{who} comes into view")


def update_visibility(play: Play, before: State) -> Rule[None]:
    for who in list(play.state.combatants.values()):
        if who.visible and (who.provisional or not before.combatants.get(who.id, who).visible):
            yield from introduce(play, who)
            yield Said(APPEARS(who=play.now(who)), "warning")
