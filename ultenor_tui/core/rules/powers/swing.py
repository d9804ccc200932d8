"""What an effect is worth to its bearer, by trying the game's own attack with it and without."""

from collections.abc import Callable
from typing import TypeAlias

from ultenor_tui.core.rules.effects import acting_data
from ultenor_tui.core.rules.placement import distance
from ultenor_tui.core.rules.powers.hooks import PowerRules
from ultenor_tui.core.state.events import EffectSet
from ultenor_tui.core.state.evolve import evolve
from ultenor_tui.core.state.state import Combatant, Effect, State
from ultenor_tui.core.values.power import Power

Threat: TypeAlias = Callable[[State, Combatant, Combatant], float]
"""The `expected_harm` of the first one's usual attack on the second, wherever they stand."""


class Swings:
    """In one state. Each bearer is taken to trade one attack a round with its nearest enemy."""

    def __init__(self, rules: PowerRules, state: State, threat: Threat) -> None:
        self._rules, self._state, self._threat = rules, state, threat
        self._plain: dict[int, float] = {}

    def of(self, power: Power, bearer: Combatant) -> float:
        """The health that it adds to what the bearer deals and takes from what it suffers, each round."""
        state, what = self._state, self._rules.effect_of(power)
        rival = nearest_enemy(state, bearer)
        if rival is None:
            return 0
        if bearer.id not in self._plain:
            self._plain[bearer.id] = self._edge(state, bearer, rival)
        data = acting_data(self._rules.game, what, {"change": power.change})
        after = evolve(state, EffectSet(bearer.id, Effect(state.last_id + 1, what, data=data)))
        return self._edge(after, after.combatants[bearer.id], rival) - self._plain[bearer.id]

    def _edge(self, state: State, bearer: Combatant, rival: Combatant) -> float:
        return self._threat(state, bearer, rival) - self._threat(state, rival, bearer)


def nearest_enemy(state: State, who: Combatant) -> Combatant | None:
    return min(state.enemies(who), key=lambda enemy: distance(who, enemy) or 0, default=None)
