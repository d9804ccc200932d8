"""A prepared encounter or party, read from TOML and written to it. See docs/library.md."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from math import gcd
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ultenor_tui.commands.names import SIDE
from ultenor_tui.commands.tokens import is_blank
from ultenor_tui.commands.vocabulary import vocabulary_of
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.game import Game
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.effects import rounds_left
from ultenor_tui.core.rules.joining import MOST_COMBATANTS
from ultenor_tui.core.state.state import Combatant, Effect, Side, State, Value, Values
from ultenor_tui.core.table.terrain import LARGEST_SIDE, Caption, Point, Table, blank_table
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.core.values.kinds import NAME, YES_NO, Kind, Whole, Wording
from ultenor_tui.exchange.keys_and_values import (
    as_list,
    as_text,
    only_keys,
    read_cell,
    require_section,
    split_keys,
    within,
)
from ultenor_tui.exchange.maps import ImportedMap, drawing_to_table, read_map
from ultenor_tui.exchange.sheets import FieldsByName, Sheets
from ultenor_tui.exchange.textfile import read_toml

LARGEST_FILE = 2_000_000
MOST_COMMANDS = 1000
MOST_LABELS = 1000
USUAL_CELL = 3
_NAMES_IN_A_LINE = 50
"""So many of the longest names still fit in a command line."""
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
    is_shipped: bool = False


def read_prepared(path: Path, language: str = "en") -> Prepared:
    data = read_toml(path, LARGEST_FILE)
    with within(str(path)):
        top = only_keys(data, *_TOP_KEYS)
        if not top:
            raise Malformed(_("The file is empty."))
        with within("options"):
            options = dict(require_section(top.get("options", {})))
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


def party_toml(game: Game, state: State, title: str) -> str:
    heroes = [who for who in state.combatants.values() if who.is_hero]
    return _toml({"system": game.id, "title": title}, _combatants(game, state, heroes, placed=False))


def encounter_toml(game: Game, state: State, title: str) -> str:
    top: Values = {"system": game.id, "title": title}
    if commands := list(_effects(game, state)):
        top["commands"] = commands
    options = _dumps({"options": FieldsByName(game, game.options).write(state.options)})
    combatants = _combatants(game, state, list(state.combatants.values()), placed=True)
    return _toml(top, [options if state.options else "", *_written_map(state.table), *combatants])


def _dumps(values: Values) -> str:
    import tomli_w  # Every demo reads a prepared file, so only writing one pays for the import.

    return tomli_w.dumps(values)


def _toml(top: Values, parts: list[str]) -> str:
    # Its sheets are whole, and must not be mixed with library creatures that share their names.
    return "\n".join(filter(None, [_dumps(top | {"library": False}), *parts]))


def _combatants(game: Game, state: State, whom: list[Combatant], placed: bool) -> list[str]:
    sheets, runs = Sheets(game, state), list(_runs(_unnumbered_first(whom), placed))
    texts = []
    for run in runs:
        first = run[0]
        own: Values = {"name": first.name} if len(run) == 1 else {"name": first.kind, "count": len(run)}
        own["side"] = first.side
        if first.group is not None:
            mates = state.group_of(first)
            own["group"] = True if mates == run else mates[0].name
        if placed and first.hidden:
            own["hidden"] = True
        places = [list(who.at) for who in run if who.at and placed]
        at = f"at = {places if len(places) > 1 else places[0]}\n" if places else ""
        sheet = sheets.write(first.sheet)
        tables = {key: sheet.pop(key) for key, value in list(sheet.items()) if isinstance(value, dict)}
        beneath = "".join("\n" + _dumps({"combatant": {key: table}}) for key, table in tables.items())
        texts.append("[[combatant]]\n" + _dumps(own) + at + _dumps(sheet) + beneath)
    return texts


def _unnumbered_first(whom: list[Combatant]) -> list[Combatant]:
    """An `Orc` who joined after `Orc 1` would be given a number, so it goes before the first such."""
    first_copies: dict[str, int] = {}
    places: dict[int, tuple[int, int]] = {}
    for place, who in enumerate(whom):
        places[who.id] = first_copies.get(fold(who.name), place), -place
        stem, _space, number = who.name.rpartition(" ")
        if number.isdecimal():
            first_copies.setdefault(fold(stem), place)
    return sorted(whom, key=lambda who: places[who.id])


def _runs(whom: list[Combatant], placed: bool) -> Iterator[list[Combatant]]:
    """Copies that `count` would name just as they are named make one run; any other stands alone."""

    def likeness(who: Combatant) -> object:
        return who.kind, who.side, who.sheet, who.group, who.hidden, placed and who.at is None

    numbered: dict[str, int] = {}
    unseen_kinds: set[str] = set()
    for _likeness, alike in groupby(whom, likeness):
        run = list(alike)
        kind, before = run[0].kind, numbered.get(run[0].kind, 0)
        in_order = all(who.name == f"{kind} {number}" for number, who in enumerate(run, before + 1))
        if run[0].hidden or run[0].fogged:
            unseen_kinds.add(kind)
        elif kind in unseen_kinds:  # Those in sight are numbered as if the others were not there.
            in_order = False
        numbered[kind] = before + len(run) if in_order else -len(whom)
        yield from [run] if in_order else ([who] for who in run)


def _effects(game: Game, state: State) -> Iterator[str]:
    """As the lines that would give them, so that whatever a file says is checked like anything typed.

    All who have the same share a line. First effects come before second ones, so each keeps their order.
    """
    params = vocabulary_of(game).verb_of("effect").params
    pairs = {param.name: param.kind for param in params if param.form == "pair"}
    alike: dict[tuple[int, str], tuple[Effect, list[Combatant]]] = {}
    for who in state.combatants.values():
        for place, effect in enumerate(who.effects):
            likeness = place, _giving(game, state, effect, pairs, [])
            alike.setdefault(likeness, (effect, []))[1].append(who)
    for likeness in sorted(alike, key=lambda likeness: likeness[0]):
        effect, whom = alike[likeness]
        for first in range(0, len(whom), _NAMES_IN_A_LINE):
            yield _giving(game, state, effect, pairs, whom[first : first + _NAMES_IN_A_LINE])


def _giving(game: Game, state: State, effect: Effect, pairs: dict[str, Kind], whom: list[Combatant]) -> str:
    command = Command("effect", whom).quoting(effect.what)
    if effect.ends:
        rounds = rounds_left(state, effect.ends, game.round_seconds(state))
        seconds = rounds * game.round_seconds(state)
        command = command.plus(max(rounds, 1) if rounds <= 1000 else f"{seconds}s")
    given = effect.data | {"every": effect.every or None}
    typed = {
        key: pairs[key].write(value) for key, value in given.items() if key in pairs and value is not None
    }
    return command.plus(**typed, secret=effect.secret).line


def _written_map(table: Table) -> list[str]:
    if table == blank_table():
        return []
    cell = _largest_cell(table)
    drawing = "\n".join(row[::cell] for row in table.rows[::cell])
    labels = [
        f"[[map.label]]\nat = {list(caption.at)}\n"
        + _dumps({"text": caption.text} | ({"secret": True} if caption.secret else {}))
        for caption in table.captions
    ]
    return [f"[map]\ncell = {cell}\ndrawing = '''\n{drawing}\n'''\n", *labels]


def _largest_cell(table: Table) -> int:
    """The largest square, up to a size that is still handy to edit, that loses nothing."""
    across = (len(list(run)) for row in set(table.rows) for _ground, run in groupby(row))
    down = (len(list(run)) for _row, run in groupby(table.rows))
    common = gcd(*across, *down)
    return next(cell for cell in (3, 2, 5, 1) if common % cell == 0)
