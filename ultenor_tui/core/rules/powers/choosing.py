"""Whether a power or an item would do more than an attack, for the games' tactics.

All is weighed in the game's own health: what an enemy can expect to lose, or an ally to regain.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations
from math import dist, inf
from typing import NamedTuple

from msgspec.structs import replace

from ultenor_tui.core.dice import Expression
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.placement import distance, is_measured, measured_bearing
from ultenor_tui.core.rules.powers.aiming import chance_on, inside, reach_of, why_out_of_aim
from ultenor_tui.core.rules.powers.hooks import PowerRules, Use
from ultenor_tui.core.rules.powers.swing import Swings, Threat, nearest_enemy
from ultenor_tui.core.rules.powers.using import SUMMONED_BY, why_not
from ultenor_tui.core.state.state import Combatant, Effect, State
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.values.power import ITEMS, POWERS, Power, dice_of, usable_by

_MOST_AIMS = 5
"""Only the nearest enemies are aimed at, so that a horde costs no more to think about than a band."""
_MOST_BEARERS = 3
_CAUGHT_WITH_NO_MAP = 3
_ROUNDS_FORESEEN = 3
_WORTH_OF_A_TURN = 0.25
"""Of an enemy's full health, for each turn that it is kept from acting, or spends on a summoned creature."""
_EVEN_CHANCE = 0.5


class _Option(NamedTuple):
    worth: float
    use: Use
    is_out_of_reach: bool = False


def better_use(
    rules: PowerRules, state: State, who: Combatant, attack: Callable[[], float], threat: Threat | None = None
) -> Command | None:
    """The `use` that does most for its actions, if it beats the attack that would be made instead.

    It is a `move` when that use is to heal someone who is a move away.
    `attack` gives that attack's `expected_harm`, and is called only when there is something to compare.
    `threat(state, attacker, target)` gives the same for anyone's usual attack. With it, effects that make
    an attack better or worse are weighed too.
    """
    if POWERS.id not in who.sheet and ITEMS.id not in who.sheet:
        return None
    # Weighing an effect costs several attacks' odds, so it is done only as a turn starts.
    swings = Swings(rules, state, threat) if threat and not who.actions else None
    choices = (_Choice(rules, state, who, rules.as_held(who, power), swings) for power in usable_by(who))
    options = [each for choice in choices if choice.is_open() for each in choice.options() if each.worth > 0]
    if not options:
        return None
    worth, use, is_out_of_reach = max(
        options, key=lambda option: (not rules.replaces_attack(option.use.power), option.worth)
    )
    if rules.replaces_attack(use.power) and worth <= attack():
        return None
    if is_out_of_reach:
        return Command("move", use.targets, toward=True, by=who)
    return Command("use").quoting(use.power.name).plus(None if use.at else use.targets, at=use.at, by=who)


def best_place(rules: PowerRules, state: State, who: Combatant, power: Power) -> Point | None:
    """Where its area would do most, and take nobody for whom it is not meant."""
    options = [option for option in _Choice(rules, state, who, power).options() if option.use.targets]
    return max(options, key=lambda option: option.worth).use.at if options else None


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


def _stride(rules: PowerRules, state: State, who: Combatant) -> float:
    return next((each.length for each in rules.game.strides(state, who)), inf)


class _Choice:
    """The ways to aim one power, each with its worth."""

    def __init__(
        self, rules: PowerRules, state: State, who: Combatant, power: Power, swings: Swings | None = None
    ) -> None:
        self.rules, self.state, self.who, self.power = rules, state, who, power
        self._acts_directly = (
            power.heal is not None or power.damage is not None or power.harm or _disables(rules, who, power)
        )
        has_figures = power.effect and (power.change or rules.game.condition(rules.effect_of(power)))
        self._swings = swings if has_figures and not self._acts_directly else None
        self._worths: dict[int, float] = {}

    @cached_property
    def _played(self) -> Use:
        """With the dice that it has in these hands. Its one target is there as often as it strikes."""
        return self.rules.as_used(self.state, Use(self.who, self.power, [self.who]))

    def is_open(self) -> bool:
        """Whether it could be of use, and can be paid for."""
        rules, state, who, power = self.rules, self.state, self.who, self.power
        is_endless = not (rules.actions_of(power) or power.cost or power.remaining)
        if is_endless or power.remaining == 0:
            return False
        if power.heal is not None:
            is_wanted = any(_is_in_need(rules, state, who, each) for each in state.combatants.values())
        elif self._only_summons:
            is_wanted = all(each.marks.get(SUMMONED_BY) != who.id for each in state.standing())
        else:
            is_wanted = bool(self._acts_directly or self._swings)
        return is_wanted and rules.is_advisable(state, who, power) and not why_not(rules, state, who, power)

    def options(self) -> Iterator[_Option]:
        actions = max(1, len(self.rules.actions_of(self.power)))
        if self._only_summons and (rival := nearest_enemy(self.state, self.who)):
            turns = _WORTH_OF_A_TURN * self.rules.health(self.state, rival).most * _ROUNDS_FORESEEN
            yield _Option(turns / actions, Use(self.who, self.power))
            return
        for use in self._aims():
            if all(map(self._is_meant, use.targets)):
                yield _Option(sum(map(self._worth, use.targets)) / actions, use)
        if self.power.heal is not None and not (self.power.area or self.who.actions):
            for ally in filter(self._is_a_move_away, self._marks()):
                yield _Option(self._worth(ally) / (actions + 1), Use(self.who, self.power, [ally]), True)

    @property
    def _only_summons(self) -> bool:
        return bool(self.power.summon and not (self._acts_directly or self.power.area))

    def _is_meant(self, other: Combatant) -> bool:
        """An effect that nobody resists may be a boon or a bane, which only its worth tells."""
        if self._swings and not self.rules.is_hostile(self.power):
            return other.side != "neutral"
        return self.who.opposes(other) == (self.power.heal is None)

    def _marks(self) -> list[Combatant]:
        rules, state, who = self.rules, self.state, self.who

        def nearest(whom: Iterable[Combatant], most: int) -> list[Combatant]:
            return sorted(whom, key=lambda each: distance(who, each) or 0)[:most]

        if self.power.heal is not None:
            everyone = state.combatants.values()
            return nearest((each for each in everyone if _is_in_need(rules, state, who, each)), _MOST_AIMS)
        if not self._swings:
            return nearest(state.enemies(who), _MOST_AIMS)
        allies = (each for each in state.standing() if each.side == who.side and self._is_meant(each))
        return nearest(allies, _MOST_BEARERS) + nearest(state.enemies(who), 1)

    def _is_a_move_away(self, ally: Combatant) -> bool:
        rules, state, who = self.rules, self.state, self.who
        found, reach = measured_bearing(state, who, ally), reach_of(rules, self.power)
        return bool(found and found.in_sight and reach < found.distance <= reach + _stride(rules, state, who))

    def _aims(self) -> Iterator[Use]:
        rules, state, who, power, marks = self.rules, self.state, self.who, self.power, self._marks()
        if power.area and who.at and is_measured(state):
            tried = list(self._aimed_at(at for each in marks for at in self._places(who.at, each)))
            yield from tried
            yield from self._aimed_at(self._places_between(marks, tried))
            return
        groups: Sequence[Sequence[Combatant]] = (
            [
                [each for each in marks if each.side == side][:_CAUGHT_WITH_NO_MAP]
                for side in ("heroes", "foes")
            ]
            if power.area
            else [[each] for each in marks]
        )
        uses = (Use(who, power, group) for group in groups if group)
        yield from (use for use in uses if not why_out_of_aim(rules, state, use))

    def _aimed_at(self, places: Iterable[Point]) -> Iterator[Use]:
        rules, state, who, power = self.rules, self.state, self.who, self.power
        for at in dict.fromkeys(places):
            if not why_out_of_aim(rules, state, Use(who, power, at=at)):
                yield Use(who, power, inside(rules, state, who, power, at), at)

    def _places_between(self, marks: list[Combatant], tried: list[Use]) -> Iterator[Point]:
        """Midway between two whom a circle could span, unless an aim that was tried takes them both."""
        if self.power.is_directed or self.rules.surrounds(self.power):
            return
        across = 2 * self.rules.centimetres(self.power.size or 0)
        taken = [{each.id for each in use.targets} for use in tried]
        for one, other in combinations(marks, 2):
            is_missed = not any(one.id in ids and other.id in ids for ids in taken)
            if is_missed and one.at and other.at and (distance(one, other) or 0) <= across:
                yield (one.at[0] + other.at[0]) // 2, (one.at[1] + other.at[1]) // 2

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
            weigh = self._swing if self._swings else self._harm if self.power.heal is None else self._help
            self._worths[target.id] = weigh(target)
        return self._worths[target.id]

    def _swing(self, bearer: Combatant) -> float:
        """Over the rounds in which the bearer will be fighting, less the one that is spent on it."""
        rules, state, power = self.rules, self.state, self.power
        rival = nearest_enemy(state, bearer)
        if not (self._swings and rival and rules.game.can_act(bearer) and self._can_take_effect(bearer)):
            return 0
        gap = (distance(bearer, rival) or 0) if is_measured(state) else 0
        idle = max(0, gap - rules.game.attack_range(state, bearer)) // max(1, _stride(rules, state, bearer))
        lasts = _mean(power.rounds) if power.rounds else inf
        if (rounds := min(_ROUNDS_FORESEEN, lasts - idle) - rules.replaces_attack(power)) <= 0:
            return 0
        swing = self._swings.of(power, bearer) * (-1 if self.who.opposes(bearer) else 1)
        return swing and swing * rounds * self._chance(bearer)

    def _can_take_effect(self, who: Combatant) -> bool:
        rules, power = self.rules, self.power
        return not (who.has(rules.effect_of(power)) or rules.is_immune(self.state, who, power, Power.effect))

    def _chance(self, target: Combatant) -> float:
        chance = chance_on(self.rules, self.state, Use(self.who, self.power, [target]), target)
        return _EVEN_CHANCE if chance is None else chance

    def _help(self, target: Combatant) -> float:
        """It counts double for one who is about to fall, or has."""
        left, most, _spare = self.rules.health(self.state, target)
        regained = max(0, min(_mean(self._played.power.heal or 0), most - left))
        return regained * (2 if 4 * left <= most else 1)

    def _harm(self, target: Combatant) -> float:
        rules, state, power = self.rules, self.state, self._played.power
        health, chance = rules.health(state, target), self._chance(target)
        whole = half = 0.0
        if power.damage is not None and not rules.is_immune(state, target, power, Power.damage):
            whole = expected_harm(rules, state, target, power.damage) * len(self._played.targets)
            if power.saved == "half":
                half = expected_harm(rules, state, target, int(_mean(power.damage) / 2))
        if power.effect and self._can_take_effect(target):
            each_round = _mean(power.harm or 0) + (
                _WORTH_OF_A_TURN * health.most if _disables(rules, target, power) else 0
            )
            whole += each_round * min(_ROUNDS_FORESEEN, _mean(power.rounds) if power.rounds else inf)
        return chance * min(health.whole, whole) + (1 - chance) * half
