"""All of the shared verbs, and a game's whole vocabulary."""

from ultenor_tui.commands.parse import Vocabulary
from ultenor_tui.commands.verbs import (
    adding,
    amending,
    due,
    effects,
    mapping,
    moving,
    remarks,
    roster,
    turns,
    weapons,
)
from ultenor_tui.core.game import Game
from ultenor_tui.core.verbs import Verb

SHARED_VERBS = (
    *turns.VERBS,
    *adding.VERBS,
    *moving.VERBS,
    *effects.VERBS,
    *due.VERBS,
    *roster.VERBS,
    *weapons.VERBS,
    *mapping.VERBS,
    *amending.VERBS,
    *remarks.VERBS,
)


def vocabulary_of(game: Game, *others: Verb) -> Vocabulary:
    return Vocabulary((*SHARED_VERBS, *game.verbs, *others))
