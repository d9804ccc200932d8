"""A formula: numbers, dice and named values, checked once and then worked out many times."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import Protocol, TypeAlias

from ultenor_tui.core.dice.compiling import compiled, name_in, not_rolled_yet
from ultenor_tui.core.dice.expression import Expression, expression_of, tree_of
from ultenor_tui.core.dice.operations import whole
from ultenor_tui.core.dice.parser import parse
from ultenor_tui.core.dice.tree import Constant, Node, Sum, WrittenDice, spelled, walk

Value: TypeAlias = float | str | Sequence[float | str] | Expression | None
"""What a name stands for. None reads as 0, and an `Expression` is dice that are not rolled yet."""


class Scope(Protocol):
    """Where a formula finds its names, and the functions that were added to it. A `dict` is one."""

    def __getitem__(self, name: str, /) -> Value | Callable[..., Value]: ...


class Formula:
    """Such as `(might+skill)d6>=5`. It may use only `names`, or any if that is None.

    `functions` says how many arguments each function of the scope's takes.
    """

    def __init__(
        self, text: str, names: Collection[str] | None = None, functions: Mapping[str, int] | None = None
    ) -> None:
        self._compile(text, parse(text, names, functions or {}))

    def _compile(self, text: str, tree: Node) -> None:
        self.text, self._tree, self._run = text, tree, compiled(tree, _taken)
        self.names = frozenset(filter(None, map(name_in, walk(tree))))
        self.has_dice = any(isinstance(node, WrittenDice) for node in walk(tree))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Formula({self.text!r})"

    def value(self, scope: Scope) -> Value:
        """An `Expression` if dice remain."""
        value: Value | Node = self._run(scope)
        return expression_of(value) if isinstance(value, Node) else value

    def number(self, scope: Scope) -> int:
        """Rounded down. Refused if dice remain."""
        value = self._run(scope)
        if isinstance(value, Node):
            raise not_rolled_yet()
        return whole(value)

    def holds(self, scope: Scope) -> bool:
        """Whether it is anything but false, 0 or empty. Refused if dice remain."""
        value = self._run(scope)
        if isinstance(value, Node):
            raise not_rolled_yet()
        return bool(value)

    def dice(self, scope: Scope) -> Expression:
        """With its names filled in, ready to be rolled or to give its odds."""
        value = self._run(scope)
        return expression_of(value) if isinstance(value, Node) else Expression((), whole(value))

    @cached_property
    def terms(self) -> tuple["Formula", ...]:
        """The parts that it adds up, each with its sign, for a working."""
        if not isinstance(self._tree, Sum):
            return (self,)
        trees = [term if sign > 0 else Sum(((sign, term),)) for sign, term in self._tree.terms]
        terms = tuple(Formula.__new__(Formula) for _tree in trees)
        for term, tree in zip(terms, trees, strict=True):
            term._compile(spelled(tree), tree)
        return terms

    @cached_property
    def label(self) -> str:
        """What a term is called: its text without its sign, or nothing for a bare number."""
        tree = self._tree
        if isinstance(tree, Sum) and len(tree.terms) == 1:
            tree = tree.terms[0][1]
        return "" if isinstance(tree, Constant) else spelled(tree)


def _taken(value: object) -> object:
    if type(value) is Expression:
        return tree_of(value) if value.dice else value.bonus
    return 0 if value is None else value
