"""Which game is meant: one that is installed, a user's pack, or the pack that a save embeds.

Every start imports this, so it leaves all that reads a pack to `reading`, until one is wanted.
"""

import os
import re
from pathlib import Path
from typing import TypeAlias

from ultenor_tui import systems
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.game import Game
from ultenor_tui.core.state.state import State
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import _
from ultenor_tui.store.paths import data_folder

PACK_FILE = "pack.toml"
Wanted: TypeAlias = Game | str | None
"""A game, its id or the path of its pack. None is the default game."""
_LOOKS_LIKE_A_PATH = re.compile(r"[/\\]|\.toml$", re.IGNORECASE)


def games_folder() -> Path:
    return data_folder() / "games"


def own_packs() -> dict[str, Path]:
    """By id, each `ID/pack.toml` or `ID.toml` in the user's folder. It opens none of them."""
    try:
        entries = sorted(each for each in games_folder().iterdir() if not each.name.startswith("."))
    except OSError:
        return {}
    loose = {fold(each.stem): each for each in entries if each.suffix.lower() == ".toml"}
    inside = (each / PACK_FILE for each in entries)
    return loose | {fold(each.parent.name): each for each in inside if os.path.isfile(each)}  # noqa: PTH113


def game_ids() -> list[str]:
    return list(dict.fromkeys([*systems.game_ids(), *own_packs()]))


def playable_games() -> list[Game]:
    """One that cannot be loaded is left out, so that it stops no other."""
    games = (game_to_show(State(id_)) for id_ in game_ids())
    return [game for game in games if not isinstance(game, systems.MissingGame)]


def chosen_game(wanted: Wanted) -> Game:
    """For what the user typed. A file that names a game may give only an id, and never a path."""
    if isinstance(wanted, Game):
        return wanted
    if wanted and _LOOKS_LIKE_A_PATH.search(wanted):
        from ultenor_tui.exchange.games.reading import read_pack

        return read_pack(pack_file(wanted), by_path=True)
    return game_with_id(wanted or systems.DEFAULT_GAME)


def pack_file(typed: str) -> Path:
    """By its path, its folder or its game's id. It may hold mistakes."""
    path = Path(os.path.expanduser(typed))  # noqa: PTH111
    if _LOOKS_LIKE_A_PATH.search(typed):
        return path / PACK_FILE if os.path.isdir(path) else path  # noqa: PTH112 - never raises
    if fold(typed) not in systems.game_ids() and fold(typed) in (own := own_packs()):
        return own[fold(typed)]
    if os.path.isfile(path) and fold(typed) not in systems.game_ids():  # noqa: PTH113
        return path
    game = game_with_id(typed)
    if game.id not in systems.PACKS or game.folder is None:
        raise Malformed(_("{game} is written in Python, and is no pack.", game=game.title))
    return game.folder / PACK_FILE


def is_game(wanted: Game | str, id_: str) -> bool:
    """The same id is enough, since a save may embed a game that is not installed."""
    return (isinstance(wanted, str) and fold(wanted) == fold(id_)) or chosen_game(wanted).id == fold(id_)


def game_with_id(id_: str) -> Game:
    if fold(id_) in (*systems.BUILT_IN, *systems.PACKS):
        return systems.find_game(id_)
    own = own_packs()
    if fold(id_) not in own or fold(id_) in systems.game_ids():
        return systems.find_game(id_, own)
    from ultenor_tui.exchange.games.reading import read_own_pack

    return read_own_pack(fold(id_), own[fold(id_)])


def game_of(state: State) -> Game:
    if not state.pack:
        return game_with_id(state.system)
    from ultenor_tui.exchange.games.reading import embedded_game

    return embedded_game(state.pack, pack_file_of(state))


def game_to_show(state: State) -> Game:
    """A stand-in if it is missing, so that its saves can still be read."""
    try:
        return game_of(state)
    except Malformed:
        return systems.MissingGame(state.system)


def pack_file_of(state: State) -> Path | None:
    """Where the pack that it embeds is on this machine, with its creatures beside it."""
    from ultenor_tui.exchange.games.reading import recorded_path

    return recorded_path(state.pack) or own_packs().get(state.system)
