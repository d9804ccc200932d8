"""A guest's terminal, at the far end of a line. It outlasts the app on it, which a new role replaces."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from textual.events import Key, MouseEvent, Paste
from textual.geometry import Size
from textual.message import Message

from ultenor_tui.ui.terminal.keyboard import Keyboard

LARGEST, USUAL = Size(300, 100), Size(80, 24)
MOST_UNREAD = 256 * 1024
"""Characters: of one paste, or typed ahead."""
# Clicks, drags and the wheel. Mere movement is not asked for, since it would only fill the line.
MOUSE_ON, MOUSE_OFF = "\x1b[?1000h\x1b[?1002h\x1b[?1006h", "\x1b[?1006l\x1b[?1002l\x1b[?1000l"
# The alternate screen, no cursor, no wrapping, and pastes marked as such.
TAKE_OVER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
RESTORE = MOUSE_OFF + "\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
_BITE = 16


class RemoteTerminal:
    def __init__(self, send: Callable[[str], object]) -> None:
        self.size, self._send = USUAL, send
        self._keyboard, self._arrival = Keyboard(), asyncio.Event()
        self._uses_mouse = self._is_held = self._is_stale = False
        send(TAKE_OVER)

    @property
    def is_flooded(self) -> bool:
        return self._keyboard.backlog > MOST_UNREAD

    def receive(self, data: bytes) -> None:
        self._keyboard.feed(data)
        self._arrival.set()

    async def read(self) -> list[Message]:
        """The next few events, if any, so that a flood holds nobody up."""
        keyboard = self._keyboard
        if not keyboard.has_more:
            self._arrival.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(keyboard.patience):
                    await self._arrival.wait()
        messages = keyboard.read(_BITE) if keyboard.has_more or self._arrival.is_set() else keyboard.give_up()
        return [message for message in messages if self._is_heeded(message)]

    def resize(self, width: int, height: int) -> None:
        self.size = Size(
            min(width or USUAL.width, LARGEST.width), min(height or USUAL.height, LARGEST.height)
        )

    def draw(self, frame: str) -> None:
        if self._is_held:
            self._is_stale = True
        else:
            self._send(frame)

    def hold(self) -> None:
        """While the line is backed up, frames are dropped."""
        self._is_held = True

    def release(self) -> bool:
        """Says whether a frame was dropped, in which case the whole screen must be drawn again."""
        was_stale, self._is_held, self._is_stale = self._is_stale, False, False
        return was_stale

    def ring(self) -> None:
        self._send("\a")

    def use_mouse(self, is_on: bool) -> None:
        if is_on != self._uses_mouse:
            self._uses_mouse = is_on
            self._send(MOUSE_ON if is_on else MOUSE_OFF)

    def restore(self) -> None:
        self._send(RESTORE)

    def _is_heeded(self, message: Message) -> bool:
        if isinstance(message, MouseEvent):
            return self._uses_mouse and self.size.contains(message.x, message.y)
        return isinstance(message, Key | Paste)
