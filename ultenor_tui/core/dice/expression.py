"""A roll that is ready to throw, such as `2d6+3` or `4d6kh3`."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple, Self

from msgspec.structs import replace

from ultenor_tui.core.dice.compiling import as_node, compiled, too_many_dice, wrong_dice
from ultenor_tui.core.dice.odds import Distribution, distribution, extremes
from ultenor_tui.core.dice.operations import OPERATIONS, number, whole
from ultenor_tui.core.dice.parser import check_size, parse_roll
from ultenor_tui.core.dice.tree import (
    MOST_DICE,
    MOST_SIDES,
    Constant,
    FormulaError,
    Node,
    Operation,
    Pool,
    Sum,
    WrittenDice,
    children,
    spelled,
    walk,
)
from ultenor_tui.core.text.spelling import plain_number, shorten
from ultenor_tui.core.text.words import Words, _, joined

_TERM = "(?:[0-9]{0,9}d(?:[0-9]{1,9}|%)|[0-9]{1,6})"
_PLAIN_SUM = re.compile(f"[+-]?{_TERM}(?:[+-]{_TERM})*")
_A_DIE = re.compile("d[0-9%f(]")


class Dice(NamedTuple):
    """Dice of one size. A negative number of them is taken away."""

    number: int
    sides: int


class Compound(Dice):
    """A part of a roll that is more than dice added up, such as `4d6kh3` or `(1d6+2)*2`.

    To code that knows only plain dice it reads as its first ones, and it passes whole through such code.
    """

    tree: Node

    @classmethod
    def of(cls, tree: Node) -> Self:
        first = next(node for node in walk(tree) if isinstance(node, Pool))
        compound = cls(first.count, first.sides)
        compound.tree = tree
        return compound

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Compound) and self.tree == other.tree

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.tree)


class Expression(NamedTuple):
    """A roll. Its `str` is its tidy text, and its total is rounded down."""

    dice: tuple[Dice, ...] = ()
    bonus: int = 0

    def __str__(self) -> str:
        return spelled(tree_of(self))

    @property
    def is_plain(self) -> bool:
        """Whether it only adds up dice and a number."""
        return not any(isinstance(each, Compound) for each in self.dice)

    @property
    def least(self) -> int:
        return whole(_ends(tree_of(self))[0])

    @property
    def most(self) -> int:
        return whole(_ends(tree_of(self))[1])

    def odds(self) -> Distribution:
        """Refused if they would take too long to work out."""
        return distribution(tree_of(self))

    def plus(self, more: "int | Expression") -> "Expression":
        """With a number, or another roll, added to it."""
        if isinstance(more, int):
            return Expression(self.dice, self.bonus + more)
        return Expression(self.dice + more.dice, self.bonus + more.bonus)

    def _with_pools(self, change: Callable[[Pool], Node]) -> "Expression":
        return expression_of(_changed(tree_of(self), change))

    def with_sides(self, instead: Mapping[int, int]) -> "Expression":
        """With dice of other sizes: `{6: 8}` makes each d6 a d8."""
        return self._with_pools(lambda pool: _with_sides(pool, instead.get(pool.sides, pool.sides)))

    def doubled(self) -> "Expression":
        """With its dice thrown twice and its numbers counted once, as for a critical hit."""
        return self._with_pools(
            lambda pool: Sum(((1, pool), (1, pool))) if pool.keep else replace(pool, count=2 * pool.count)
        )

    def with_advantage(self, extra: int) -> "Expression":
        """Its first dice are joined by so many more, and the best are kept; or the worst, if negative."""
        if not extra:
            return self
        waiting = [extra]
        return self._with_pools(lambda pool: _with_advantage(pool, waiting.pop()) if waiting else pool)


def _with_sides(pool: Pool, sides: int) -> Pool:
    if pool.fudge:
        return pool
    return replace(
        pool, sides=sides, explodes_from=pool.explodes_from and pool.explodes_from + sides - pool.sides
    )


def _with_advantage(pool: Pool, extra: int) -> Pool:
    edge = extra + (pool.count - pool.kept) * (1 if pool.keeps_highest else -1)
    keep = ("kh" if edge > 0 else "kl", pool.kept) if edge else None
    return replace(pool, count=pool.kept + abs(edge), keep=keep)


def _changed(node: Node, change: Callable[[Pool], Node]) -> Node:
    match node:
        case Pool():
            return change(node)
        case Sum(terms):
            return Sum(tuple((sign, _changed(term, change)) for sign, term in terms))
        case Operation(operator, operands):
            return Operation(operator, tuple(_changed(operand, change) for operand in operands))
    return node


def _ends(node: Node) -> tuple[float, float]:
    match node:
        case Constant(value):
            return number(value), number(value)
        case Pool():
            return node.ends()
        case Sum(terms):
            ends = [sorted(sign * end for end in _ends(term)) for sign, term in terms]
            return sum(least for least, _most in ends), sum(most for _least, most in ends)
        case Operation("*" | "floor" | "ceil" | "round" | "min" | "max" | "clamp", (_,) | (_, _) | (_, _, _)):
            corners = [OPERATIONS[node.operator](*each) for each in product(*map(_ends, node.operands))]
            return min(corners), max(corners)
        case Operation("/" | "//", (left, Constant(right))):
            corners = [OPERATIONS[node.operator](end, right) for end in _ends(left)]
            return min(corners), max(corners)
    return extremes(node)


@lru_cache(maxsize=1024)
def tree_of(expression: Expression) -> Node:
    terms: list[tuple[int, Node]] = []
    for each in expression.dice:
        if not isinstance(each, Compound):
            terms.append((-1 if each.number < 0 else 1, Pool(abs(each.number), each.sides)))
        else:
            terms.extend(each.tree.terms if isinstance(each.tree, Sum) else [(1, each.tree)])
    if expression.bonus or not terms:
        terms.append((-1 if expression.bonus < 0 else 1, Constant(abs(expression.bonus))))
    return terms[0][1] if len(terms) == 1 and terms[0][0] > 0 else Sum(tuple(terms))


@lru_cache(maxsize=1024)
def expression_of(tree: Node) -> Expression:
    """From a tree with no names in it."""
    check_size(tree)
    if sum(node.count for node in walk(tree) if isinstance(node, Pool)) > MOST_DICE:
        raise too_many_dice()
    dice: list[tuple[int, Node]] = []
    bonus: float = 0
    for sign, term in _terms(tree):
        if isinstance(term, Constant):
            bonus += sign * number(term.value)
        else:
            dice.append((sign, term))
    if dice and (fraction := number(bonus) % 1):  # it may yet make a whole with a half that the dice give
        return Expression((Compound.of(Sum((*dice, (1, Constant(fraction))))),), whole(bonus))
    return Expression(tuple(_part(sign, term) for sign, term in dice), whole(bonus))


def _terms(tree: Node, outer: int = 1) -> list[tuple[int, Node]]:
    if not isinstance(tree, Sum):
        return [(outer, tree)]
    return [each for sign, term in tree.terms for each in _terms(term, outer * sign)]


def _part(sign: int, term: Node) -> Dice:
    if isinstance(term, Pool) and term.is_plain:
        return Dice(sign * term.count, term.sides)
    return Compound.of(term if sign > 0 else Sum(((sign, term),)))


def is_roll(text: str) -> bool:
    """Whether it is written as a roll with at least one die in it."""
    compact = _compact(text)
    if not _A_DIE.search(compact):
        return False
    try:
        return bool(_PLAIN_SUM.fullmatch(compact) or parse_roll(compact))
    except FormulaError:
        return False


def _compact(text: str) -> str:
    return re.sub(r" ?([+-]) ?", r"\1", " ".join(plain_number(text).split()))


@lru_cache(maxsize=512)
def parse_dice(text: str) -> Expression:
    """A roll in the whole notation, or a number."""
    compact = _compact(text)
    if _PLAIN_SUM.fullmatch(compact):  # as nearly all are, and it may be longer than a formula may
        return _plain_sum(compact)
    if not _A_DIE.search(compact):
        raise _not_a_roll(text)
    try:
        tree = parse_roll(compact)
    except FormulaError as error:
        raise _not_a_roll(text, error.reason) from None
    for node in walk(tree):
        if isinstance(node, WrittenDice) and not _are_real(node):
            raise wrong_dice()
        if _divides_by_dice(node):
            raise _not_a_roll(text)
    expression = expression_of(as_node(compiled(tree)(None)))
    parse_roll(str(expression))  # a sheet keeps the tidy text, which has to be within the limits as well
    return expression


def _not_a_roll(text: str, cause: Words = "") -> FormulaError:
    reason = _("“{text}” is not a roll such as 2d6+3.", text=shorten(text))
    return FormulaError(joined(reason, cause, by=" ") if cause else reason)


def _divides_by_dice(node: Node) -> bool:
    """In a stat block, `1d6/1d8` is a choice between two rolls."""
    is_division = isinstance(node, Operation) and node.operator in ("/", "//", "%")
    return is_division and any(isinstance(each, WrittenDice) for each in walk(children(node)[1]))


def _are_real(dice: WrittenDice) -> bool:
    """A formula's dice may come to none, but typed ones are then a slip."""
    pool = compiled(dice)(None)
    return isinstance(pool, Pool) and pool.sides > 1


def _plain_sum(compact: str) -> Expression:
    terms = re.findall("[+-]?[^+-]+", compact)
    dice = [_plain_dice(term) for term in terms if "d" in term]
    if any(not each.number or not 2 <= each.sides <= MOST_SIDES for each in dice):
        raise wrong_dice()
    if sum(abs(each.number) for each in dice) > MOST_DICE:
        raise too_many_dice()
    return Expression(tuple(dice), sum(int(term) for term in terms if "d" not in term))


def _plain_dice(term: str) -> Dice:
    count, _d, sides = term.partition("d")
    if not count.strip("+-"):
        count += "1"
    return Dice(int(count), 100 if sides == "%" else int(sides))
