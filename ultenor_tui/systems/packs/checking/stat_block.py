"""Mistakes in the patterns by which a pack reads stat blocks."""

from collections.abc import Callable, Iterator
from functools import partial

import msgspec

from ultenor_tui.api.kinds import Malformed
from ultenor_tui.api.words import _
from ultenor_tui.systems.packs.checking.parts import Mistakes, lacking, references
from ultenor_tui.systems.packs.importing.patterns import Pattern
from ultenor_tui.systems.packs.importing.readings import INLINE_SHAPES, LONGEST_BLOCK, Readings
from ultenor_tui.systems.packs.mistakes import Keys, Mistake
from ultenor_tui.systems.packs.rulebook import BookedGame

_AT = ("stat_block",)


def mistakes_in_patterns(game: BookedGame) -> Mistakes:
    """The rest of the pack must be sound, since patterns name its fields."""
    pack = game.book.pack
    if (block := pack.stat_block) is None:
        return
    if len(msgspec.json.encode(block)) > LONGEST_BLOCK:
        yield Mistake(_AT, _("The text is longer than {most} characters.", most=LONGEST_BLOCK))
        return
    for path, prepare in _parts(Readings(game)):
        try:
            prepare()
        except Malformed as fault:
            yield Mistake((*_AT, *path), fault.reason)
    for key, fields in (("unplayed", pack.fields), ("rider", pack.weapon)):
        yield from references(_AT, block, [id_ for id_, each in fields.items() if each.kind == "text"], key)
    if block.strikes and not pack.attack:
        yield lacking((*_AT, "strikes"), "[attack]")


def _parts(readings: Readings) -> Iterator[tuple[Keys, Callable[[], object]]]:
    block = readings.layout
    yield ("marker",), partial(Pattern, block.marker)
    for key, shapes in (("strikes", {}), ("instead", {}), ("inline_weapon", INLINE_SHAPES)):
        if source := getattr(block, key):
            yield (key,), partial(Pattern, source, shapes)
    for source in block.replace:
        yield ("replace", source), partial(Pattern, source)
    for heading, values in block.headings.items():
        yield ("headings", heading), partial(readings.power.given, values)
    for section in ("sheet", "traits", "weapon", "power"):
        for place, reading in enumerate(getattr(block, section)):
            yield (section, place), partial(getattr(readings, section).rule, reading)
