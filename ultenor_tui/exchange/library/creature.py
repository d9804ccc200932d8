"""One creature or hero, its TOML, and what reading a file of them comes to."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Struct

from ultenor_tui.commands.names import SIDE
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.game import Game
from ultenor_tui.core.state.state import Side, State, Value, Values
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.core.values.kinds import NAME
from ultenor_tui.exchange.keys_and_values import as_list, as_text, only_keys, read_cell, split_keys, within
from ultenor_tui.exchange.sheets import Sheets
from ultenor_tui.exchange.textfile import read_toml

LARGEST_FILE = 200_000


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
    section = read_toml(path, LARGEST_FILE)
    with within(str(path)):
        listed = as_list(split_keys(section, "creature")[0].get("creature"))
        if len(listed) > 1:
            raise Malformed(_("A library file holds one creature. Move it away and use “ultenor import”."))
        return creature_from(sheets, listed[0] if listed else section, name=path.stem)


@cache
def shipped_creatures(game: Game) -> dict[str, Creature]:
    """By folded name."""
    sheets = Sheets(game, State(game.id, house=game.house.amended({}) if game.house else {}))
    return {fold(each.name): each for each in _each_shipped(game, partial(creature_from, sheets))}


@cache
def shipped_names(game: Game) -> list[str]:
    """Every `add` asks for them, and reading the sheets too would slow the start."""
    return _each_shipped(game, _name_in)


def _each_shipped(game: Game, read: Callable[[Value], Value]) -> list[Value]:
    path = game.folder / "creatures.toml" if game.folder else None
    if path is None or not path.is_file():
        return []
    with within(str(path)):
        tables = as_list(only_keys(read_toml(path, 10 * LARGEST_FILE), "creature").get("creature"))
        return list(map(read, tables))


class Found(Struct):
    creatures: list[Creature] = []
    remarks: list[Text] = []
    """What was missing, guessed, passed over or kept only as notes."""
    faults: list[Text] = []
    """Why a creature, or the whole file, could not be read."""
