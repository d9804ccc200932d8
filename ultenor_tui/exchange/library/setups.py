"""Saved parties and prepared encounters, the user's own and the shipped examples, by name."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.rules.ruleset import Ruleset
from ultenor_tui.core.text.spelling import shorten, with_suggestion
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.library.files import (
    SUFFIX,
    bin_for,
    file_stem,
    library_lock,
    markless_stem,
    section_folder,
    toml_entries,
)
from ultenor_tui.exchange.prepared import LARGEST_FILE, Prepared, heading_of, read_prepared
from ultenor_tui.exchange.textfile import read_text
from ultenor_tui.store.disk import write_file
from ultenor_tui.store.paths import shipped_folder

Kind: TypeAlias = Literal["parties", "encounters"]


class Setup(NamedTuple):
    name: str
    path: Path
    kind: Kind
    shipped: bool = False


def own_setups(system: str, kind: Kind) -> list[Setup]:
    return [Setup(path.stem, path, kind) for path in _files(section_folder(system, kind))]


def examples(game: Ruleset | None = None) -> list[Setup]:
    """Those of one game, or all that are in the examples folder."""
    paths = _files(shipped_folder("saves"))
    if game:
        paths = [path for path in paths if heading_of(path)[0] == game.id]
        if game.folder and game.demo and (game.folder / game.demo).is_file():
            paths.insert(0, game.folder / game.demo)
    return [Setup(path.stem, path, "encounters", shipped=True) for path in paths]


def setups_of(game: Ruleset) -> list[Setup]:
    return [*own_setups(game.id, "encounters"), *own_setups(game.id, "parties"), *examples(game)]


def named(setups: list[Setup], name: str) -> Setup | None:
    return _with_stem(setups, name, file_stem(name)) or _with_stem(setups, name, markless_stem(name))


def _with_stem(setups: list[Setup], name: str, stem: str) -> Setup | None:
    alike = [setup for setup in setups if file_stem(setup.name) == stem]
    return min(alike, key=lambda setup: (setup.shipped, setup.name != name.lower()), default=None)


def _own(system: str, kind: Kind, name: str) -> Setup | None:
    """The one that storing under this name would replace, which is never one whose marks differ."""
    return _with_stem(own_setups(system, kind), name, file_stem(name))


def require_named(setups: list[Setup], name: str) -> Setup:
    if setup := named(setups, name):
        return setup
    reason = _("The library has no party or encounter called “{name}”.", name=shorten(name))
    raise Malformed(with_suggestion(reason, name, (setup.name for setup in setups)))


def store_setup(
    system: str,
    kind: Kind,
    name: str,
    text: str,
    replace: bool = False,
    rehearse: Callable[[Prepared], object] = lambda prepared: None,
) -> Path:
    """It is first read back and given to `rehearse`, which may refuse it."""
    folder = section_folder(system, kind)
    with library_lock(folder):
        existing = _own(system, kind, name)
        if existing and not replace:
            raise AlreadyThere(existing.name)
        path = existing.path if existing else folder / (file_stem(name) + SUFFIX)
        write_file(path, text.encode(), lambda draft: rehearse(read_prepared(draft)), bin_for(path))
    return path


def copy_setup(system: str, kind: Kind, source: Path, name: str) -> Path:
    if _own(system, kind, name):
        raise Refusal(_("The library already has “{name}”.", name=name))
    return store_setup(system, kind, name, read_text(source, LARGEST_FILE))


class AlreadyThere(Refusal):
    """Storing it would write over something else."""

    def __init__(self, name: str) -> None:
        super().__init__(_("The library already has “{name}”. Add “replace” to write over it.", name=name))
        self.name = name


def _files(folder: Path) -> list[Path]:
    return sorted(map(Path, toml_entries(folder)))
