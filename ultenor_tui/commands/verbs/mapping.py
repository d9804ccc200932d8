"""Laying out the whole table: a map from a file, or another size."""

import re
from pathlib import PurePath

from ultenor_tui.commands.imported_map import ImportedMap, warnings_of
from ultenor_tui.commands.tokens import is_quoted, unquote
from ultenor_tui.commands.verbs import drawing
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.events import FogSet, Moved, Said, TableLaid
from ultenor_tui.core.kinds import Kind, Whole
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.spelling import printable, shorten
from ultenor_tui.core.table.shapes import resized
from ultenor_tui.core.table.terrain import Table
from ultenor_tui.core.text import Phrase, _, joined
from ultenor_tui.core.verbs import Context, Lookup, Param, Verb

MAP_LAID = Phrase("map", "Map {file}: {width} × {height} cm")
RESIZED = Phrase("resized", "The table is now {width} × {height} cm")
FELL_OFF = Phrase("map.lifted", "Past the new edge, and so taken off the table: {who}")
LABELS_LOST = Phrase("map.labels", "Labels past the new edge are removed: {labels}")

_SCALE = re.compile(r'(?:^|\s+)(?:scale|escala|[ée]chelle)\s*=\s*([^\s"]*(?: cm)?)(?=\s|$)', re.IGNORECASE)
_SIZE = re.compile(r"([0-9]{1,6})(?:\s*(?:cm)?\s*[x×*,]\s*|\s+)([0-9]{1,6})\s*(?:cm)?", re.IGNORECASE)


class MapFile(Lookup):
    """The rest of the line, so that a path needs no quotes, apart from a `scale=`."""

    def look_up(self, text: str, context: Context) -> tuple[str, ImportedMap]:
        scale, path = _SCALE.search(text), _SCALE.sub("", text).strip()
        if not path:
            raise Malformed(_("{what} is missing.", what=_("FILE")))
        try:
            how = {"square_cm": Whole(1, 100, "cm").read(scale[1])} if scale else {}
        except Malformed as error:
            raise Malformed(joined("scale", error.reason, by=": ")) from None
        path = unquote(path) if path[0] in '"“' or is_quoted(path) else path
        return printable(PurePath(path).name), context.shelf.load("map", path, **how)


class Size(Kind):
    def read(self, text: str) -> tuple[int, int]:
        if found := _SIZE.fullmatch(text):
            return int(found[1]), int(found[2])
        raise Malformed(_("“{text}” is not a size such as 120x90, in whole centimetres.", text=shorten(text)))


def load_map(play: Play) -> Rule[None]:
    file, (table, dropped) = play.args["file"]
    yield Said(MAP_LAID(file=file, width=table.width, height=table.height), secret=True)
    yield from warnings_of(dropped)
    yield from _lay(play, table)
    if play.state.remembered:
        yield FogSet(True)


def resize(play: Play) -> Rule[None]:
    table = resized(play.state.table, *play.args["size"])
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
        (Param("file", MapFile(), "rest", _("FILE [scale=CM]")),),
        ("mapa", "carte"),
        example="map crypt.dd2vtt scale=3",
    ),
    Verb(
        "resize",
        _("Grow or cut the table, at the right and the bottom"),
        resize,
        (Param("size", Size(), shown=_("WIDTHxHEIGHT"), spills=True),),
        ("redimensionar", "redimensionner"),
        example="resize 200x150",
    ),
)
