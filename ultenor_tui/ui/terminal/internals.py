"""All that touches Textual's private API. `tests/ui/terminal/test_internals.py` has a test for each thing."""

from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message
from textual.messages import TerminalSupportsSynchronizedOutput

_LONGEST_SEQUENCE = 32
"""Textual's parser types out a longer one."""
_HEEDED = (events.Key, events.MouseEvent, events.AppFocus, events.AppBlur, TerminalSupportsSynchronizedOutput)


class _Parser(XTermParser):
    # The stock cache is keyed on the parser, so it would keep those of guests who have left.
    _parse_extended_key = XTermParser._parse_extended_key.__wrapped__  # type: ignore[assignment]


class SequenceReader:
    """Asks Textual's parser what one character or one whole escape sequence means."""

    def __init__(self) -> None:
        self._parser = _Parser()

    def read(self, sequence: str) -> list[Message]:
        try:
            messages = list(self._parser.feed(sequence)) if len(sequence) <= _LONGEST_SEQUENCE else []
        except (ValueError, OverflowError):  # It takes the numbers on trust.
            messages = []
        if not (heeded := [message for message in messages if isinstance(message, _HEEDED)]):
            self._parser = _Parser()  # The old one is dead, or still waits for the rest.
        return [*heeded]


class DiscreetApp(App[None], inherit_bindings=False):
    crash: Exception | None = None
    """The unexpected error that ended the app."""

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print every local variable, secrets included. Whoever runs the app reports it."""
        self.crash = self.crash or error
        self._exception = self._exception or error
        self._exception_event.set()
        self._close_messages_no_wait()

    def use_mouse(self, is_on: bool) -> None:
        """Textual lets an app choose only as it starts."""
        driver = self._driver
        switch = getattr(driver, "_enable_mouse_support" if is_on else "_disable_mouse_support", None)
        if driver and switch and driver._mouse != is_on:
            driver._mouse = True
            switch()
            driver._mouse = is_on
