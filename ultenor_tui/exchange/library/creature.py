"""One creature or hero, and its TOML."""

from functools import cache
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Struct

from ultenor_tui.commands.names import SIDE
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.game import Game
from ultenor_tui.core.kinds import NAME
from ultenor_tui.core.spelling import fold
from ultenor_tui.core.state import Side, State, Value, Values
from ultenor_tui.core.text import _
from ultenor_tui.exchange.cells import as_text, read_cell, within
from ultenor_tui.exchange.keys import as_list, only_keys, split_keys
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


def creature_from(sheets: Sheets, table: Value, strays: Values | None = None, name: str = "") -> Creature:
    """`name` is for a table that gives none."""
    own, rest = split_keys(table, "name", "side", "imported")
    with within("name"):
        name = read_cell(NAME, own.get("name", name)) or ""
    if not fold(name):
        raise Malformed(_("The name is missing."))
    with within("side"):
        side: Side = read_cell(SIDE, own.get("side")) or "foes"
    return Creature(name, sheets.read(rest, strays), side, as_text(own.get("imported")))


def creature_table(sheets: Sheets, creature: Creature) -> Values:
    side = {} if creature.side == "foes" else {"side": creature.side}
    imported = {"imported": creature.imported} if creature.imported else {}
    return {"name": creature.name, **side, **imported, **sheets.write(creature.sheet)}


def read_creature(sheets: Sheets, path: Path) -> Creature:
    """From a file of the library, which holds one and is named for it if it does not say otherwise."""
    table = read_toml(path, LARGEST_FILE)
    with within(str(path)):
        listed = as_list(split_keys(table, "creature")[0].get("creature"))
        if len(listed) > 1:
            raise Malformed(_("A library file holds one creature. Move it away and use “ultenor import”."))
        return creature_from(sheets, listed[0] if listed else table, name=path.stem)


@cache
def shipped_creatures(game: Game) -> dict[str, Creature]:
    """By folded name."""
    path = game.folder / "creatures.toml" if game.folder else None
    if path is None or not path.is_file():
        return {}
    sheets = Sheets(game, State(game.id, house=game.house.amended({}) if game.house else {}))
    with within(str(path)):
        tables = as_list(only_keys(read_toml(path, 10 * LARGEST_FILE), "creature").get("creature"))
        creatures = [creature_from(sheets, table) for table in tables]
    return {fold(creature.name): creature for creature in creatures}
