"""A line is runs of text, each with its ink: the names of theme styles, laid one over another.

An ink may also hold a tag such as `who:3`, which says what a click on that run means.
"""

import re
from collections.abc import Iterable
from typing import TypeAlias

from rich.cells import cell_len

Run: TypeAlias = tuple[str, str]
Line: TypeAlias = list[Run]

_WORD = re.compile(r"(?:« )?[^ ]+(?: [?!:;»%](?![^ .,]))*| +")
"""French sets some marks off with a space, at which no line may break."""


def text_width(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def width_of(line: Line) -> int:
    return sum([text_width(text) for text, _ink in line])


def plain(line: Line) -> str:
    return "".join([text for text, _ink in line])


def inked(line: Line, over: str) -> Line:
    """What is lit stays so: its dark letters would be lost on a highlight."""
    return [(text, ink if ink.startswith("lit") else f"{ink} {over}") for text, ink in line] if over else line


def tagged(line: Line, name: str, value: object) -> Line:
    tag = f"{name}:{'space' if value == ' ' else value}"
    return [(text, f"{ink} {tag}") for text, ink in line]


def tag_at(line: Line, x: int, name: str) -> str | None:
    for text, ink in line:
        if (x := x - text_width(text)) < 0:
            tags = (word.partition(":") for word in ink.split() if ":" in word)
            return next(
                (" " if value == "space" else value for tag, _colon, value in tags if tag == name), None
            )
    return None


def clipped(line: Line, width: int) -> Line:
    """Cut to the width, with an ellipsis where something is lost."""
    if width_of(line) <= width:
        return line
    kept: Line = []
    room = width - 1
    for text, ink in line:
        head = _head(text, room)
        if text[len(head) : len(head) + 1].isdecimal():  # half a number would read as another
            head = head.rstrip("0123456789")
        kept.append((head, ink))
        room -= text_width(head)
        if head != text:
            return [*kept, ("…", ink)] if width > 0 else []
    return kept


def padded(line: Line, width: int) -> Line:
    line = clipped(line, width)
    return [*line, (" " * (width - width_of(line)), "")]


def strung(parts: Iterable[Line], between: Run = ("  ", "")) -> Line:
    line: Line = []
    for part in parts:
        if width_of(part):
            line += [between, *part] if line else part
    return line


def flowed(parts: Iterable[Line], width: int, between: Run = ("  ", "")) -> list[Line]:
    """The parts on as many lines as they need, none of them split."""
    lines: list[Line] = [[]]
    for part in parts:
        if lines[-1] and width_of(lines[-1]) + text_width(between[0]) + width_of(part) > width:
            lines.append([])
        lines[-1] = strung([lines[-1], part], between)
    return lines


def wrapped(line: Line, width: int, indent: int = 0) -> list[Line]:
    """Broken at spaces. Lines after the first are indented."""
    if width_of(line) <= width or width <= indent + 1:
        return [line]
    lines: list[Line] = [[]]
    used = 0
    for word in _words(line):
        size = width_of(word)
        if used + size > width and used > indent:
            lines.append([(" " * indent, "")])
            used = indent
            if plain(word).isspace():
                continue
        for text, ink in word:
            while used + text_width(text) > width:
                head = _head(text, width - used)
                lines[-1].append((head, ink))
                lines.append([(" " * indent, "")])
                text, used = text[len(head) :], indent
            lines[-1].append((text, ink))
            used += text_width(text)
    return [each for each in lines if plain(each).strip()] or [[]]


def _words(line: Line) -> list[Line]:
    """A word may span runs, as a name and the colon after it do."""
    words: list[Line] = []
    for text, ink in line:
        for index, piece in enumerate(_WORD.findall(text)):
            if not index and words and piece[0] != " " and words[-1][-1][0][0] != " ":
                words[-1].append((piece, ink))
            else:
                words.append([(piece, ink)])
    return words


def _head(text: str, width: int) -> str:
    head = text[: max(0, width)]
    while text_width(head) > width > -1 and head:
        head = head[:-1]
    return head
