"""A game from a pack's file, or from the copy of it that a save embeds."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.game import Game
from ultenor_tui.core.text.words import Text, _, _n, joined
from ultenor_tui.exchange.games.toml_lines import line_finder
from ultenor_tui.exchange.textfile import read_toml, toml_text
from ultenor_tui.store import disk
from ultenor_tui.systems.packs.loading import load_pack
from ultenor_tui.systems.packs.mistakes import BadPack, Mistake

LARGEST_PACK = 500_000
_MOST_KEPT = 32


class Embedded(msgspec.Struct, omit_defaults=True):
    """What `State.pack` holds, as JSON. Text is quick to compare, and can be the key of a cache."""

    values: dict[str, Any]
    path: str = ""
    """Only for a pack outside the user's folder of games."""


class FaultyPack(Malformed):
    locales = BadPack.locales

    def __init__(self, path: Path, mistakes: list[Mistake]) -> None:
        self.faults = placed(path, mistakes)
        more = _n(
            "“ultenor games check” names {count} more mistake.",
            "“ultenor games check” names {count} more mistakes.",
            count=len(mistakes) - 1,
        )
        super().__init__(joined(self.faults[0], more if mistakes[1:] else "", by=" "))


def placed(path: Path, mistakes: list[Mistake]) -> list[Text]:
    """Each with its file and its line, from the top down."""
    line_of = line_finder(toml_text(path, LARGEST_PACK))
    return [
        _("{file}, line {line}: {mistake}", file=path, line=line_of(each.path), mistake=each.words)
        for each in sorted(mistakes, key=lambda each: line_of(each.path))
    ]


def read_pack(path: Path, by_path: bool = False) -> Game:
    """With `by_path`, saves will remember where it is. A file that has not changed gives the same game."""
    values = read_toml(path, LARGEST_PACK)
    embedded = Embedded(values, str(disk.real(path)) if by_path else "")
    try:
        return _loaded(msgspec.json.encode(embedded).decode(), disk.real(path))
    except BadPack as bad:
        raise FaultyPack(path, bad.mistakes) from None
    except UnicodeError:
        raise Malformed(_("The path of {file} is not valid Unicode.", file=path.name)) from None


def read_own_pack(id_: str, path: Path) -> Game:
    """The folder is searched by its files' names alone, so these must agree with the ids within."""
    game = read_pack(path)
    if game.id != id_:
        fix = _('Write id = "{id}", or rename the file or its folder.', id=id_)
        raise FaultyPack(
            path, [Mistake(("id",), _("It differs from the name that the game is kept under."), fix)]
        )
    return game


def embedded_game(text: str, path: Path | None) -> Game:
    """A save may come from anyone, so its pack is checked like any other."""
    try:
        return _loaded(text, path and disk.real(path))
    except BadPack as bad:
        raise Malformed(_("The game within this save cannot be played. {cause}", cause=bad.reason)) from None


def recorded_path(text: str) -> Path | None:
    """Never one on a network, which Windows would log in to."""
    path = _decoded(text).path if text else ""
    is_here = path.replace("\\", "/")[:2] not in ("//", "/?") and os.path.isfile(path)  # noqa: PTH113
    return Path(path) if is_here else None


def has_been_edited(text: str, path: Path) -> bool:
    try:
        return msgspec.json.encode(read_toml(path, LARGEST_PACK)) != msgspec.json.encode(
            _decoded(text).values
        )
    except Malformed:
        return True


@lru_cache(_MOST_KEPT)
def _loaded(text: str, path: Path | None) -> Game:
    game = load_pack(_decoded(text).values, path and path.parent)
    game.embedded = text
    return game


@lru_cache(_MOST_KEPT)
def _decoded(text: str) -> Embedded:
    try:
        return msgspec.json.decode(text, type=Embedded)
    except (msgspec.DecodeError, RecursionError):
        return Embedded({})
