"""The line on which each value of a TOML file stands, which tomllib does not keep."""

import re
import tomllib
from collections.abc import Callable

from ultenor_tui.systems.packs.mistakes import Keys

_TOKEN = re.compile(
    r"""
      \#.* | \n | [\[\]{}=,]
    | (?: \"\"\"(?:\\[\s\S]|[^\\])*?\"{3,5} | '''[\s\S]*?'{3,5} | "(?:\\.|[^"\\])*" | '[^']*'
        | [^\s\[\]{}=,\#"'] | [ \t] )++
    """,
    re.VERBOSE,
)


def line_finder(text: str) -> Callable[[Keys], int]:
    """For valid TOML. A key that is not there has the line of the section that lacks it."""
    lines = _Scan(text).lines

    def line_of(path: Keys) -> int:
        return next(lines[path[:end]] for end in range(len(path), -1, -1) if path[:end] in lines)

    return line_of


class _Scan:
    def __init__(self, text: str) -> None:
        self.lines: dict[Keys, int] = {(): 1}
        self._lengths: dict[Keys, int] = {}
        """Of the lists that are written as `[[sections]]`."""
        self._tokens: list[tuple[str, int]] = []
        line = 1
        for token in _TOKEN.findall(text):
            if token.strip() and token[0] != "#":
                self._tokens.append((token, line))
            line += token.count("\n")
        self._tokens.reverse()
        section: Keys = ()
        while self._tokens:
            if self._took("["):
                section = self._heading()
            else:
                self._pair(section)

    def _took(self, token: str) -> bool:
        return self._tokens[-1][0] == token and bool(self._tokens.pop())

    def _heading(self) -> Keys:
        is_listed = self._took("[")
        line, path = self._tokens[-1][1], self._key(())
        del self._tokens[-1 - is_listed :]
        if is_listed:
            self._lengths[path] = self._lengths.get(path, 0) + 1
            path += (self._lengths[path] - 1,)
        self.lines[path] = line
        return path

    def _key(self, path: Keys) -> Keys:
        token, line = self._tokens.pop()
        nested = tomllib.loads(f"{token} = 0")
        while nested:
            [(key, nested)] = nested.items()
            path += (self._lengths[path] - 1, key) if path in self._lengths else (key,)
            self.lines.setdefault(path, line)
        return path

    def _pair(self, section: Keys) -> None:
        path = self._key(section)
        self._took("=")
        self._value(path)

    def _value(self, path: Keys) -> None:
        token, line = self._tokens.pop()
        self.lines.setdefault(path, line)
        place = 0
        while token in ("[", "{") and not self._took("]" if token == "[" else "}"):
            if token == "[":
                self._value((*path, place))
            else:
                self._pair(path)
            place += self._took(",")
