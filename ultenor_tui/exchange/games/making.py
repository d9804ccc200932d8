"""A new game in the user's folder, as a copy of another pack with its comments."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from ultenor_tui import systems
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.text.spelling import shorten
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.games.finding import PACK_FILE, game_ids, games_folder, pack_file
from ultenor_tui.exchange.games.reading import LARGEST_PACK, read_own_pack
from ultenor_tui.exchange.games.schema import schema_text
from ultenor_tui.exchange.textfile import toml_text
from ultenor_tui.store import disk
from ultenor_tui.store.paths import is_device_name

SCHEMA_FILE = "pack.schema.json"
_ID = r"[a-z0-9][a-z0-9_-]{0,39}"
_COMPANIONS = ("creatures.toml", "creatures.json", "powers.toml")
_SCHEMA_LINE = re.compile(r"\A#:schema .*\n")


def new_game(
    id_: str, source: str = systems.PLAIN_PACK, title: str = "", edit: Callable[[str], str] = str
) -> Path:
    """It appears whole, and only if it loads. `edit` is given the text of the pack, and may change it."""
    _require_free(id_)
    original = pack_file(source)
    text = _SCHEMA_LINE.sub("", toml_text(original, LARGEST_PACK))
    text = with_text(text, "id", id_)
    text = with_text(text, "title", title or re.sub("[-_]", " ", id_).capitalize())
    folder = games_folder() / id_
    with disk.refusing(_("Cannot write {path}", path=folder)):
        disk.make_folder(folder.parent)
        disk.replace(folder.parent / SCHEMA_FILE, schema_text().encode())
        with TemporaryDirectory(prefix=".", dir=folder.parent) as scratch:
            draft = Path(scratch) / id_
            disk.write_file(draft / PACK_FILE, f"#:schema ../{SCHEMA_FILE}\n{edit(text)}".encode())
            demo = read_own_pack(id_, draft / PACK_FILE).demo
            for name, data in _companions(original.parent, demo, id_):
                disk.write_file(draft / name, data)
            draft.rename(folder)
        disk.sync_folder(folder.parent)
    return folder / PACK_FILE


def with_text(toml: str, key: str, value: str) -> str:
    """Sets the first key of that name, and keeps its comment."""
    line = rf"""(?m)^([ \t]*["']?{key}["']?[ \t]*=[ \t]*)(?:"(?:\\.|[^"\\\n])*"|'[^'\n]*')"""
    return re.sub(line, lambda found: found[1] + quoted(value), toml, count=1)


def quoted(value: object) -> str:
    """JSON writes text, and lists of it, as TOML does."""
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()


def _require_free(id_: str) -> None:
    if not re.fullmatch(_ID, id_) or is_device_name(id_):
        reason = _(
            "“{id}” cannot be a game's id. Use small letters, digits and hyphens, as in my-game.",
            id=shorten(id_),
        )
        raise Malformed(reason)
    if id_ in game_ids():
        raise Refusal(_("There is already a game “{id}”.", id=id_))


def _companions(folder: Path, demo: str, id_: str) -> Iterator[tuple[str, bytes]]:
    yield from ((name, disk.read(folder / name)[1]) for name in _COMPANIONS if (folder / name).is_file())
    if demo and demo != PACK_FILE and (folder / demo).is_file():
        yield demo, with_text(toml_text(folder / demo, 10 * LARGEST_PACK), "system", id_).encode()
