"""Command lines built as data, so that nothing else has to quote."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from ultenor_tui.core.dice import Expression
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text.spelling import fold_key
from ultenor_tui.core.values.arguments import KEYWORDS

Argument: TypeAlias = str | int | Expression | Combatant | Sequence[Combatant | str] | Point | None
_NEEDS_QUOTES = re.compile(r'[\s"=#,“”„«»‹›‘]|^[0-9]+[^0-9]|^$')


class _Verbatim(str):
    """A word that is already as it must be typed."""


class Command:
    """Such as `Command("attack", orc, by=ana, with_="long bow", long=True).line`.

    A keyword argument is a pair, or a flag when it is True. None, False and the empty are left out.
    In place of the verb may stand a whole line as it was typed, to add to it.
    """

    def __init__(self, verb: str, /, *words: Argument, **pairs: Argument) -> None:
        self.verb, self.words, self.pairs = verb, words, pairs

    def plus(self, /, *words: Argument, **pairs: Argument) -> "Command":
        """With these words after its own, and these pairs added or in place of its own."""
        return Command(self.verb, *self.words, *words, **self.pairs | pairs)

    def then(self, keyword: str, *words: Argument) -> "Command":
        """With a keyword and what follows it, as in `then("vs", orc)`. If that is empty, with neither."""
        return self.plus(_Verbatim(keyword), *words) if not words or any(map(_written, words)) else self

    def quoting(self, text: str) -> "Command":
        """With users' text that follows a name, and might otherwise be read as the rest of a longer one."""
        return self.plus(_Verbatim(quote(text, always=True)))

    def setting(self, name: str, value: str = "") -> str:
        """The line with one more pair at its end. Left without its value, it clears or is typed on from."""
        return f"{self.line} {_pair(name, value)}"

    @property
    def line(self) -> str:
        return " ".join([self.verb, *self._written_words(), *self._written_pairs()])

    @property
    def unfinished(self) -> str:
        """The line with its words last and a space after them, for someone to type the next."""
        # Ahead of the words, a bare flag could be read as the first of them.
        flags = {name: "yes" for name, value in self.pairs.items() if value is True}
        return " ".join([self.verb, *self.plus(**flags)._written_pairs(), *self._written_words(), ""])

    def _written_words(self) -> list[str]:
        return [text for text in map(_written, self.words) if text]

    def _written_pairs(self) -> list[str]:
        given = {name.removesuffix("_"): value for name, value in self.pairs.items() if _written(value)}
        return [name if value is True else _pair(name, value) for name, value in given.items()]


def _pair(name: str, value: Argument) -> str:
    return f"{name if name.isidentifier() else quote(name)}={_written(value)}"


def _written(value: Argument) -> str:
    if value is None or value is False or value == "":
        return ""
    if isinstance(value, (int, Expression, _Verbatim)):
        return str(value)
    if isinstance(value, str):
        return quote(value)
    return naming(value) if isinstance(value, Combatant) else ",".join(map(_written, value))


def quote(word: str, always: bool = False) -> str:
    """The word as it must be typed to be read as one word, and as nothing else.

    `always` is for a word that follows a name, with which it might otherwise make a longer one.
    """
    if always or _NEEDS_QUOTES.search(word) or fold_key(word) in KEYWORDS:
        return '"' + word.replace('"', '""') + '"'
    return word


def naming(*whom: Combatant) -> str:
    """The combatants as one word of a command line."""
    return ",".join(quote(who.name, always=who.name.isdecimal()) for who in whom)
