"""Turning a tree into closures, which work out all but its dice.

A closure gives a plain value where it can. Where dice remain it gives a `Node`, with no names left in it.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from msgspec.structs import replace

from ultenor_tui.core.dice.operations import CHOICES, OPERATIONS, chosen, number, whole
from ultenor_tui.core.dice.tree import (
    MOST_DICE,
    MOST_SIDES,
    Constant,
    FormulaError,
    Name,
    Node,
    Operation,
    Pool,
    Sum,
    WrittenDice,
    walk,
)
from ultenor_tui.core.text.words import _

Closure: TypeAlias = Callable[[Any], Any]
"""From a scope to a value."""


def compiled(node: Node, take: Callable[[object], object] = lambda value: value) -> Closure:
    """`take` is given each value that comes from the scope. What needs no scope is worked out now, once."""
    closure = _closure(node, lambda child: compiled(child, take), take)
    if any(map(name_in, walk(node))):
        return closure
    value = closure(None)
    return lambda scope: value


def name_in(node: Node) -> str | None:
    """What this one node asks of the scope: a value, or a function."""
    if isinstance(node, Operation) and node.operator not in OPERATIONS and node.operator not in CHOICES:
        return node.operator
    return node.name if isinstance(node, Name) else None


def as_node(value: object) -> Node:
    return value if isinstance(value, Node) else Constant(number(value))


def _closure(node: Node, part: Callable[[Node], Closure], take: Callable[[object], object]) -> Closure:
    match node:
        case Constant(value):
            return lambda scope: value
        case Name(name):
            return _named(name, take)
        case Sum(terms):
            return _sum([(sign, part(term)) for sign, term in terms])
        case WrittenDice(count, sides, modifiers):
            figures = [(way, part(figure)) for way, figure in modifiers]
            return _dice(part(count), part(sides) if sides else None, figures)
    assert isinstance(node, Operation)
    operands = [part(operand) for operand in node.operands]
    if node.operator in CHOICES:
        return _choice(node.operator, operands)
    if node.operator in OPERATIONS:
        return _operation(node.operator, operands)
    function = _named(node.operator, take)
    return lambda scope: take(function(scope)(*[_known(operand(scope)) for operand in operands]))


def _named(name: str, take: Callable[[object], object]) -> Closure:
    def read(scope: Any) -> object:
        try:
            value = scope[name]
        except KeyError:
            raise FormulaError(_("Nothing is called “{name}”.", name=name)) from None
        return value if type(value) is int else take(value)

    return read


def _sum(terms: list[tuple[int, Closure]]) -> Closure:
    def add(scope: object) -> object:
        total: float = 0
        dice: list[tuple[int, Node]] = []
        for sign, term in terms:
            value = term(scope)
            if type(value) is int:
                total += sign * value
            elif not isinstance(value, Node):
                total += sign * number(value)
            else:
                for inner, part in value.terms if isinstance(value, Sum) else ((1, value),):
                    if isinstance(part, Constant):
                        total += sign * inner * number(part.value)
                    else:
                        dice.append((sign * inner, part))
        total = number(total)
        if not dice:
            return total
        return Sum((*dice, (1 if total > 0 else -1, Constant(abs(total)))) if total else tuple(dice))

    return add


def _operation(operator: str, operands: list[Closure]) -> Closure:
    work = OPERATIONS[operator]

    def unrolled(*values: object) -> Node:
        if operator in ("list", "count"):
            raise not_rolled_yet()
        if operator in ("in", "not in") and isinstance(values[1], (list, tuple)):
            return Operation(operator, (as_node(values[0]), Constant(tuple(map(number, values[1])))))
        if operator in ("/", "//", "%") and not isinstance(values[1], Node):
            work(1, values[1])  # refuses a zero before any die is thrown
        return Operation(operator, tuple(map(as_node, values)))

    def on_two(scope: object) -> object:
        left, right = operands[0](scope), operands[1](scope)
        return (
            unrolled(left, right) if isinstance(left, Node) or isinstance(right, Node) else work(left, right)
        )

    def on_any(scope: object) -> object:
        values = [operand(scope) for operand in operands]
        return unrolled(*values) if any(isinstance(value, Node) for value in values) else work(*values)

    return on_two if len(operands) == 2 else on_any


def _choice(choice: str, operands: list[Closure]) -> Closure:
    head, if_true, if_false = operands[0], chosen(choice, True), chosen(choice, False)

    def choose(scope: object) -> object:
        first = head(scope)
        if isinstance(first, Node):
            return Operation(choice, (first, *(as_node(operand(scope)) for operand in operands[1:])))
        index = if_true if first else if_false
        return operands[index](scope) if index else first

    return choose


def _dice(count: Closure, sides: Closure | None, modifiers: list[tuple[str, Closure]]) -> Closure:
    def gather(scope: object) -> object:
        pool = Pool(whole(_known(count(scope))), whole(_known(sides(scope))) if sides else 3, sides is None)
        if pool.count > MOST_DICE:
            raise too_many_dice()
        if pool.sides > MOST_SIDES:
            raise wrong_dice()
        if pool.count < 1 or pool.sides < 1:
            return 0
        for way, figure in modifiers:
            pool = _modified(pool, way, whole(_known(figure(scope))))
        return pool

    return gather


def _modified(pool: Pool, way: str, figure: int) -> Pool:
    if way == "!":
        if figure <= pool.faces[0]:
            raise FormulaError(_("Those dice would explode on every face."))
        return replace(pool, explodes_from=figure)
    if way[0] == "r":
        pool = replace(pool, reroll=(way.lstrip("r") or "=", figure), insists=way.startswith("rr"))
        if pool.insists and pool.rerolls(pool.faces[0]) and pool.rerolls(pool.faces[-1]):
            raise FormulaError(_("Those dice would be rolled again on every face."))
        return pool
    return replace(pool, keep=(way, figure)) if way[0] in "kd" else replace(pool, success=(way, figure))


def _known(value: object) -> object:
    if isinstance(value, Node):
        raise not_rolled_yet()
    return value


def not_rolled_yet() -> FormulaError:
    return FormulaError(_("Dice cannot stand where a fixed value is needed."))


def too_many_dice() -> FormulaError:
    return FormulaError(_("A roll holds at most {most} dice.", most=MOST_DICE))


def wrong_dice() -> FormulaError:
    return FormulaError(_("A roll needs at least one die, of 2 to {most} sides.", most=MOST_SIDES))
