"""A fight in a game that the test writes itself."""

import tomllib

from tests.fights import Fight
from ultenor_tui import systems
from ultenor_tui.systems.packs.loading import load_pack


def pack_of(text):
    return load_pack({"id": "mine", "title": "Mine"} | tomllib.loads(text))


def fight_in(monkeypatch, text, script=""):
    game, load = pack_of(text), systems._load
    monkeypatch.setattr(systems, "_load", lambda id_: game if id_ == game.id else load(id_))
    return Fight(script, game.id)
