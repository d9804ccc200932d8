"""A user's own house values, from TOML."""

from pathlib import Path

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.game import Game
from ultenor_tui.core.state.state import Values
from ultenor_tui.core.text.words import _, joined
from ultenor_tui.exchange.textfile import read_toml
from ultenor_tui.store.paths import config_folder

LARGEST_FILE = 500_000


def users_house_file(game: Game) -> Path:
    return config_folder() / "house" / f"{game.id}.toml"


def read_house(game: Game, path: Path) -> Values:
    """The game's house values, with whatever the file replaces."""
    if game.house is None:
        raise Malformed(_("This game has no house values."))
    changes = read_toml(path, LARGEST_FILE)
    try:
        return game.house.amended(changes)
    except Malformed as error:
        raise Malformed(joined(str(path), error.reason, by=": ")) from None


def house_for_new_save(game: Game) -> Values:
    if game.house is None:
        return {}
    path = users_house_file(game)
    return read_house(game, path) if path.exists() else game.house.amended({})
