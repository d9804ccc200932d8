"""Laying out the whole table: a map from a file, or another size.

The words for what a map loses on the way go into the log, so they are declared here: a save is read
without loading the importers.
"""

import re
from pathlib import PurePath
from typing import NamedTuple

from ultenor_tui.commands.tokens import is_quoted, unquote
from ultenor_tui.commands.verbs.table import drawing
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Context, Lookup, Verb
from ultenor_tui.core.state.events import FogSet, Moved, Said, TableLaid
from ultenor_tui.core.table.shapes import resized
from ultenor_tui.core.table.terrain import Table
from ultenor_tui.core.text.spelling import printable, shorten
from ultenor_tui.core.text.words import Phrase, PluralPhrase, Text, _, joined
from ultenor_tui.core.values.arguments import Arguments, rest_of_line, word
from ultenor_tui.core.values.kinds import Kind, Whole

UNKNOWN_MARKS = Phrase("map.marks", "Unknown marks became floor: {marks}")
LINES_LEFT_OUT = PluralPhrase(
    "map.lines", "{count} line of text was left out.", "{count} lines of text were left out."
)
COLUMNS_LEFT_OUT = PluralPhrase(
    "map.columns", "{count} column of text was left out.", "{count} columns of text were left out."
)
PORTCULLISES = PluralPhrase(
    "map.portcullises", "{count} portcullis became a door.", "{count} portcullises became doors."
)
TOO_NARROW = Phrase("map.narrow", "At 1 cm a square, no base fits through the corridors.")
LOST_WALLS = PluralPhrase("map.walls", "{count} wall is not on the map.", "{count} walls are not on the map.")
LOST_DOORS = PluralPhrase("map.doors", "{count} door is not on the map.", "{count} doors are not on the map.")
OPEN_PORTALS = PluralPhrase(
    "map.open",
    "{count} door is open, and may be a window. To shut it: door all shut",
    "{count} doors are open, and may be windows. To shut them: door all shut",
)
LIGHTS = PluralPhrase("map.lights", "{count} light was left out.", "{count} lights were left out.")
PICTURE = Phrase("map.picture", "The picture was left out.")
NO_WALLS = Phrase("map.bare", "The file has no walls in it.")


class ImportedMap(NamedTuple):
    table: Table
    dropped: tuple[Text, ...] = ()
    """What could not be used, or may have been meant otherwise."""


def warnings_of(dropped: tuple[Text, ...]) -> list[Said]:
    """For the narrator's log. Open doors come with the offer to shut them."""
    return [
        Said(loss, "warning", secret=True, offer="door all shut" if loss.key == OPEN_PORTALS.key else "")
        for loss in dropped
    ]


MAP_LAID = Phrase("map", "Map {file}: {width} × {height} cm")
RESIZED = Phrase("resized", "The table is now {width} × {height} cm")
FELL_OFF = Phrase("map.lifted", "Past the new edge, and so taken off the table: {who}")
LABELS_LOST = Phrase("map.labels", "Labels past the new edge are removed: {labels}")

_SCALE = r'(?i)(?:^|\s+)(?:scale|escala|[ée]chelle)\s*=\s*([^\s"]*(?: cm)?)(?=\s|$)'
_SIZE = r"(?i)([0-9]{1,6})(?:\s*(?:cm)?\s*[x×*,]\s*|\s+)([0-9]{1,6})\s*(?:cm)?"


class MapFile(Lookup[tuple[str, ImportedMap]]):
    """The rest of the line, so that a path needs no quotes, apart from a `scale=`."""

    def look_up(self, text: str, context: Context) -> tuple[str, ImportedMap]:
        scale, path = re.search(_SCALE, text), re.sub(_SCALE, "", text).strip()
        if not path:
            raise Malformed(_("{what} is missing.", what=_("FILE")))
        try:
            how = {"square_cm": Whole(1, 100, "cm").read(scale[1])} if scale else {}
        except Malformed as error:
            raise Malformed(joined("scale", error.reason, by=": ")) from None
        path = unquote(path) if path[0] in '"“' or is_quoted(path) else path
        return printable(PurePath(path).name), context.sources.load("map", path, **how)


class Size(Kind[tuple[int, int]]):
    def read(self, text: str) -> tuple[int, int]:
        if found := re.fullmatch(_SIZE, text):
            return int(found[1]), int(found[2])
        raise Malformed(_("“{text}” is not a size such as 120x90, in whole centimetres.", text=shorten(text)))


class MapArgs(Arguments):
    file = rest_of_line(MapFile(), _("FILE [scale=CM]"))


def load_map(play: Play[MapArgs]) -> Rule[None]:
    file, (table, dropped) = play.args.file
    yield Said(MAP_LAID(file=file, width=table.width, height=table.height), secret=True)
    yield from warnings_of(dropped)
    yield from _lay(play, table)
    if play.state.remembered:
        yield FogSet(True)


class ResizeArgs(Arguments):
    size = word(Size(), _("WIDTHxHEIGHT"), spills=True)


def resize(play: Play[ResizeArgs]) -> Rule[None]:
    table = resized(play.state.table, *play.args.size)
    yield Said(RESIZED(width=table.width, height=table.height))
    if lost := [caption.text for caption in play.state.table.captions if not table.holds(caption.at)]:
        yield Said(LABELS_LOST(labels=lost), "warning", secret=True)
    yield from _lay(play, table)


def _lay(play: Play, table: Table) -> Rule[None]:
    before = play.state
    if outside := [who for who in before.combatants.values() if who.at and not table.holds(who.at)]:
        yield from (Moved(who.id, ()) for who in outside)
        yield Said(FELL_OFF(who=outside), "warning")
    yield TableLaid(table)
    yield from drawing.warn_of_walls(play, before)


VERBS = (
    *drawing.VERBS,
    Verb(
        "map",
        _("Load an ASCII drawing, a donjon TSV or a Universal VTT file as the table"),
        load_map,
        example="map crypt.dd2vtt scale=3",
    ),
    Verb("resize", _("Grow or cut the table, at the right and the bottom"), resize, example="resize 200x150"),
)
