"""Reading a prepared encounter or party from TOML. See docs/library.md."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ultenor_tui.commands.names import SIDE
from ultenor_tui.commands.tokens import is_blank
from ultenor_tui.commands.verbs.adding import MOST_COMBATANTS
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.kinds import NAME, YES_NO, Kind, Whole, Wording
from ultenor_tui.core.spelling import fold
from ultenor_tui.core.state import Side, Value, Values
from ultenor_tui.core.table.terrain import LARGEST_SIDE, Caption, Point, Table
from ultenor_tui.core.text import Text, _
from ultenor_tui.exchange.cells import as_text, read_cell, within
from ultenor_tui.exchange.keys import as_list, only_keys, require_table, split_keys
from ultenor_tui.exchange.maps import ImportedMap, drawing_to_table, read_map
from ultenor_tui.exchange.textfile import read_toml

LARGEST_FILE = 2_000_000
MOST_COMMANDS = 1000
MOST_LABELS = 1000
USUAL_CELL = 3
_COORDINATE = Whole(0, LARGEST_SIDE - 1, "cm")
_TOP_KEYS = ("system", "title", "intro", "note", "library", "options", "map", "combatant", "commands")


class Entry(NamedTuple):
    """One `[[combatant]]` table."""

    name: str
    copies: int
    side: Side | None
    places: list[Point]
    """One for them all to stand round, or one each."""
    group: bool | str
    """Entries that give the same text are one group."""
    stand_in: bool
    """It gives its place up to a party that is brought in."""
    rest: Values
    """Sheet fields and the other arguments of `add`, which only the game can check."""


class Prepared(NamedTuple):
    file: Path
    system: str | None = None
    title: str = ""
    intro: str = ""
    note: str = ""
    """For the narrator alone."""
    uses_library: bool = True
    options: Values = {}
    table: Table | None = None
    entries: tuple[Entry, ...] = ()
    commands: tuple[str, ...] = ()
    dropped: tuple[Text, ...] = ()
    """What could not be used of its map file."""


def read_prepared(path: Path, language: str = "en") -> Prepared:
    data = read_toml(path, LARGEST_FILE)
    with within(str(path)):
        top = only_keys(data, *_TOP_KEYS)
        if not top:
            raise Malformed(_("The file is empty."))
        with within("options"):
            options = dict(require_table(top.get("options", {})))
        with within("map"):
            table, dropped = _map(top["map"], path.parent, language) if "map" in top else (None, ())
        with within("commands"):
            commands = _commands(top.get("commands"))
        return Prepared(
            path,
            _value(top, "system", NAME),
            _value(top, "title", Wording(80), language) or "",
            _value(top, "intro", Wording(4000), language) or "",
            _value(top, "note", Wording(4000), language) or "",
            _value(top, "library", YES_NO) is not False,
            options,
            table,
            _entries(as_list(top.get("combatant")), "heroes" if path.parent.name == "parties" else None),
            commands,
            dropped,
        )


def heading_of(path: Path, language: str = "en") -> tuple[str, str]:
    """Its game and its title, for a list. Whatever cannot be read is left empty."""
    try:
        return _heading(path, path.stat().st_mtime_ns, language)
    except (Refusal, OSError):
        return "", ""


@lru_cache(maxsize=1024)
def _heading(path: Path, changed: int, language: str) -> tuple[str, str]:
    top = split_keys(read_toml(path, LARGEST_FILE), "system", "title")[0]
    return fold(as_text(top.get("system"))), as_text(top.get("title"), language)


def _value(table: Values, key: str, kind: Kind, language: str = "en") -> Value:
    with within(key):
        return read_cell(kind, table.get(key), language)


def _entries(tables: list[Value], side: Side | None) -> tuple[Entry, ...]:
    if len(tables) > MOST_COMBATANTS:
        raise Malformed(_("An encounter holds at most {most} combatants.", most=MOST_COMBATANTS))
    entries = (_entry(table, number) for number, table in enumerate(tables, 1))
    return tuple(entry._replace(side=entry.side or side) for entry in entries)


def _entry(table: Value, number: int) -> Entry:
    with within(f"combatant {number}"):
        own, rest = split_keys(table, "name", "count", "side", "at", "group", "stand_in")
        if not (name := _value(own, "name", NAME)):
            raise Malformed(_("The name is missing."))
    with within(name):
        with within("at"):
            places = _places(own.get("at"))
        copies = _value(own, "count", Whole(1, MOST_COMBATANTS)) or max(1, len(places))
        if len(places) not in (0, 1, copies):
            raise Malformed(_("“at” needs one place, or one for each of the {count}.", count=copies))
        group = _value(own, "group", NAME) or "no"
        shared = YES_NO.find(group)
        side, stand_in = _value(own, "side", SIDE), bool(_value(own, "stand_in", YES_NO))
        return Entry(name, copies, side, places, shared.value if shared else fold(group), stand_in, rest)


def _places(raw: Value) -> list[Point]:
    """From `[24, 6]` or `"24,6"`, or a list of either."""
    items = as_list(raw)
    several = any(isinstance(item, list) or "," in str(item) for item in items)
    return [_place(item) for item in (items if several else [items] if items else [])]


def _place(raw: Value) -> Point:
    text = as_text(raw)
    figures = text.strip("()").replace(";", ",").split(",")
    if len(figures) != 2:
        raise Malformed(_("“{text}” is not a place such as 24,6, in whole centimetres.", text=text[:40]))
    return _COORDINATE.read(figures[0]), _COORDINATE.read(figures[1])


def _commands(raw: Value) -> tuple[str, ...]:
    if not all(isinstance(text, str) for text in as_list(raw)):
        raise Malformed(_("Each command must be text in quotation marks."))
    lines = tuple(line.strip() for text in as_list(raw) for line in text.split("\n") if not is_blank(line))
    if len(lines) > MOST_COMMANDS:
        raise Malformed(_("A list holds at most {most} values.", most=MOST_COMMANDS))
    return lines


def _map(raw: Value, folder: Path, language: str) -> ImportedMap:
    keys = only_keys({"drawing": raw} if isinstance(raw, str) else raw, "drawing", "file", "cell", "label")
    cell = _value(keys, "cell", Whole(1, LARGEST_SIDE, "cm")) or USUAL_CELL
    if ("drawing" in keys) == ("file" in keys):
        raise Malformed(_("A map needs either “drawing” or “file”."))
    if "file" in keys:
        table, dropped = read_map(folder / as_text(keys["file"]), cell)
    else:
        table, dropped = drawing_to_table("\n".join(map(str, as_list(keys["drawing"]))), cell), ()
    with within("label"):
        captions = (
            *table.captions,
            *(_caption(each, table, language) for each in as_list(keys.get("label"))),
        )
        if len(captions) > MOST_LABELS:
            raise Malformed(_("A list holds at most {most} values.", most=MOST_LABELS))
    return ImportedMap(replace(table, captions=captions), dropped)


def _caption(raw: Value, table: Table, language: str) -> Caption:
    keys = only_keys(raw, "text", "at", "secret")
    text, at = Wording(200).read(as_text(keys.get("text"), language)), _place(keys.get("at"))
    if not table.holds(at):
        raise Malformed(_("“{text}” is off the table.", text=text))
    return Caption(at, text, bool(_value(keys, "secret", YES_NO)))
