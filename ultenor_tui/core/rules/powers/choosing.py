"""Whether a power or an item would do more than an attack, for the games' tactics.

All is weighed in the game's own health: what an enemy can expect to lose, or an ally to regain.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import dist, inf

from msgspec.structs import replace

from ultenor_tui.core.dice import Expression
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.placement import distance, is_measured
from ultenor_tui.core.rules.powers.aiming import chance_on, inside, why_out_of_aim
from ultenor_tui.core.rules.powers.hooks import PowerRules, Use
from ultenor_tui.core.rules.powers.using import why_not
from ultenor_tui.core.state.state import Combatant, Effect, State
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.values.power import ITEMS, POWERS, Power, dice_of, usable_by

_MOST_AIMS = 5
"""Only the nearest enemies are aimed at, so that a horde costs no more to think about than a band."""
_CAUGHT_WITH_NO_MAP = 3
_ROUNDS_FORESEEN = 3
_WORTH_OF_A_TURN = 0.25
"""Of an enemy's full health, for each turn that it is kept from acting."""
_EVEN_CHANCE = 0.5


def better_use(
    rules: PowerRules, state: State, who: Combatant, attack: Callable[[], float]
) -> Command | None:
    """The `use` that does most for its actions, if it beats the attack that would be made instead.

    `attack` gives that attack's `expected_harm`, and is called only when there is something to compare.
    """
    if POWERS.id not in who.sheet and ITEMS.id not in who.sheet:
        return None
    powers = (each for each in usable_by(who) if _is_an_option(rules, state, who, each))
    options = [
        (not rules.replaces_attack(power), worth, use)
        for power in powers
        for worth, use in _Choice(rules, state, who, power).uses()
        if worth > 0
    ]
    if not options:
        return None
    leaves_attack, worth, use = max(options, key=lambda option: option[:2])
    if not leaves_attack and worth <= attack():
        return None
    return Command("use").quoting(use.power.name).plus(None if use.at else use.targets, at=use.at, by=who)


def best_place(rules: PowerRules, state: State, who: Combatant, power: Power) -> Point | None:
    """Where its area would do most, and take nobody for whom it is not meant."""
    options = [(worth, use.at) for worth, use in _Choice(rules, state, who, power).uses() if use.targets]
    return max(options, key=lambda option: option[0], default=(0, None))[1]


def expected_harm(
    rules: PowerRules,
    state: State,
    target: Combatant,
    damage: int | str | Expression,
    chance: float | None = 1,
) -> float:
    """The health that a blow can be expected to take. With a chance of None, it is taken to be even."""
    loss = min(rules.health(state, target).whole, rules.loss_from(state, target, _mean(damage)))
    return max(0, loss) * (_EVEN_CHANCE if chance is None else chance)


@lru_cache(maxsize=1024)
def _mean(amount: int | str | Expression) -> float:
    dice = amount if isinstance(amount, Expression) else dice_of(amount)
    try:
        return dice.odds().mean
    except Refusal:  # It has too many outcomes to count.
        return (dice.least + dice.most) / 2


def _is_an_option(rules: PowerRules, state: State, who: Combatant, power: Power) -> bool:
    is_endless = not (rules.actions_of(power) or power.cost or power.remaining)
    if is_endless or power.remaining == 0 or power.summon:
        return False
    if power.heal is not None:
        is_wanted = any(_is_in_need(rules, state, who, each) for each in state.combatants.values())
    else:
        is_wanted = power.damage is not None or bool(power.harm) or _disables(rules, who, power)
    return is_wanted and rules.is_advisable(state, who, power) and not why_not(rules, state, who, power)


def _is_in_need(rules: PowerRules, state: State, who: Combatant, other: Combatant) -> bool:
    """An ally at half its health or less. One who has left the fight on its feet is past needing it."""
    if other.side != who.side or not rules.can_be_healed(other):
        return False
    left, most, _spare = rules.health(state, other)
    return left < most and 2 * left <= most and not (other.out and left > 0)


def _disables(rules: PowerRules, who: Combatant, power: Power) -> bool:
    if not power.effect:
        return False
    return not rules.game.can_act(replace(who, effects=(Effect(0, rules.effect_of(power)),)))


class _Choice:
    """The ways to aim one power, each with its worth."""

    def __init__(self, rules: PowerRules, state: State, who: Combatant, power: Power) -> None:
        self.rules, self.state, self.who, self.power = rules, state, who, power
        self._worths: dict[int, float] = {}

    def uses(self) -> Iterator[tuple[float, Use]]:
        actions = max(1, len(self.rules.actions_of(self.power)))
        for use in self._aims():
            if all(map(self._is_meant, use.targets)):
                yield sum(map(self._worth, use.targets)) / actions, use

    def _is_meant(self, other: Combatant) -> bool:
        return self.who.opposes(other) == (self.power.heal is None)

    def _aims(self) -> Iterator[Use]:
        rules, state, who, power = self.rules, self.state, self.who, self.power
        if power.heal is None:
            marks = state.enemies(who)
        else:
            marks = [each for each in state.combatants.values() if _is_in_need(rules, state, who, each)]
        marks = sorted(marks, key=lambda each: distance(who, each) or 0)[:_MOST_AIMS]
        if power.area and who.at and is_measured(state):
            for at in dict.fromkeys(at for each in marks for at in self._places(who.at, each)):
                if not why_out_of_aim(rules, state, Use(who, power, at=at)):
                    yield Use(who, power, inside(rules, state, who, power, at), at)
            return
        groups: Sequence[Sequence[Combatant]] = (
            [marks[:_CAUGHT_WITH_NO_MAP]] if power.area else [[each] for each in marks]
        )
        uses = (Use(who, power, group) for group in groups)
        yield from (use for use in uses if not why_out_of_aim(rules, state, use))

    def _places(self, own: Point, mark: Combatant) -> Iterator[Point]:
        """A circle is tried behind its mark too, where it may spare those who fight it, and on its user."""
        is_circle = self.power.area == "circle"
        if is_circle:
            yield own
        if mark.at is None or mark.at == own:
            return
        yield mark.at
        if is_circle:
            beyond = self.rules.centimetres(self.power.size or 0) / dist(own, mark.at)
            x, y = (round(there + (there - here) * beyond) for here, there in zip(own, mark.at, strict=True))
            if self.state.table.holds((x, y)):
                yield x, y

    def _worth(self, target: Combatant) -> float:
        if target.id not in self._worths:
            self._worths[target.id] = self._harm(target) if self.power.heal is None else self._help(target)
        return self._worths[target.id]

    def _help(self, target: Combatant) -> float:
        """It counts double for one who is about to fall, or has."""
        left, most, _spare = self.rules.health(self.state, target)
        regained = max(0, min(_mean(self.power.heal or 0), most - left))
        return regained * (2 if 4 * left <= most else 1)

    def _harm(self, target: Combatant) -> float:
        rules, state, power = self.rules, self.state, self.power
        health = rules.health(state, target)
        chance = chance_on(rules, state, Use(self.who, power, [target]), target)
        chance = _EVEN_CHANCE if chance is None else chance
        whole = half = 0.0
        if power.damage is not None:
            whole = expected_harm(rules, state, target, power.damage)
            if power.saved == "half":
                half = expected_harm(rules, state, target, int(_mean(power.damage) / 2))
        if power.effect and not target.has(rules.effect_of(power)):
            each_round = _mean(power.harm or 0) + (
                _WORTH_OF_A_TURN * health.most if _disables(rules, target, power) else 0
            )
            whole += each_round * min(_ROUNDS_FORESEEN, _mean(power.rounds) if power.rounds else inf)
        return chance * min(health.whole, whole) + (1 - chance) * half
