"""The user's library, as a test sees it."""

from ultenor_tui.exchange.library.creature import Creature
from ultenor_tui.exchange.library.creatures import open_library
from ultenor_tui.systems import DEFAULT_GAME, find_game


def library(system=DEFAULT_GAME):
    found = open_library(find_game(system))
    found.refresh()
    return found


def stock(name, side="foes", **sheet):
    return library().store(Creature(name, sheet, side))


def sheets(system=DEFAULT_GAME):
    kept = library(system)
    return {name: kept.find(name).sheet for name in kept.names()}


def written(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path
