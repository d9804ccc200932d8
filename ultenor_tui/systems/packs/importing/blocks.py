"""Finds the stat blocks in a text, and cuts each into its name, its opening lines and its entries."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ultenor_tui.api.game import Imported
from ultenor_tui.api.kinds import Malformed
from ultenor_tui.api.words import _, fold_key, shorten
from ultenor_tui.systems.packs.importing.creature import Draft, Entry
from ultenor_tui.systems.packs.importing.json_layouts import STARTS_ENTRY, written_out
from ultenor_tui.systems.packs.importing.readings import LONGEST_BLOCK, Clock, Readings, require_short
from ultenor_tui.systems.packs.rulebook import BookedGame

_SECONDS, _CHARACTERS_A_SECOND = 2, 50_000
_PLAIN = str.maketrans("−–—‑’\t\xa0|\0", "----'    ", "*\xad\u200b\ufeff")
_FRONT_MATTER = re.compile(r"\A\s*---\s*\n(?:\w+:.*\n){1,50}---")
_WRAPPING = re.compile(r"\x1b\[[\d;]{0,20}m|^```\w*", re.MULTILINE)
"""A terminal's colours, and the fence round a block of Markdown."""
_MARKUP = re.compile(r"^[\s#>•:-]+|(?<!\w)_+|_(?!\w)")
_TITLED = re.compile(r"([^\W\d][^.:()]{0,50}?)(?: ?\(([^()]{1,80})\))?\. ([^\d+-].*)")
_LONGEST_SMALL_WORD = 4
"""Such as `of` or `with`, which a title need not capitalise."""
_readings = lru_cache(maxsize=4)(Readings)


def creatures_in(game: BookedGame, text: str) -> list[Imported] | None:
    readings = _readings(game)
    readings.clock = Clock(_SECONDS + len(text) / _CHARACTERS_A_SECOND)
    text = _WRAPPING.sub("", text)
    if not re.match(r"\s*(\{|\[\s*[{\]])", text):
        lines = _tidy(_FRONT_MATTER.sub("", text).splitlines())
        return [_read(readings, *block).imported() for block in _blocks(readings, lines)] or None
    found = []
    for (name, *lines), dropped in written_out(readings, text):
        draft = _read(readings, name, _tidy(lines))
        draft.remarks += [_("Passed over: {names}", names=list(map(shorten, dropped)))] * bool(dropped)
        found.append(draft.imported())
    return found or None


def _tidy(lines: list[str]) -> list[str]:
    """Without Markdown's marks or blank lines."""
    return [tidy for line in lines if (tidy := " ".join(_MARKUP.sub("", line.translate(_PLAIN)).split()))]


def _blocks(readings: Readings, lines: list[str]) -> Iterator[tuple[str, list[str]]]:
    """A name stands before the marker on its line, or else on the nearest line above that can be one."""
    marker = readings.pattern(readings.layout.marker)
    starts: list[tuple[int, str]] = []
    floor = 0
    for place, line in enumerate(lines):
        readings.clock.check()
        if (found := marker.search(line[:LONGEST_BLOCK])) is None:
            continue
        before = line[: found.spans[0][0]]
        if re.fullmatch(r"[^\W\d][^.:]{0,60}[:,.-] ?", before) and before[0].isupper():
            lines[place] = line[len(before) :]
            starts.append((place, before.strip(" :,.-")))
        elif not before:
            above = (each for each in range(place - 1, floor - 1, -1) if _may_be_name(readings, lines[each]))
            if (at := next(above, None)) is not None:
                starts.append((at, lines[at]))
                lines[at] = ""
            elif not starts:
                raise Malformed(_("The name is missing."))
        else:
            continue
        floor = place + 1
    for (start, name), (end, _next) in zip(starts, [*starts[1:], (len(lines), "")], strict=False):
        yield name.title() if name.isupper() else name, list(filter(None, lines[start:end]))


def _may_be_name(readings: Readings, line: str) -> bool:
    if len(line) > 80 or line.endswith("."):
        return False
    return "," not in line or not readings.read("sheet", readings.reworded(line), []).values


def _read(readings: Readings, name: str, lines: list[str]) -> Draft:
    require_short(sum(map(len, lines)))
    headings = {fold_key(each): each for each in readings.layout.headings}
    opening, entries, heading = list[str](), list[Entry](), ""
    current = opening
    for line in lines:
        if fold_key(line) in headings:
            heading, current = headings[fold_key(line)], []
            entries.append(Entry("", "", current, heading))
        elif line.startswith(STARTS_ENTRY):
            known = _TITLED.fullmatch(line := line[1:].strip())
            current = [known[3] if known else line] * bool(line)
            entries.append(Entry(known[1] if known else "", (known and known[2]) or "", current, heading))
        elif headings and (titled := _titled(line, "" if current is opening or not current else current[-1])):
            current = [titled[3]]
            entries.append(Entry(titled[1], titled[2] or "", current, heading))
        elif current and _runs_on(current[-1], line, current is opening):
            current[-1] += f" {line}"
        else:
            current.append(line)
    return Draft(readings, name, opening, [each for each in entries if each.lines])


def _titled(line: str, previous: str) -> re.Match[str] | None:
    """A line that was wrapped in mid-sentence starts no entry, whatever it looks like."""
    found = _TITLED.fullmatch(line)
    if (
        not found
        or not line[0].isupper()
        or (previous and previous[-1] not in ".!?):" and ":" not in previous[:30])
    ):
        return None
    *others, last = found[1].split()
    is_title = all(not each.islower() or len(each) <= _LONGEST_SMALL_WORD for each in others)
    return (
        found
        if (len(others) < 2 or (is_title and not last.islower())) and not any(map(str.isdigit, found[1]))
        else None
    )


def _runs_on(previous: str, line: str, is_opening: bool) -> bool:
    return line[0].islower() or previous.endswith(",") or not (is_opening or ":" in line[:30])
