"""What a rule is handed, the events and questions that it yields, and actions."""

from ultenor_tui.commands.verbs.turns import ACTS, ACTS_TO
from ultenor_tui.core.errors import FaultyRules, Refusal
from ultenor_tui.core.rules.changes import (
    bring_back,
    charge,
    costs_actions,
    put_out,
    require_able,
    set_mark,
    set_own,
    spend,
)
from ultenor_tui.core.rules.questions import Choice, Choose
from ultenor_tui.core.rules.queue import fill_queue, requeue
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.timing.surprise import take_by_surprise
from ultenor_tui.core.rules.timing.turns import advance, open_fight, prepare_fight
from ultenor_tui.core.state.events import CombatantSet, EffectSet, EncounterSet, Moved, Owed, Queued, Said

__all__ = [
    "ACTS", "ACTS_TO", "Choice", "Choose", "CombatantSet", "EffectSet", "EncounterSet", "FaultyRules",
    "Moved", "Owed", "Play", "Queued", "Refusal", "Rule", "Said", "advance", "bring_back", "charge",
    "costs_actions", "fill_queue", "open_fight", "prepare_fight", "put_out", "requeue", "require_able",
    "set_mark", "set_own", "spend", "take_by_surprise",
]  # fmt: skip
