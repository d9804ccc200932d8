"""A guest's bytes as keys and pastes. This is all that the server takes from Textual."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from textual import events
from textual._xterm_parser import XTermParser
from textual.constants import ESCAPE_DELAY
from textual.message import Message

from ultenor_tui.ui.terminal.keys import TolerantDecoder, keys_in

ESCAPE_SECONDS = ESCAPE_DELAY + 0.01
"""After this much silence, an Escape is not the start of another key."""
MOST_UNREAD = 256 * 1024
"""Characters: of one paste, or typed ahead."""
_BITE = 64


class Paste(NamedTuple):
    text: str


class _Parser(XTermParser):
    # The stock cache is keyed on the parser, so it would keep those of guests who have left.
    _parse_extended_key = XTermParser._parse_extended_key.__wrapped__  # type: ignore[assignment]


class Keyboard:
    def __init__(self) -> None:
        self._decoder, self._parser = TolerantDecoder(), _Parser()
        self._unread, self._swallowed = "", 0

    @property
    def has_more(self) -> bool:
        return bool(self._unread)

    @property
    def is_flooded(self) -> bool:
        return len(self._unread) + self._swallowed > MOST_UNREAD

    def feed(self, data: bytes) -> None:
        self._unread += self._decoder.decode(data)

    def read(self) -> list[str | Paste]:
        """A few at a time, so that a flood holds nobody up. With nothing unread, a lone Escape, if due."""
        bite, self._unread = self._unread[:_BITE], self._unread[_BITE:]
        try:
            # To the parser, an empty string is the end of all input.
            inputs = list(_inputs(self._parser.feed(bite) if bite else self._parser.tick()))
        except (ValueError, OverflowError):  # It takes the numbers in an escape sequence on trust.
            self._parser, inputs = _Parser(), []
        self._swallowed = 0 if inputs else self._swallowed + len(bite)
        return inputs


def _inputs(messages: Iterable[Message]) -> Iterator[str | Paste]:
    for message in messages:
        if isinstance(message, events.Key):
            yield from keys_in(message)
        elif isinstance(message, events.Paste):
            yield Paste(message.text)
