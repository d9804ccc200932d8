"""A terminal's bytes as Textual's events, for this terminal and for guests'.

Textual's parser dies of a stray byte or number, and types out any sequence that is long or unknown. So
sequences are cut out here, and it is asked only what each one means.
"""

import codecs
import re
import sys
from contextlib import suppress

from textual import events
from textual.constants import ESCAPE_DELAY
from textual.message import Message

from ultenor_tui.ui.terminal.internals import SequenceReader
from ultenor_tui.ui.terminal.keys import TWO_FACED, is_character

ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_SEQUENCE_SECONDS, _PASTE_SECONDS = 0.5, 10.0
# The old mouse report, the Linux console's function keys and rxvt's shifted keys break ECMA-48's pattern.
_WHOLE = re.compile(r"\x1b(?:\[M[^\x1b]{3}|\[\[[A-E]|\[\d+\$|\[(?!M)[ -?]*[@-~]|O\d?[A-Za-z])")
_BEGUN = re.compile(r"\x1b(?:\[M[^\x1b]{0,2}|\[\[|\[[ -?]*|O\d?)?")
# https://sw.kovidgoyal.net/kitty/keyboard-protocol/
_KITTY = re.compile(r"\x1b\[(\d*)[\d:]*+(?:;(\d*)(?::(\d*))?(?:;([\d:]*))?)?([u~A-FHPQS])")
_RELEASED, _CTRL = "3", "5"
_WORD_KEYS = {
    "\x1bb": "\x1b[1;3D", "\x1b\x1b[D": "\x1b[1;3D", "\x1b\x1bOD": "\x1b[1;3D",
    "\x1bf": "\x1b[1;3C", "\x1b\x1b[C": "\x1b[1;3C", "\x1b\x1bOC": "\x1b[1;3C",
    "\x1b\x1b[A": "\x1b[1;3A", "\x1b\x1b[B": "\x1b[1;3B", "\x1b\x7f": "\x17",
}  # fmt: skip
_WORD_KEY = re.compile("|".join(map(re.escape, _WORD_KEYS)))


class HungUp(Message):
    """The terminal has gone."""


class Keyboard:
    """`feed` it what arrives, `read` while it `has_more`, and `give_up` once its `patience` runs out."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("ultenor-latin-1")
        self._reader = SequenceReader()
        self._unread = ""
        self.has_more = False

    @property
    def backlog(self) -> int:
        """How many characters are held: typed ahead, or of a paste or sequence that has not ended."""
        return len(self._unread)

    @property
    def patience(self) -> float | None:
        """The seconds of silence after which what has begun will not go on. None if nothing has begun."""
        if self._unread.startswith(_PASTE_START):
            return _PASTE_SECONDS
        if len(self._unread) > 2:
            return _SEQUENCE_SECONDS
        return ESCAPE_DELAY if self._unread or self._decoder.getstate()[0] else None

    def feed(self, data: bytes) -> None:
        text = self._decoder.decode(data)
        self._unread += text if self._unread else _with_word_keys(text)
        self.has_more = bool(self._unread)

    def read(self, most: int = sys.maxsize) -> list[Message]:
        """The events in about `most` characters, so that a flood need hold nobody up."""
        messages: list[Message] = []
        start = 0
        while self.has_more and start < most:
            end, found = self._next(start)
            messages += found
            self.has_more, start = start < end < len(self._unread), end
        self._unread = self._unread[start:]
        return messages

    def give_up(self) -> list[Message]:
        """Nothing followed, so an Escape was the key itself, and a lone high byte was Latin-1."""
        self._unread += self._decoder.decode(b"", final=True)
        self.has_more = bool(self._unread)
        messages = self.read()
        begun, self._unread = self._unread, ""
        if begun.startswith(_PASTE_START):
            return [*messages, _paste(begun.removeprefix(_PASTE_START))]
        return messages + self._cut_short(begun)

    def _next(self, start: int) -> tuple[int, list[Message]]:
        """Where the next key, paste or report ends, and its events. An unfinished one ends at `start`."""
        text = self._unread
        if text.startswith(_PASTE_START, start):
            end = text.find(_PASTE_END, start)
            pasted = text[start + len(_PASTE_START) : end]
            return (start, []) if end < 0 else (end + len(_PASTE_END), [_paste(pasted)])
        if not (begun := _BEGUN.match(text, start)):
            return start + 1, self._typed(text[start])
        if begun.end() == len(text) and not begun[0].endswith("$"):
            return start, []
        if whole := _WHOLE.match(text, start):
            return whole.end(), self._meaning(whole[0])
        if (name := f"alt+{text[start + 1]}") in TWO_FACED:
            return start + 2, [events.Key(name, None)]
        return (start, []) if begun.end() == len(text) else (begun.end(), self._cut_short(begun[0]))

    def _meaning(self, sequence: str) -> list[Message]:
        if kitty := _KITTY.fullmatch(sequence):
            code, modifiers, kind, text, final = kitty.groups("")
            if kind == _RELEASED:
                return []
            # WezTerm gives a text even for Enter, and for a letter with Ctrl.
            if modifiers != _CTRL and (typed := "".join(map(_character, text.split(":")))):
                return self._typed(typed)
            if text or ":" in sequence:
                sequence = f"{ESC}[{code};{modifiers or 1}{final}"
        return self._reader.read(sequence)

    def _cut_short(self, begun: str) -> list[Message]:
        """Escape, and perhaps `[` or `O` after it, are keys. Anything longer is a broken sequence."""
        return self._typed(begun) if len(begun) <= 2 else []

    def _typed(self, text: str) -> list[Message]:
        return [
            message
            for each in text
            for message in ([events.Key("escape", ESC)] if each == ESC else self._reader.read(each))
        ]


def _with_word_keys(text: str) -> str:
    """Some terminals send Alt as an Escape. Such a key arrives alone: after others, Escape was typed."""
    keys, start = "", 0
    while match := _WORD_KEY.match(text, start):
        keys, start = keys + _WORD_KEYS[match[0]], match.end()
    return keys + text[start:]


def _character(number: str) -> str:
    with suppress(ValueError, OverflowError):
        if is_character(character := chr(int(number))):
            return character
    return ""


def _paste(text: str) -> events.Paste:
    return events.Paste(text.replace("\0", ""))


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    """A byte that is not UTF-8 is read as Latin-1, which is what such a terminal meant."""
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("latin-1"), error.end


codecs.register_error("ultenor-latin-1", _as_latin_1)
