"""The small language in which a pack says what to look for in a stat block.

Packs come from strangers, so it is not regular expressions. It compiles to ones in which no part is
ever tried twice and every repeat has a limit, and a search takes time in step with its text.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ultenor_tui.api.kinds import Malformed
from ultenor_tui.api.words import _, shorten, with_suggestion

_WHOLE = r"(?:\d{1,3}(?:,\d{3})+|\d{1,7})"
_TERM = r"(?:\d{0,3}d\d{1,3}|\d{1,4})"
NUMBER = rf"(?:[+-] ?)?(?<![\d,]){_WHOLE}(?!d?\d)"
DICE = rf"(?<!\w){_TERM}(?: ?[+-] ?{_TERM}){{0,5}}"
WORD = r"(?<!\w)[\w/]{1,40}"
LINE = r"[^\n]{1,2000}"
TITLE = r"(?<!\w)[^\W\d][\w' -]{0,40}"
ASIDE = r"[^()\n]{1,200}"
_TOKEN = re.compile(r"\{[^{}]*\}|\s+|\w+|.")
_CLOSING = {"[": "]", "<": ">"}
_DEEPEST = 4


class Match(NamedTuple):
    values: dict[str, str]
    spans: list[tuple[int, int]]
    """One for each of the parts that `...` separates."""


class Pattern:
    """`shapes` has, for each name that may stand in braces, the expression that its value matches."""

    def __init__(self, source: str, shapes: Mapping[str, str] = {}) -> None:
        self._shapes, self._names = shapes, list[str]()
        self._parts = [
            re.compile(rf"(?!\s){self._compiled(part.strip())}", re.IGNORECASE)
            for part in source.split("...")
        ]
        if any(part.match("") for part in self._parts):
            raise Malformed(_("A pattern needs something to look for, on each side of any “...”."))

    def search(self, text: str, start: int = 0) -> Match | None:
        found = Match({}, [])
        for part in self._parts:
            if (match := part.search(text, start)) is None:
                return None
            given = ((self._names[int(key[1:])], value) for key, value in match.groupdict().items())
            found.values.update((name, value.strip()) for name, value in given if value and name != "#")
            found.spans.append(match.span())
            start = match.end()
        return found

    def all_in(self, text: str) -> Iterable[Match]:
        start = 0
        while found := self.search(text, start):
            yield found
            start = max(found.spans[-1][1], start + 1)

    def _compiled(self, source: str) -> str:
        pieces, opened = list[str](), list[str]()
        for token in _TOKEN.findall(source):
            if token in _CLOSING and len(opened) < _DEEPEST:
                opened.append(_CLOSING[token])
                pieces.append("(?>")
            elif opened and token == opened[-1]:
                pieces.append("|)" if opened.pop() == "]" else ")")
            elif token in "[]<>{}" or (token == "|" and not opened):
                raise Malformed(_("The brackets of this pattern do not match."))
            else:
                pieces.append(self._piece(token))
        if opened:
            raise Malformed(_("The brackets of this pattern do not match."))
        return "".join(pieces)

    def _piece(self, token: str) -> str:
        if token.isspace():
            return r"\s{0,9}+"
        if token[0] != "{":
            return token if token == "|" else words([token])
        name, shapes = token[1:-1], {"#": NUMBER, **self._shapes}
        if name not in shapes:
            reason = _("Nothing here is called “{name}”.", name=shorten(name))
            raise Malformed(with_suggestion(reason, name, shapes))
        self._names.append(name)
        return f"(?P<g{len(self._names) - 1}>(?>{shapes[name]}))"


def words(among: Iterable[str]) -> str:
    """Matches any one of them, but not inside a longer word."""
    whole = (
        r"(?<![^\W\d])" * each[0].isalpha() + re.escape(each) + r"(?![^\W\d])" * each[-1].isalpha()
        for each in sorted(filter(None, among), key=len, reverse=True)
    )
    return f"(?:{'|'.join(whole) or '(?!)'})"


def without(text: str, found: Match) -> str:
    """What has been read is blanked, so that no later pattern reads it again. What precedes `...` is kept."""
    start, end = found.spans[-1]
    return text[:start] + re.sub(r"[^\n]", "\0", text[start:end]) + text[end:]
