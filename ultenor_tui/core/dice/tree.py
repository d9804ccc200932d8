"""The tree that a roll or a formula is read into, its limits, and how it is written back."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from msgspec import Struct

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.text.words import Text

MOST_DICE = 1000
MOST_SIDES = 1000
MOST_REPEATS = 20
"""How often one die may explode, or be rolled again."""
MOST_CHARACTERS = 1000
MOST_PARTS = 400
MOST_DEPTH = 20
LARGEST = 10**9

Test: TypeAlias = tuple[str, int]
"""What a face is compared with, such as `(">=", 8)`."""


class FormulaError(Malformed):
    """A roll or a formula cannot be read, or cannot be worked out."""

    def __init__(self, reason: Text, column: int = 0) -> None:
        super().__init__(reason)
        self.column = column


class Node(Struct, frozen=True):
    pass


class Constant(Node, frozen=True):
    value: float | str | tuple[float | str, ...]


class Name(Node, frozen=True):
    name: str


class Sum(Node, frozen=True):
    terms: tuple[tuple[int, Node], ...]
    """Each with its sign, 1 or -1."""


class Operation(Node, frozen=True):
    """An operator or a function, with what it works on."""

    operator: str
    operands: tuple[Node, ...]


class WrittenDice(Node, frozen=True):
    """Dice whose figures may be formulas. Once those are known, they are a `Pool`."""

    count: Node
    sides: Node | None
    """None for Fudge dice."""
    modifiers: tuple[tuple[str, Node], ...] = ()


class Pool(Node, frozen=True):
    """Dice thrown together. Each is rolled again, explodes, and then is kept or dropped whole."""

    count: int
    sides: int
    fudge: bool = False
    reroll: Test | None = None
    insists: bool = False
    """A die is rolled again for as long as it meets `reroll`, rather than once."""
    explodes_from: int | None = None
    keep: tuple[str, int] | None = None
    success: Test | None = None
    """The faces that meet it are counted, and nothing is added up."""

    @property
    def is_plain(self) -> bool:
        return self == Pool(self.count, self.sides)

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fudge else range(1, self.sides + 1)

    @property
    def kept(self) -> int:
        if self.keep is None:
            return self.count
        way, number = self.keep[0], max(0, min(self.keep[1], self.count))
        return number if way[0] == "k" else self.count - number

    @property
    def keeps_highest(self) -> bool:
        return self.keep is None or self.keep[0] in ("kh", "dl")

    def rerolls(self, face: int) -> bool:
        return self.reroll is not None and _meets(face, self.reroll)

    def explodes(self, face: int) -> bool:
        return self.explodes_from is not None and face >= self.explodes_from

    def worth(self, face: int) -> int:
        return int(_meets(face, self.success)) if self.success else face

    def ends(self) -> tuple[int, int]:
        """The least and the most that it can come to."""
        last = [self.worth(face) for face in self.faces if not self.explodes(face)]
        before = [self.worth(face) for face in self.faces if self.explodes(face)]
        if not before:
            return self.kept * min(last), self.kept * max(last)
        least = min(min(last), min(before) * (MOST_REPEATS + 1))
        return self.kept * least, self.kept * (MOST_REPEATS * max(before) + max(last + before))


def _meets(face: int, test: Test) -> bool:
    sign, number = test
    return "=" in sign if face == number else (">" if face > number else "<") in sign


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Sum(terms):
            return tuple(term for _sign, term in terms)
        case Operation(_, operands):
            return operands
        case WrittenDice(count, sides, modifiers):
            return (count, *([sides] if sides else []), *(figure for _way, figure in modifiers))
    return ()


def walk(node: Node) -> Iterator[Node]:
    """The node and all under it, in the order in which they are rolled."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting.extend(reversed(children(node)))


COMPARISONS = ("==", "!=", "<=", ">=", "<", ">", "in", "not in")
PRODUCTS = ("*", "//", "/", "%")
_NOT, _COMPARISON, _SUM, _PRODUCT, _ATOM = range(3, 8)
_BINDING = {"or": 1, "and": 2, "not": _NOT}
_BINDING |= dict.fromkeys(COMPARISONS, _COMPARISON) | dict.fromkeys(PRODUCTS, _PRODUCT)


def spelled(node: Node, thrown: Callable[[Pool], str] | None = None, within: int = 0) -> str:
    """The tidy text of a tree. With `thrown`, which says what each pool showed, it is a roll's working."""

    def part(child: Node, within: int = 0) -> str:
        return spelled(child, thrown, within)

    binding = _ATOM
    match node:
        case Constant(value):
            text = _literal(value)
            binding = _SUM if text[0] == "-" else _ATOM
        case Name(name):
            text = name
        case Pool():
            text = thrown(node) if thrown else _pool(node)
            binding = _SUM if thrown and text[0] != "[" and not text.isdecimal() else _ATOM
        case WrittenDice(count, sides, modifiers):
            text = f"{_figure(count)}d{_figure(sides) if sides else 'F'}"
            text += "".join(way + _figure(figure) for way, figure in modifiers)
        case Sum(terms):
            minus = "−" if thrown else "-"
            parts = (
                f"+{part(term, _SUM if isinstance(term, Pool) else _PRODUCT)}"
                if sign > 0
                else minus + part(term, _PRODUCT)
                for sign, term in terms
            )
            text, binding = "".join(parts).removeprefix("+"), _SUM
        case Operation("not", (operand,)):
            text, binding = f"not {part(operand, _NOT)}", _NOT
        case Operation("list", items):
            text = f"[{', '.join(map(part, items))}]"
        case Operation(operator, (left, right)) if operator in _BINDING:
            binding = _BINDING[operator]
            between = operator if binding == _PRODUCT else f" {operator} "
            text = part(left, binding + (binding == _COMPARISON)) + between + part(right, binding + 1)
        case Operation(operator, operands):
            text = f"{operator}({','.join(map(part, operands))})"
    return f"({text})" if binding < within else text


def _literal(value: float | str | tuple[float | str, ...]) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, str):
        return f'"{value}"' if "'" in value else f"'{value}'"
    return f"{value:.15f}".rstrip("0").rstrip(".")


def _figure(node: Node) -> str:
    text = spelled(node)
    return text if text.isdecimal() else f"({text})"


def _pool(pool: Pool) -> str:
    modifiers: list[Test | None] = []
    if pool.reroll:
        sign, face = pool.reroll
        modifiers.append((("rr" if pool.insists else "r") + ("" if sign == "=" else sign), face))
    if pool.explodes_from is not None:
        modifiers.append(("!", pool.explodes_from))
    text = f"{pool.count}d{'F' if pool.fudge else pool.sides}"
    for way, number in filter(None, (*modifiers, pool.keep, pool.success)):
        is_usual = way == "!" and number == pool.faces[-1] and not (pool.success and pool.success[0] == "=")
        text += way if is_usual else way + _figure(Constant(number))
    return text
