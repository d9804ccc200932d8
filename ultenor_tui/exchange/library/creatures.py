"""A game's creatures and heroes, a file each, with an index so that thousands are listed at once.

Imported ones are merged in with no duplicate and no edit lost.
"""

import os
import time
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cached_property, lru_cache, partial
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import Game
from ultenor_tui.core.state.state import Combatant, Side, State, Values
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.core.values.fields import NOTES
from ultenor_tui.core.values.kinds import NAME
from ultenor_tui.exchange.house_file import house_for_new_save
from ultenor_tui.exchange.library.creature import (
    LARGEST_FILE,
    Creature,
    creature_from,
    creature_in,
    creature_values,
    read_creature,
)
from ultenor_tui.exchange.library.files import (
    SUFFIX,
    bin_for,
    file_stem,
    library_lock,
    section_folder,
    toml_entries,
)
from ultenor_tui.exchange.sheets import POWER_KEYS, Sheets
from ultenor_tui.exchange.textfile import decode, parse_toml, toml_text, too_large
from ultenor_tui.store import disk
from ultenor_tui.store.disk import write_file
from ultenor_tui.store.locks import PATIENCE_SECONDS
from ultenor_tui.store.paths import unused_path

# A file's time is coarse: a change made this soon after the last may leave it as it was.
_SETTLING_NS = 50_000_000
_SEARCHED_NOTES = 300
_INDEX_VERSION = 2
"""An index holds folded words, so this changes whenever `fold` does."""


class Card(Struct, frozen=True, array_like=True):
    """What the index knows of one file."""

    file: str
    stamp: tuple[int, int]
    name: str
    key: str
    side: Side = "foes"
    words: str = ""
    """Its weapons, powers, items and the start of its notes, folded for searching."""
    problem: Text | None = None


class Library:
    """Files are the truth. The index only saves reading them all, and is rebuilt wherever it differs."""

    def __init__(self, game: Game, folder: Path) -> None:
        self.game, self.folder = game, folder
        self._index_file = folder.parent / ".index.json"
        self._cards = self._read_index()
        self._by_key: dict[str, Card] = {}
        self._by_name: dict[str, Card] = {}
        """So that files for both Œil and Oeil can each be reached."""
        self._folder_time: int | None = None
        self._is_writing = False

    @cached_property
    def sheets(self) -> Sheets:
        return Sheets(self.game, State(self.game.id, house=house_for_new_save(self.game)))

    @property
    def cards(self) -> list[Card]:
        """In alphabetical order, damaged files among them."""
        return sorted(self._cards.values(), key=lambda card: card.key)

    def names(self) -> list[str]:
        return [card.name for card in self._by_name.values()]

    def problems(self) -> list[Text]:
        problems = [card.problem for card in self.cards if card.problem]
        for card in self._cards.values():
            if (first := self._by_name[card.name.lower()]) is not card:
                reason = _(
                    "{file} is not used, because {other} also holds “{name}”.",
                    file=str(self.folder / card.file),
                    other=first.file,
                    name=card.name,
                )
                problems.append(reason)
        return problems

    def path_of(self, name: str) -> Path | None:
        card = self._by_name.get(name.lower()) or self._by_key.get(fold(name))
        return self.folder / card.file if card else None

    def find(self, name: str) -> Creature | None:
        """Read from its file, so that an edit by hand counts at once. A damaged file is refused."""
        path = self.path_of(name)
        creature = read_creature(self.sheets, path) if path else None
        if creature and fold(creature.name) != fold(name):
            self.refresh()
            return None
        return creature

    def as_combatant(self, creature: Creature) -> Combatant:
        """As it would be on joining an encounter."""
        given = self.game.overlay(creature.sheet, {})
        sheet = self.game.new_sheet(self.sheets.state, creature.side, given)
        return Combatant(0, creature.name, "", creature.side, creature.name, sheet)

    def full_sheet(self, creature: Creature) -> Values:
        who = self.as_combatant(creature)
        return self.game.full_sheet(replace(self.sheets.state, combatants={who.id: who}), who)

    def tidied(self, creature: Creature, strays: Values | None = None) -> Creature:
        """As it would read back from its file. Whatever the game has no field for becomes notes."""
        strays = {} if strays is None else strays
        tidy = creature_from(self.sheets, creature_values(self.sheets, creature), strays)
        return replace(tidy, sheet=self.sheets.with_notes(tidy.sheet, strays))

    @contextmanager
    def writing(self, patience: float = PATIENCE_SECONDS) -> Iterator[None]:
        """Takes in what other writers have done, and keeps them out until the block ends."""
        was_writing = self._is_writing
        with nullcontext() if was_writing else library_lock(self.folder, patience):
            if not was_writing:
                self.notice_changes()
            self._is_writing = True
            try:
                yield
            finally:
                self._is_writing = was_writing

    def store(self, creature: Creature, replacing: str | None = None) -> Creature:
        """Gives it as it reads back. It is an edit of `replacing`, or else sends a namesake to `deleted`."""
        with self.writing():
            return self._store(creature, replacing)

    def _store(self, creature: Creature, replacing: str | None) -> Creature:
        import tomli_w

        section = creature_values(self.sheets, creature)
        creature = creature_from(self.sheets, section)
        own, path = self.path_of(creature.name), self.path_of(replacing or creature.name)
        if own and own != path:
            raise Refusal(_("The library already has “{name}”.", name=creature.name))
        path = path or unused_path(self.folder, file_stem(creature.name), SUFFIX)
        text = self._laid_out(path, creature, section) or tomli_w.dumps(section)
        write_file(
            path, text.encode(), partial(read_creature, self.sheets), None if replacing else bin_for(path)
        )
        self._note(path, creature)
        return creature

    def store_all(self, creatures: Iterable[Creature]) -> list[Creature]:
        """As `store`, but far quicker, for any number whose names differ."""
        import tomli_w

        with self.writing():
            files: dict[str, bytes] = {}
            stored: list[tuple[Path, Creature]] = []
            entries = toml_entries(self.folder)
            taken = {_any_case(entry.name) for entry in entries}
            links = {entry.name for entry in entries if entry.is_symlink() or not entry.is_file()}
            for creature in creatures:
                path = self.path_of(creature.name) or self.folder / _free_name(creature, taken)
                if path.name in links:
                    stored.append((path, self._store(creature, None)))
                    continue
                section = creature_values(self.sheets, creature)
                files[path.name] = (
                    self._laid_out(path, creature, section) or tomli_w.dumps(section)
                ).encode()
                stored.append((path, self._read_back(path, files[path.name])))
            if files:
                disk.write_files(self.folder, files, bin_for(stored[0][0]))
            for path, creature in stored:
                self._note(path, creature)
            return [creature for _path, creature in stored]

    def _read_back(self, path: Path, data: bytes) -> Creature:
        try:
            if len(data) > LARGEST_FILE:
                raise too_large(path, LARGEST_FILE)
            return creature_in(self.sheets, parse_toml(decode(data), path), path)
        except Refusal as refusal:
            raise disk.unreadable(refusal.reason) from None

    def _note(self, path: Path, creature: Creature) -> None:
        if former := self._cards.get(path.name):
            self._by_key.pop(former.key, None)
            self._by_name.pop(former.name.lower(), None)
        card = self._cards[path.name] = _card(path.name, _stamp(path), creature)
        self._by_key[card.key] = self._by_name[card.name.lower()] = card

    def _laid_out(self, path: Path, creature: Creature, section: Values) -> str | None:
        """Like the file that it is to replace, if there is one."""
        try:
            former = toml_text(path, LARGEST_FILE) if path.name in self._cards else ""
        except Refusal:
            return None
        # tomlkit is slow to load and to parse, and an import may rewrite thousands of the app's own files.
        if not former or (creature.imported and "#" not in former):
            return None
        from ultenor_tui.exchange.library.layout import laid_out_like

        return laid_out_like(former, section, self.sheets)

    def notice_changes(self) -> None:
        """Cheap enough for every key: it looks at the files only if one has come, gone or been replaced."""
        if self._folder_time != _stamp(self.folder)[0]:
            self.refresh()

    def refresh(self) -> None:
        changed = _stamp(self.folder)[0]
        self._folder_time = changed if abs(time.time_ns() - changed) > _SETTLING_NS else None
        entries = sorted(toml_entries(self.folder), key=lambda entry: (len(entry.name), entry.name))
        before, self._cards = self._cards, {entry.name: self._card_for(entry) for entry in entries}
        self._by_key = {card.key: card for card in reversed(self._cards.values())}
        self._by_name = {card.name.lower(): card for card in reversed(self._cards.values())}
        if before != self._cards:
            self.write_index()

    def write_index(self) -> None:
        with suppress(Refusal, UnicodeError):  # Without one, the library is only slower to open.
            cards = [card for card in self._cards.values() if not card.problem]
            write_file(self._index_file, msgspec.json.encode((_INDEX_VERSION, cards)))

    def _read_index(self) -> dict[str, Card]:
        try:
            version, cards = msgspec.json.decode(self._index_file.read_bytes(), type=tuple[int, list[Card]])
        except (OSError, ValueError, msgspec.DecodeError):
            return {}
        return {card.file: card for card in cards} if version == _INDEX_VERSION else {}

    def _card_for(self, entry: os.DirEntry[str]) -> Card:
        stamp, known = _stamp(entry), self._cards.get(entry.name)
        if known and known.stamp == stamp and not known.problem:
            return known
        path = Path(entry)
        try:
            return _card(entry.name, stamp, read_creature(self.sheets, path))
        except Refusal as refusal:
            # It keeps its name, so that asking for it says what is wrong instead of giving a default sheet.
            name = known.name if known else path.stem.replace("-", " ")
            return Card(entry.name, stamp, name, fold(name), problem=refusal.reason)


def open_library(game: Game) -> Library:
    library = _library(game, section_folder(game.id, "creatures"))
    library.notice_changes()
    return library


def searched_words(creature: Creature) -> str:
    notes = str(creature.sheet.get(NOTES.id, ""))[:_SEARCHED_NOTES]
    held = (creature.sheet.get(key) for key in ("weapons", *POWER_KEYS))
    names = (name for each in held if isinstance(each, dict) for name in each)
    return "\n".join(map(fold, (*names, notes)))


@lru_cache(maxsize=8)
def _library(game: Game, folder: Path) -> Library:
    return Library(game, folder)


def _card(file: str, stamp: tuple[int, int], creature: Creature) -> Card:
    return Card(file, stamp, creature.name, fold(creature.name), creature.side, searched_words(creature))


def _free_name(creature: Creature, taken: set[str]) -> str:
    """For its file. It is then among those taken."""
    stem = file_stem(creature.name)
    names = (f"{stem}-{number}{SUFFIX}" if number > 1 else stem + SUFFIX for number in count(1))
    name = next(name for name in names if _any_case(name) not in taken)
    taken.add(_any_case(name))
    return name


def _any_case(name: str) -> str:
    """Some file systems take names that differ only so for the same file."""
    return unicodedata.normalize("NFD", name).casefold()


def _stamp(file: Path | os.DirEntry[str]) -> tuple[int, int]:
    try:
        status = file.stat()
    except OSError:
        return 0, 0
    return status.st_mtime_ns, status.st_size


_PATIENCE_SECONDS = 120
"""For another import to end."""
Fate: TypeAlias = Literal["added", "updated", "unchanged", "held back"]


class Merged(NamedTuple):
    creature: Creature
    fate: Fate
    remark: Text | None = None


def merge(library: Library, creatures: Iterable[Creature], overwrite: bool = False) -> list[Merged]:
    """One that was edited in the library, or made there, is written over only with `overwrite`."""
    if not (creatures := list(creatures)):
        return []
    with library.writing(_PATIENCE_SECONDS), disk.in_bulk():
        try:
            return _all_merged(library, _named_apart(creatures), overwrite)
        finally:
            library.write_index()


def _named_apart(creatures: Iterable[Creature]) -> Iterator[tuple[Creature, Text | None]]:
    """Each once, with its fingerprint, and a remark if it had to take another name."""
    namesakes: dict[str, list[str]] = {}
    for creature in creatures:
        seen, remark = namesakes.setdefault(fold(creature.name), []), None
        if (fingerprint := creature.fingerprint) in seen:
            continue
        seen.append(fingerprint)
        if len(seen) > 1:
            name = f"{creature.name[: NAME.longest - 8]} ({len(seen)})"
            remark = _(
                "Another “{name}” differs from the first, and is called “{new}”.",
                name=creature.name,
                new=name,
            )
            creature = replace(creature, name=name)
            fingerprint = creature.fingerprint
        yield replace(creature, imported=fingerprint), remark


def _all_merged(
    library: Library, named: Iterable[tuple[Creature, Text | None]], overwrite: bool
) -> list[Merged]:
    merged: list[Merged] = []
    unwritten: dict[str, int] = {}

    def write() -> None:
        places = list(unwritten.values())
        for place, stored in zip(
            places, library.store_all(merged[each].creature for each in places), strict=True
        ):
            merged[place] = merged[place]._replace(creature=stored)
        unwritten.clear()

    for creature, remark in named:
        if (key := fold(creature.name)) in unwritten:  # “Orc (2)” may be both a given name and a namesake's.
            write()
        judged = _judged(library, creature, overwrite)
        if judged.fate in ("added", "updated"):
            unwritten[key] = len(merged)
        merged.append(judged._replace(remark=judged.remark or remark))
    write()
    return merged


def _judged(library: Library, creature: Creature, overwrite: bool) -> Merged:
    try:
        there = library.find(creature.name)
    except Refusal as damaged:
        return Merged(creature, "updated") if overwrite else Merged(creature, "held back", damaged.reason)
    if there is None:
        return Merged(creature, "added")
    if there.fingerprint == creature.fingerprint:
        return Merged(there, "unchanged")
    if overwrite or there.imported == there.fingerprint:
        return Merged(creature, "updated", _("“{name}” was updated.", name=creature.name))
    return Merged(
        there, "held back", _("“{name}” was edited in the library, and is left as it is.", name=there.name)
    )
