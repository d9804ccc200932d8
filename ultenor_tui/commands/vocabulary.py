"""All of the shared verbs, and a game's whole vocabulary."""

from ultenor_tui.commands.parse import Vocabulary
from ultenor_tui.commands.verbs import (
    adding,
    campaign,
    combatants,
    effects,
    house_values,
    mustering,
    notes_and_options,
    owed_tests,
    powers,
    reminders,
    requests,
    retracting,
    rewards,
    talk,
    travel,
    turns,
    weapons,
)
from ultenor_tui.commands.verbs.table import maps, moving
from ultenor_tui.core.game import Game
from ultenor_tui.core.rules.verbs import Verb

SHARED_VERBS = (
    *turns.VERBS,
    *adding.VERBS,
    *mustering.VERBS,
    *moving.VERBS,
    *effects.VERBS,
    *reminders.VERBS,
    *owed_tests.VERBS,
    *combatants.VERBS,
    *weapons.VERBS,
    *powers.VERBS,
    *maps.VERBS,
    *retracting.VERBS,
    *campaign.VERBS,
    *travel.VERBS,
    *rewards.VERBS,
    *talk.VERBS,
    *requests.VERBS,
    *notes_and_options.VERBS,
    *house_values.VERBS,
)


def vocabulary_of(game: Game, *others: Verb) -> Vocabulary:
    return Vocabulary((*SHARED_VERBS, requests.grant_in(game), *game.verbs, *others))
