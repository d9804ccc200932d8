"""From a save's bytes to its journal, as far as they are sound."""

import codecs
import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice
from pathlib import Path

import msgspec

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import Text, _, joined
from ultenor_tui.store import records
from ultenor_tui.store.journal import Journal, NewerFormat, require_known
from ultenor_tui.store.records import (
    UNREADABLE,
    decode_entry,
    decode_header,
    has_seal,
    intact_within,
    is_intact,
)

_LONG_SAVE = 1_000_000
_MAGIC = b'{"format":"ultenor",'
_VERSION = re.compile(rb'"version":(\d{1,9})')
"""All that the header of a later format is sure to hold."""


class Unreadable(Refusal):
    """A line of the save is damaged, foreign or in a newer format."""

    def __init__(self, path: Path, line: int, cause: Refusal) -> None:
        self.fault = _("{path}, line {line}: {cause}", path=path, line=line, cause=cause.reason)
        self.line = line
        self.newer = isinstance(cause, NewerFormat)
        advice = _("It is left as it is, and “ultenor check --recover” copies what is sound.")
        super().__init__(
            joined(self.fault, "" if isinstance(cause, (NewerFormat, _Foreign)) else advice, by=" ")
        )


class _Foreign(Refusal):
    """Nothing can be recovered from it."""


class Reading:
    """A journal, and how far into its file it goes."""

    def __init__(self, journal: Journal, end: int, last_line: bytes) -> None:
        self.journal = journal
        self.end = end
        """The offset just past the last sound line, with its line ending."""
        self.last_line = last_line
        """That line as it is in the file, by which to tell that the file is still the same one."""
        self.torn = b""
        """An unfinished line after it."""
        self.damage: Unreadable | None = None

    def take_in(self, path: Path, lines: list[bytes], first_number: int) -> None:
        """Reads the lines that follow `end`, up to the first that is not sound."""
        journal, offset = self.journal, self.end
        self.torn = b""
        for index, raw in enumerate(lines):
            offset += len(raw)
            if not (line := raw.strip()):
                continue
            try:
                if not is_intact(line):
                    if _is_torn(raw) and not any(map(bytes.strip, lines[index + 1 :])):
                        self.torn = line
                        return
                    raise Refusal(_altered(line))
                entry = decode_entry(line)
                journal.take(entry, journal.check(entry))
            except (Refusal, *UNREADABLE) as error:
                self.damage = Unreadable(path, first_number + index, _as_refusal(error))
                return
            self.end, self.last_line = offset, raw


def read_sound_part(path: Path, data: bytes) -> Reading:
    """Raises only when not even the header is sound."""
    lines = data.splitlines(keepends=True)  # Unlike text, bytes are not split at a U+2028 inside a note.
    offset = 0
    for number, raw in enumerate(lines, 1):
        offset += len(raw)
        if line := raw.removeprefix(codecs.BOM_UTF8).strip():
            try:
                reading = Reading(_begin(line), offset, raw)
            except (Refusal, *UNREADABLE) as error:
                raise Unreadable(path, number, _as_refusal(error)) from error
            with _collecting_once() if len(data) > _LONG_SAVE else nullcontext():
                reading.take_in(path, lines[number:], number + 1)
            return reading
    raise Refusal(_("{path} is empty.", path=path))


def read_whole(path: Path, data: bytes) -> Reading:
    reading = read_sound_part(path, data)
    if reading.damage:
        raise reading.damage
    return reading


def looks_like_a_save(path: Path) -> bool:
    """Sound or not."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        lines = (line.removeprefix(codecs.BOM_UTF8).strip() for line in file)
        start = list(islice(filter(None, lines), 2))
    return any(line.startswith(_MAGIC) or has_seal(line) for line in start)


def torn_tail_notice() -> Text:
    return _("The save's last line was cut short, and is left out.")


@contextmanager
def _collecting_once() -> Iterator[None]:
    """The garbage collector would go over the steps many times while they are read, and again in a seek."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.collect()
        if was_enabled:
            gc.enable()


def _begin(line: bytes) -> Journal:
    if not line.startswith(_MAGIC):
        raise _not_a_header(line)
    version = int(found[1]) if (found := _VERSION.search(line)) else 0
    if is_intact(line) or (not has_seal(line) and _is_json(line)):  # A later format may have another seal.
        require_known(version)
    if not is_intact(line):
        claim = _("it claims a newer format (version {version}), but", version=version)
        raise Refusal(joined(claim if version > records.VERSION else "", _altered(line), by=" "))
    return Journal(decode_header(line))


def _is_torn(raw: bytes) -> bool:
    """An interrupted write leaves the start of a line, or zeros in it. An edit leaves the line whole."""
    line = raw.strip()
    looks_finished = raw.endswith((b"\n", b"\r")) and has_seal(line) and b"\0" not in line
    return not (looks_finished or intact_within(line) or _is_json(line))


def _is_json(line: bytes) -> bool:
    try:
        msgspec.json.decode(line.decode(errors="replace"))
    except UNREADABLE:
        return False
    return True


def _not_a_header(line: bytes) -> Refusal:
    if b"\0" in line and _MAGIC in line[:100].replace(b"\0", b""):
        return _Foreign(_("the save was turned into UTF-16. Save it again as UTF-8."))
    if line.startswith(b'{"t":"') and is_intact(line):
        return _Foreign(_("the save's first line, its header, is missing."))
    if has_seal(line) or (b'"format"' in line and b'"ultenor"' in line):
        return Refusal(_altered(line))
    return _Foreign(_("this is not an ultenor save."))


def _altered(line: bytes) -> Text:
    if b'"crc"' in line:
        return _("it was changed after it was written: its checksum does not match.")
    return _("it is not a whole record.")


def _as_refusal(error: BaseException) -> Refusal:
    if isinstance(error, Refusal):
        return error
    return Refusal(_("it is not a record that ultenor knows ({detail}).", detail=str(error)[:200]))
