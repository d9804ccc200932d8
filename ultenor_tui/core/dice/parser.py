"""Reading a formula, or a roll, into a tree."""

import re
from collections.abc import Callable, Collection, Mapping
from itertools import islice

from ultenor_tui.core.dice.operations import FUNCTIONS
from ultenor_tui.core.dice.tree import (
    LARGEST,
    MOST_CHARACTERS,
    MOST_DEPTH,
    MOST_PARTS,
    Constant,
    FormulaError,
    Name,
    Node,
    Operation,
    Sum,
    WrittenDice,
    children,
    walk,
)
from ultenor_tui.core.text.spelling import shorten, with_suggestion
from ultenor_tui.core.text.words import Text, _

_AS_TYPED = str.maketrans("−–×÷‘’“”", "--*/''\"\"")
_NAME = r"[^\W\d]\w*(?:\.\w+)*"
_DIE = r"(?i:d(?=[0-9%(]|f(?:\b|[kd][hl]|[kr]+[0-9<>=(])))"
_KEYWORDS = ("and", "or", "not", "in", "if", "else")
_TRUTHS = {"true": True, "false": False}
_FROM_ELSEWHERE = {"&": "and", "|": "or", "!": "not", "?": "if(…, …, …)", "x": "*"}
_TALLEST = 5 * MOST_DEPTH
"""Trees are walked by recursion, and a chain such as `2*2*2` is as tall as it is long."""


def parse(text: str, names: Collection[str] | None, functions: Mapping[str, int]) -> Node:
    """With `names` of None, any name is let through."""
    return _Parser(text, names, functions, is_roll=False).whole()


def parse_roll(text: str) -> Node:
    """A roll has no names, text or logic, so a comparison always counts successes."""
    return _Parser(text, (), {}, is_roll=True).whole()


class _Parser:
    """Recursive descent, with a method for each level of binding, from the loosest."""

    def __init__(
        self, text: str, names: Collection[str] | None, functions: Mapping[str, int], is_roll: bool
    ) -> None:
        self.text, self.names, self.is_roll = text.translate(_AS_TYPED), names, is_roll
        self.functions = {**functions, **FUNCTIONS}
        self.at = self.depth = 0

    def whole(self) -> Node:
        if len(self.text) > MOST_CHARACTERS:
            raise FormulaError(_("A formula holds at most {most} characters.", most=MOST_CHARACTERS), 1)
        tree = self._formula()
        if not self._take(r"\Z"):
            raise self._unexpected()
        check_size(tree)
        return tree

    def _formula(self) -> Node:
        return self._nested(self._sum if self.is_roll else self._conditional)

    def _conditional(self) -> Node:
        node = self._chain(r"or\b", lambda: self._chain(r"and\b", self._negation))
        if not self._take(r"if\b"):
            return node
        condition = self._chain(r"or\b", lambda: self._chain(r"and\b", self._negation))
        self._expect(r"else\b", "else")
        return Operation("if", (condition, node, self._formula()))

    def _negation(self) -> Node:
        if self._take(r"not\b"):
            return Operation("not", (self._nested(self._negation),))
        left = self._sum()
        if not (found := self._take(r"[=!<>]=|[<>=]|in\b|not\s+in\b")):
            return left
        operator = "==" if found[0] == "=" else " ".join(found[0].split())
        node = Operation(operator, (left, self._sum()))
        if found := self._take("[=!<>]=|[<>=]"):
            raise self._error(_("Join two comparisons with “and”."), found.start())
        return node

    def _sum(self) -> Node:
        terms: list[tuple[int, Node]] = []
        while (found := self._take("[+-]")) or not terms:
            terms.append((-1 if found and found[0] == "-" else 1, self._chain("//|[*/%]", self._factor)))
        return terms[0][1] if len(terms) == 1 and terms[0][0] > 0 else Sum(tuple(terms))

    def _factor(self) -> Node:
        if self._take("-"):
            return Sum(((-1, self._nested(self._factor)),))
        if self._take(_DIE):
            return self._dice(Constant(1))
        if node := self._number() or self._bracketed():
            return self._dice(node) if self._take(_DIE, touching=True) else node
        if not self.is_roll:
            if found := self._take("'[^']*'|\"[^\"]*\""):
                return Constant(found[0][1:-1])
            if self._take(r"\["):
                return Operation("list", () if self._take(r"\]") else self._arguments("]"))
            if found := self._take("['\"]"):
                raise self._error(_("“{text}” is missing.", text=found[0]), len(self.text))
        return self._named()

    def _dice(self, count: Node) -> Node:
        sides = None
        if not self._take("[fF]", touching=True):
            sides = Constant(100) if self._take("%", touching=True) else self._needed_figure()
        modifiers: dict[str, tuple[str, Node]] = {}
        while found := self._take("(?i:(rr|ro?)([<>]=?|=?)|k[hl]?|d[hl]|!(?!=))", touching=True):
            way = found[0].lower()
            if found[1]:
                job, modifier = "reroll", (way.replace("o", ""), self._needed_figure())
            elif way == "!":
                job, modifier = "explode", (way, self._figure() or sides or Constant(1))
            else:
                job, modifier = "keep", ("kh" if way == "k" else way, self._figure() or Constant(1))
            if job in modifiers:
                raise self._error(_("“{text}” is not expected here.", text=found[0]), found.start())
            modifiers[job] = modifier
        if found := self._take("[<>]=?|=(?!=)", touching=not self.is_roll):
            modifiers["success"] = (found[0], self._number() or self._bracketed() or self._named())
        return WrittenDice(count, sides, tuple(modifiers.values()))

    def _figure(self) -> Node | None:
        """A number or a bracket, right after one of the letters of dice."""
        if self._take("(?=[0-9(])", touching=True):
            return self._number() or self._bracketed()
        return None

    def _needed_figure(self) -> Node:
        if figure := self._figure():
            return figure
        raise self._error(_("A number is missing."), self.at)

    def _number(self) -> Node | None:
        if not (found := self._take(r"[0-9]+(\.[0-9]+)?")):
            return None
        if float(found[0]) > LARGEST:
            raise self._error(_("A number in a formula may not pass {most}.", most=LARGEST), found.start())
        return Constant(float(found[0]) if found[1] else int(found[0]))

    def _bracketed(self) -> Node | None:
        if not self._take(r"\("):
            return None
        node = self._formula()
        self._expect(r"\)", ")")
        return node

    def _named(self) -> Node:
        if not (found := self._take(_NAME)):
            raise self._unexpected()
        name, start = found[0], found.start()
        if (name in self.functions or name not in _KEYWORDS) and self._take(r"\("):
            return self._call(name, start)
        if name in _KEYWORDS:
            raise self._error(_("“{text}” is not expected here.", text=name), start)
        if name in _TRUTHS and not self.is_roll:
            return Constant(_TRUTHS[name])
        if self.names is not None and name not in self.names:
            reason = _("Nothing is called “{name}”.", name=shorten(name))
            raise self._error(with_suggestion(reason, name, [*self.names, *_TRUTHS]), start)
        return Name(name)

    def _call(self, name: str, start: int) -> Node:
        if name not in self.functions:
            reason = _("There is no function “{name}”.", name=shorten(name))
            raise self._error(with_suggestion(reason, name, self.functions), start)
        arguments, wanted = self._arguments(")"), self.functions[name]
        if wanted and len(arguments) != wanted:
            shape = f"{name}({', '.join('…' * wanted)})"
            raise self._error(_("Write it as {shape}.", shape=shape), start)
        return Operation(name, arguments)

    def _arguments(self, closing: str) -> tuple[Node, ...]:
        arguments = [self._formula()]
        while self._take(","):
            arguments.append(self._formula())
        self._expect(re.escape(closing), closing)
        return tuple(arguments)

    def _chain(self, operators: str, operand: Callable[[], Node]) -> Node:
        node = operand()
        while found := self._take(operators):
            node = Operation(found[0], (node, operand()))
        return node

    def _nested(self, read: Callable[[], Node]) -> Node:
        if self.depth > MOST_DEPTH:
            raise self._error(
                _("A formula goes at most {most} brackets deep.", most=MOST_DEPTH), self._past_spaces()
            )
        self.depth += 1
        node = read()
        self.depth -= 1
        return node

    def _take(self, pattern: str, touching: bool = False) -> re.Match[str] | None:
        found = re.compile(pattern).match(self.text, self.at if touching else self._past_spaces())
        if found:
            self.at = found.end()
        return found

    def _past_spaces(self) -> int:
        return len(self.text) - len(self.text[self.at :].lstrip())

    def _expect(self, pattern: str, shown: str) -> None:
        if not self._take(pattern):
            raise self._error(_("“{text}” is missing.", text=shown), self._past_spaces())

    def _unexpected(self) -> FormulaError:
        if not (found := self._take(r"\w+|\S")):
            return self._error(_("A number is missing."), len(self.text))
        reason = _("“{text}” is not expected here.", text=shorten(found[0]))
        if re.fullmatch(r"d[0-9]+", found[0]):
            reason = _("Write dice as in 2d6 or (level+1)d6, with no space.")
        meant = _FROM_ELSEWHERE.get(found[0].rstrip("0123456789"))
        known = [meant] if meant else () if self.is_roll else _KEYWORDS
        return self._error(with_suggestion(reason, meant or found[0], known), found.start())

    def _error(self, reason: Text, at: int) -> FormulaError:
        return FormulaError(_("Column {column}: {reason}", column=at + 1, reason=reason), at + 1)


def check_size(tree: Node) -> None:
    if not any(True for _node in islice(walk(tree), MOST_PARTS, None)):
        level = [tree]
        for _height in range(_TALLEST):
            if not (level := [child for node in level for child in children(node)]):
                return
    raise FormulaError(_("That formula has too many parts."), 1)
