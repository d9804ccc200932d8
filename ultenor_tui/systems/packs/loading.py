"""From the values of a TOML file to a game, or to all that is wrong with them."""

import tomllib
from itertools import islice
from pathlib import Path

import msgspec

from ultenor_tui.api.words import _, joined
from ultenor_tui.systems.packs.format import Pack
from ultenor_tui.systems.packs.game import PackGame
from ultenor_tui.systems.packs.mistakes import BadPack, Keys, Mistake
from ultenor_tui.systems.packs.rulebook import Rulebook

MOST_VALUES = 20_000
MOST_ENTRIES = 500
"""In one section or list."""
MOST_CHARACTERS = 300_000
DEEPEST = 12
MOST_MISTAKES = 50


def shipped_pack(id_: str) -> PackGame:
    """The tests check these, so that no start has to."""
    folder = Path(__file__).parent / id_
    data = tomllib.loads((folder / "pack.toml").read_text(encoding="utf-8"))
    return PackGame(Rulebook(msgspec.convert(data, Pack)), folder)


def load_pack(data: object, folder: Path | None = None) -> PackGame:
    """`folder` holds its demo and its creatures. Raises `BadPack`."""
    from ultenor_tui.systems.packs.checking.sections import mistakes_in
    from ultenor_tui.systems.packs.checking.stat_block import mistakes_in_patterns

    _require_modest(data)
    try:
        book = Rulebook(msgspec.convert(data, Pack))
    except msgspec.ValidationError as error:
        from ultenor_tui.systems.packs.checking.shape import misshapen

        found = list(islice(misshapen(data), MOST_MISTAKES))
        raise BadPack(found or [Mistake((), joined(str(error)))]) from None
    if found := list(islice(mistakes_in(book), MOST_MISTAKES)):
        raise BadPack(found)
    game = PackGame(book, folder)
    if found := list(islice(mistakes_in_patterns(game), MOST_MISTAKES)):
        raise BadPack(found)
    return game


def _require_modest(data: object) -> None:
    waiting: list[tuple[Keys, object]] = [((), data)]
    values = characters = 0
    while waiting:
        path, value = waiting.pop()
        values += 1
        characters += len(value) if isinstance(value, str) else 0
        if values > MOST_VALUES or characters > MOST_CHARACTERS:
            message = _("A game holds at most {values} values and {characters} characters.",
                        values=MOST_VALUES, characters=MOST_CHARACTERS)  # fmt: skip
            raise BadPack([Mistake((), message, _("Keep creatures in a file of their own."))])
        if isinstance(value, dict | list | tuple):
            if len(path) >= DEEPEST:
                raise BadPack([Mistake(path, _("This is nested too deeply."))])
            if len(value) > MOST_ENTRIES:
                raise BadPack([Mistake(path, _("A list holds at most {most} values.", most=MOST_ENTRIES))])
            inner = value.items() if isinstance(value, dict) else enumerate(value)
            waiting += (((*path, key), each) for key, each in inner)
