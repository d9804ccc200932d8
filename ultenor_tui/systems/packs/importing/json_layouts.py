"""Writes a creature in JSON out as a stat block, so that one reader serves for both."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from ultenor_tui.api.kinds import Malformed
from ultenor_tui.api.words import _
from ultenor_tui.systems.packs.format import JsonLayout, StatBlock
from ultenor_tui.systems.packs.importing.readings import LONGEST_BLOCK, Readings, require_short

STARTS_ENTRY = "\x01"
"""Before a line that is known to, so that nothing need be guessed from its looks."""
_PATH = re.compile(r"\{([^{}]*)\}")
_OPTIONAL = re.compile(r"\[([^\[\]]*)\]")
_DEEPEST = 3
"""Lists and tables that creatures may be wrapped in."""


class Written(NamedTuple):
    lines: list[str]
    dropped: list[str]
    """The keys that hold something and that no line uses."""


def written_out(readings: Readings, text: str) -> Iterator[Written]:
    try:
        data = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Malformed(
            _("It cannot be read as {format}: {cause}", format="JSON", cause=str(error))
        ) from None
    for layout, creature in _creatures(readings.layout, data, _DEEPEST):
        require_short(len(msgspec.json.encode(creature)), 4 * LONGEST_BLOCK)
        lines, length = [], 0
        for line in _lines(layout, creature):
            readings.clock.check()
            require_short(length := length + len(line))
            lines.append(line)
        yield Written(lines, _dropped(layout, creature))


def _creatures(block: StatBlock, data: Any, depth: int) -> Iterator[tuple[JsonLayout, dict[str, Any]]]:
    if isinstance(data, dict):
        if layout := next((each for each in block.json.values() if data.keys() >= {*each.needs}), None):
            yield layout, data
            return
        data = list(data.values())
    for each in data if isinstance(data, list) and depth else ():
        yield from _creatures(block, each, depth - 1)


def _lines(layout: JsonLayout, creature: dict[str, Any]) -> Iterator[str]:
    for line in layout.lines:
        if isinstance(line, str):
            yield " ".join(_filled(line, creature).split())
        elif entries := _at(creature, line.each):
            yield from line.heading.splitlines()
            for each in entries:
                yield from (STARTS_ENTRY * bool(line.heading) + _filled(line.line, each)).split("\n")


def _filled(template: str, data: Any) -> str:
    """Empty if a value is missing, unless that is in square brackets, which are then left out alone."""
    filled = []
    for place, part in enumerate(_OPTIONAL.split(template)):
        texts = {path: ", ".join(map(_text, _at(data, path))) for path in _PATH.findall(part)}
        if all(texts.values()):
            filled.append(_PATH.sub(lambda found: texts[found[1]], part))  # noqa: B023
        elif place % 2 == 0:
            return ""
    return "".join(filled)


def _at(data: Any, path: str) -> list[Any]:
    """A list on the way stands for each of its entries."""
    found = [data]
    for key in path.split("."):
        values = [each.get(key) for each in found if isinstance(each, dict)]
        found = [each for value in values for each in (value if isinstance(value, list) else [value])]
    return [each for each in found if each not in (None, "", {}, [])]


def _text(value: Any, depth: int = _DEEPEST) -> str:
    if not isinstance(value, dict | list):
        return f"{value:g}" if isinstance(value, float) else str(value)
    parts = (
        [f"{key} {_text(each, depth - 1)}" for key, each in value.items()]
        if isinstance(value, dict) and depth
        else []
    )
    return ", ".join(parts).replace("_", " ")


def _dropped(layout: JsonLayout, creature: dict[str, Any]) -> list[str]:
    paths = (
        path
        for line in layout.lines
        for path in (_PATH.findall(line) if isinstance(line, str) else [line.each])
    )
    known = {*(path.partition(".")[0] for path in paths), *layout.ignores}
    return [key for key, value in creature.items() if value and key not in known]
