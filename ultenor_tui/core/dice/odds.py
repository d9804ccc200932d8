"""The exact chance of each total of a roll."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import product
from math import fsum, prod
from operator import add, sub
from types import MappingProxyType
from typing import Any, TypeAlias

from ultenor_tui.core.dice.operations import CHOICES, OPERATIONS, chosen, whole
from ultenor_tui.core.dice.tree import MOST_REPEATS, Constant, FormulaError, Node, Operation, Pool, Sum
from ultenor_tui.core.text.words import _

MOST_WORK = 1_000_000
"""Steps of arithmetic. Counting these rather than seconds gives the same answer on any machine."""

_Chances: TypeAlias = dict[Any, float]


class Distribution:
    """The chance of each total that a roll can give."""

    def __init__(self, chances: Mapping[int, float]) -> None:
        self.chances: Mapping[int, float] = MappingProxyType(dict(sorted(chances.items())))

    @property
    def mean(self) -> float:
        return fsum(total * chance for total, chance in self.chances.items())

    def exactly(self, total: int) -> float:
        return self.chance_that(lambda each: each == total)

    def at_least(self, total: int) -> float:
        return self.chance_that(lambda each: each >= total)

    def at_most(self, total: int) -> float:
        return self.chance_that(lambda each: each <= total)

    def chance_that(self, holds: Callable[[int], bool]) -> float:
        """Just 0 or 1 for what is certain, whatever the rounding of its parts."""
        parts = [chance for total, chance in self.chances.items() if holds(total)]
        return 1.0 if len(parts) == len(self.chances) else min(fsum(parts), 1 - 2**-53)


@lru_cache(maxsize=1024)
def distribution(tree: Node) -> Distribution:
    reckoning = _Reckoning()
    return Distribution(reckoning.joint(whole, reckoning.of(tree)))


def extremes(tree: Node) -> tuple[float, float]:
    """The least and the most of a part of a roll, which is not rounded."""
    values = _Reckoning().of(tree)
    return min(values), max(values)


class _Reckoning:
    """One roll's odds being worked out, within a budget."""

    def __init__(self) -> None:
        self._left = MOST_WORK

    def of(self, node: Node) -> _Chances:
        match node:
            case Constant(value):
                return {value: 1.0}
            case Pool():
                return self._pool(node)
            case Sum(terms):
                total: _Chances = {0: 1.0}
                for sign, term in terms:
                    total = self._pairs(add if sign > 0 else sub, total, self.of(term))
                return total
        assert isinstance(node, Operation)
        if node.operator in CHOICES:
            return self._choice(node)
        work, (first, *others) = OPERATIONS[node.operator], map(self.of, node.operands)
        if node.operator not in ("min", "max"):
            return self.joint(work, first, *others)
        for other in others:
            first = self.joint(work, first, other)
        return first

    def joint(self, work: Callable[..., Any], *parts: _Chances) -> _Chances:
        self._spend(8 * prod(map(len, parts)))  # an operation checks its values, so it costs several sums
        chances: _Chances = defaultdict(float)
        for values, each in zip(product(*parts), product(*(part.values() for part in parts)), strict=True):
            chances[work(*values)] += prod(each)
        return chances

    def _pairs(self, work: Callable[[Any, Any], Any], lefts: _Chances, rights: _Chances) -> _Chances:
        self._spend(len(lefts) * len(rights))
        chances: _Chances = defaultdict(float)
        for left, so_far in lefts.items():
            for right, chance in rights.items():
                chances[work(left, right)] += so_far * chance
        return chances

    def _choice(self, node: Operation) -> _Chances:
        chances: _Chances = defaultdict(float)
        branches: _Chances = defaultdict(float)
        for first, chance in self.of(node.operands[0]).items():
            if index := chosen(node.operator, first):
                branches[index] += chance
            else:
                chances[first] += chance
        for index, taken in branches.items():
            for value, chance in self.of(node.operands[index]).items():
                chances[value] += taken * chance
        return chances

    def _pool(self, pool: Pool) -> _Chances:
        die = self._die(pool)
        if pool.kept < pool.count:
            return self._kept(pool, die)
        worths = self.joint(lambda outcome: outcome[1], die)
        total: _Chances = {0: 1.0}
        for _die in range(pool.count):
            total = self._pairs(add, total, worths)
        return total

    def _die(self, pool: Pool) -> _Chances:
        """One die with its rerolls and explosions: the sum of its faces, which ranks it, and its worth."""
        even = 1 / pool.sides
        again = even * sum(map(pool.rerolls, pool.faces))
        tries = MOST_REPEATS if pool.insists else 1
        stands = sum(again**before for before in range(tries + 1))
        faces = {face: even * (again**tries if pool.rerolls(face) else stands) for face in pool.faces}
        done: _Chances = defaultdict(float)
        going: _Chances = {(0, 0): 1.0}
        for explosions in range(MOST_REPEATS + 1):
            self._spend(4 * len(going) * pool.sides)
            before, going = going, defaultdict(float)
            for ((total, worth), so_far), (face, chance) in product(before.items(), faces.items()):
                goes_on = pool.explodes(face) and explosions < MOST_REPEATS
                (going if goes_on else done)[total + face, worth + pool.worth(face)] += so_far * chance
            if not going:
                break
            faces = dict.fromkeys(pool.faces, even)
        return done

    def _kept(self, pool: Pool, die: _Chances) -> _Chances:
        """Goes through a die's outcomes from the first kept, deciding how many of the dice show each."""
        outcomes = sorted(die, reverse=pool.keeps_highest)
        rest, shares = 0.0, {}
        for outcome in reversed(outcomes):
            rest += die[outcome]
            shares[outcome] = die[outcome] / rest if rest else 1.0
        kept = pool.kept
        done: _Chances = defaultdict(float)
        going: _Chances = {(0, 0): 1.0}
        for outcome in outcomes:
            before, going = going, defaultdict(float)
            splits: dict[int, list[float]] = {}
            for (placed, total), so_far in before.items():
                wanted = kept - placed
                if placed not in splits:
                    splits[placed] = self._binomial(pool.count - placed, shares[outcome], wanted)
                self._spend(2 * wanted + 2)
                done[total + wanted * outcome[1]] += so_far * splits[placed][wanted]
                for showing in range(wanted):
                    going[placed + showing, total + showing * outcome[1]] += so_far * splits[placed][showing]
        return {total: chance for total, chance in done.items() if chance}

    def _binomial(self, dice: int, chance: float, enough: int) -> list[float]:
        """The chance that none of the dice show it, one, two, and so on. The last is for `enough` or more."""
        self._spend(dice * (enough + 1))
        chances = [1.0] + [0.0] * enough
        for _die in range(dice):
            for showing in reversed(range(enough)):
                chances[showing + 1] += chances[showing] * chance
                chances[showing] *= 1 - chance
        return chances

    def _spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise FormulaError(_("That roll has too many outcomes for its odds to be worked out."))


@lru_cache(maxsize=64)
def ways_to_total(count: int, sides: int) -> dict[int, int]:
    ways = Counter({0: 1})
    for _die in range(count):
        after: Counter[int] = Counter()
        for total, so_far in ways.items():
            for face in range(1, sides + 1):
                after[total + face] += so_far
        ways = after
    return dict(ways)


def chance_at_least(needed: int, count: int, sides: int) -> float:
    ways = ways_to_total(count, sides)
    return sum(way for total, way in ways.items() if total >= needed) / sum(ways.values())
