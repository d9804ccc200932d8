"""One creature or hero, its TOML, and what reading a file of them comes to."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Struct

from ultenor_tui.commands.names import SIDE
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.game import Game
from ultenor_tui.core.state.state import Side, State, Value, Values
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Text, _, joined
from ultenor_tui.core.values.kinds import NAME
from ultenor_tui.exchange.keys_and_values import as_list, as_text, only_keys, read_cell, split_keys, within
from ultenor_tui.exchange.sheets import Sheets
from ultenor_tui.exchange.textfile import read_text, read_toml

LARGEST_FILE = 200_000
_LARGEST_BESTIARY = 10 * LARGEST_FILE
_SHIPPED_FILES = ("creatures.json", "creatures.toml")
"""JSON is for a list that a script writes, since it loads far sooner."""


class Creature(Struct, frozen=True):
    name: str
    sheet: Values
    side: Side = "foes"
    imported: str = ""
    """Its fingerprint when it was imported, which tells whether it has been edited since."""

    @property
    def fingerprint(self) -> str:
        return f"{crc32(msgspec.json.encode((self.name, self.side, self.sheet), order='sorted')):08x}"


def creature_from(sheets: Sheets, section: Value, strays: Values | None = None, name: str = "") -> Creature:
    """`name` is for a table that gives none."""
    own, rest = split_keys(section, "name", "side", "imported")
    name = _name_in(own, name)
    with within("side"):
        side: Side = read_cell(SIDE, own.get("side")) or "foes"
    return Creature(name, sheets.read(rest, strays), side, as_text(own.get("imported")))


def _name_in(section: Value, otherwise: str = "") -> str:
    with within("name"):
        name: str = read_cell(NAME, split_keys(section, "name")[0].get("name", otherwise)) or ""
    if not fold(name):
        raise Malformed(_("The name is missing."))
    return name


def creature_values(sheets: Sheets, creature: Creature) -> Values:
    side = {} if creature.side == "foes" else {"side": creature.side}
    imported = {"imported": creature.imported} if creature.imported else {}
    return {"name": creature.name, **side, **imported, **sheets.write(creature.sheet)}


def read_creature(sheets: Sheets, path: Path) -> Creature:
    """From a file of the library, which holds one and is named for it if it does not say otherwise."""
    return creature_in(sheets, read_toml(path, LARGEST_FILE), path)


def creature_in(sheets: Sheets, section: Values, path: Path) -> Creature:
    with within(str(path)):
        listed = as_list(split_keys(section, "creature")[0].get("creature"))
        if len(listed) > 1:
            raise Malformed(_("A library file holds one creature. Move it away and use “ultenor import”."))
        return creature_from(sheets, listed[0] if listed else section, name=path.stem)


class Bestiary(Mapping[str, Creature]):
    """The creatures that come with a game, by folded name. Each is read only when it is asked for."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._tables: dict[str, tuple[Path, Values]] = {}
        self.names: dict[str, str] = {}
        for path in (game.folder / name for name in _SHIPPED_FILES) if game.folder else ():
            for table in _tables_in(path):
                with within(str(path)):
                    name = _name_in(table)
                self.names[fold(name)], self._tables[fold(name)] = name, (path, table)

    @cached_property
    def _sheets(self) -> Sheets:
        game = self._game
        return Sheets(game, State(game.id, house=game.house.amended({}) if game.house else {}))

    def as_written(self, key: str) -> Creature:
        """With its values unread, which is enough to search it."""
        table = self._tables[key][1]
        return Creature(self.names[key], table, "heroes" if table.get("side") == "heroes" else "foes")

    def __getitem__(self, key: str) -> Creature:
        path, table = self._tables[key]
        with within(str(path), self.names[key]):
            return creature_from(self._sheets, table)

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)


shipped_creatures = cache(Bestiary)


def _tables_in(path: Path) -> list[Values]:
    if not path.is_file():
        return []
    if path.suffix == ".toml":
        section = read_toml(path, _LARGEST_BESTIARY)
    else:
        try:
            section = msgspec.json.decode(read_text(path, _LARGEST_BESTIARY))
        except (msgspec.DecodeError, RecursionError) as error:
            raise Malformed(joined(str(path), str(error), by=": ")) from None
    with within(str(path)):
        return as_list(only_keys(section, "creature").get("creature"))


class Found(Struct):
    creatures: list[Creature] = []
    remarks: list[Text] = []
    """What was missing, guessed, passed over or kept only as notes."""
    faults: list[Text] = []
    """Why a creature, or the whole file, could not be read."""
