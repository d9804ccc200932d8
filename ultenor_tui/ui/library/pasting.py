"""A stat block or rows of a roster, pasted onto the encounter screen."""

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.exchange.library.creature import Creature
from ultenor_tui.exchange.library.creatures import open_library
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.library.building import put_down
from ultenor_tui.ui.library.importing import offer_creatures, pasted_creatures


def took_as_creatures(encounter: Encounter, text: str) -> bool:
    """False if the text is in no format that holds creatures."""

    def add(creatures: list[Creature]) -> None:
        before = encounter.view.state.combatants
        for creature in creatures:
            encounter.run(Command("add", 1, creature.name, side=creature.side).line)
        put_down(encounter, [who for who in encounter.view.state.combatants.values() if who.id not in before])

    library = open_library(encounter.runner.game)
    try:
        found = pasted_creatures(library, text)
    except Refusal:
        return False
    offer_creatures(encounter, library, found, lambda name: None, add)
    return True
