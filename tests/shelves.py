"""The user's library, and the shell commands that fill it, as a test sees them."""

import json
from typing import NamedTuple

from ultenor_tui.cli.main import main
from ultenor_tui.exchange.library.creature import Creature
from ultenor_tui.exchange.library.creatures import open_library
from ultenor_tui.systems import DEFAULT_GAME, find_game


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def shell(capsys, *words):
    status = main([str(word) for word in words])
    return Ran(status, *capsys.readouterr())


def library(system=DEFAULT_GAME):
    found = open_library(find_game(system))
    found.refresh()
    return found


def stock(name, side="foes", **sheet):
    return library().store(Creature(name, sheet, side))


def sheets(system=DEFAULT_GAME):
    shelf = library(system)
    return {name: shelf.find(name).sheet for name in shelf.names()}


def written(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path
