"""The comments that someone wrote in a TOML file, carried over when the app writes the file afresh."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ultenor_tui.core.text.spelling import fold_key

_TOKEN = re.compile(
    r'''(?P<comment>\#[^\r\n]*) | (?P<end>\n)
    | """(?:\\.|[^\\])*?"{3,5} | \'\'\'.*?'{3,5} | "(?:\\.|[^"\\\n])*" | '[^'\n]*' | [^#\n"']+ | .''',
    re.VERBOSE | re.DOTALL,
)


class _Line(NamedTuple):
    code: str
    comment: str
    place: tuple[str, str] | None
    """The table that it is in and the key that it sets, if it sets one or opens a table."""


def with_comments_of(former: str, fresh: str, meaning: Callable[[str, bool], str]) -> str:
    """Each comment stays above or beside its key, or goes above the next if that key is gone.

    `meaning` gives one spelling for all those of a key, which is in a table or at the top.
    """
    lines = list(_lines(fresh.rstrip("\n"), meaning))
    places = {line.place for line in lines if line.place}
    above: dict[tuple[str, str] | None, list[str]] = {}
    beside: dict[tuple[str, str] | None, str] = {}
    waiting: list[str] = []
    for line in _lines(former, meaning):
        if line.place in places:
            above[line.place], beside[line.place], waiting = waiting, line.comment, []
            places.remove(line.place)
        elif line.comment:
            waiting.append(line.comment)
    written: list[str] = []
    for line in lines:
        written += [*above.get(line.place, ()), f"{line.code}  {beside.get(line.place, '')}".rstrip()]
    return "\n".join((*written, *waiting, ""))


def _lines(text: str, meaning: Callable[[str, bool], str]) -> Iterator[_Line]:
    table = code = comment = ""
    for token in _TOKEN.finditer(text + "\n"):
        if token["comment"]:
            comment = token[0].rstrip()
        elif not token["end"]:
            code += token[0]
        else:
            key, equals, _value = (part.strip(" \t\r\"'") for part in code.partition("="))
            if opens := code.lstrip().startswith("["):
                table = fold_key(key.rpartition(".")[2].strip("[]\"' "))
            place = (table, "") if opens else (table, meaning(key, bool(table))) if equals else None
            yield _Line(code, comment, place)
            code = comment = ""
