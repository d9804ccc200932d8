"""Runs one guest's shell on a terminal at the far end of a line.

It is no Textual app. Several of those in one process share caches and redirect its standard streams, and
all that a shell needs of one is keys, a clock and a painter.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Protocol, TypeVar

from ultenor_tui.core.text.words import Text, _
from ultenor_tui.serve.ssh.keyboard import ESCAPE_SECONDS, Keyboard, Paste
from ultenor_tui.ui.shell import Shell
from ultenor_tui.ui.terminal.painter import Painter

T = TypeVar("T")
LARGEST = (300, 100)
USUAL = (80, 24)
# The alternate screen, no cursor, no wrapping, and pastes marked as such.
TAKE_OVER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
RESTORE = "\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
_AFTER_THE_ACTOR = 0.003
"""Seconds that a frame waits when someone else caused it, so that theirs is drawn first."""


class Line(Protocol):
    def send(self, text: str) -> None: ...

    def hang_up(self, reason: Text | None = None) -> None: ...

    def crashed(self, error: BaseException) -> None: ...


class RemoteTerminal:
    def __init__(self, shell: Shell, line: Line) -> None:
        self.shell, shell.host = shell, self
        self._line: Line | None = line
        self._loop, self._keyboard = asyncio.get_running_loop(), Keyboard()
        self._inputs: deque[str | Paste] = deque()
        self._painter: Painter | None = None
        self._reading: asyncio.Handle | None = None
        self._painting: asyncio.Handle | None = None
        self._is_held = False
        line.send(TAKE_OVER)

    def receive(self, data: bytes) -> None:
        self._keyboard.feed(data)
        if self._line and self._keyboard.is_flooded:
            self._line.hang_up(_("That was far too much input at once. Connect again to go on."))
        else:
            self._read_in(0)

    def resize(self, width: int, height: int) -> None:
        self.shell.size = min(width or USUAL[0], LARGEST[0]), min(height or USUAL[1], LARGEST[1])
        self._painter = None
        self.redraw()

    def hold(self, is_held: bool) -> None:
        """While the line is backed up nothing is drawn. The next frame then skips to the present."""
        self._is_held = is_held
        self.redraw()

    def stop(self) -> None:
        """Gives the terminal back as it was."""
        line, self._line = self._line, None
        if line:
            line.send(RESTORE)
            try:
                self.shell.close_all()
            except Exception as error:
                line.crashed(error)

    def shielded(self, action: Callable[[], object]) -> None:
        """Whatever goes wrong in it ends this guest's visit, and nobody else's."""
        if line := self._line:
            try:
                action()
            except (Exception, SystemExit) as error:
                line.crashed(error)

    def redraw(self) -> None:
        if self._painting is None:
            self._painting = self._loop.call_later(_AFTER_THE_ACTOR, self.shielded, self._paint)

    def later(self, seconds: float, callback: Callable[[], object], redraw: bool = True) -> None:
        self._loop.call_later(seconds, self.shielded, partial(self._call_back, callback, redraw))

    def in_background(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        def run() -> None:
            callback: Callable[[], object]
            try:
                callback = partial(done, work())
            except Exception as error:
                callback = partial(_raise, error)
            with suppress(RuntimeError):  # The server has stopped meanwhile.
                self._loop.call_soon_threadsafe(self.later, 0, callback)

        Thread(target=run, daemon=True).start()

    def ring(self) -> None:
        if self._line:
            self._line.send("\a")

    def leave(self) -> None:
        if self._line:
            self._line.hang_up()

    def _call_back(self, callback: Callable[[], object], redraw: bool) -> None:
        self.shell.screen.guarded(callback)
        if redraw:
            self.redraw()

    def _read_in(self, seconds: float) -> None:
        if self._reading:
            self._reading.cancel()
        self._reading = self._loop.call_later(seconds, self.shielded, self._read)

    def _read(self) -> None:
        """One key at each turn of the loop, so that every guest's are dealt with in turn."""
        was_waiting = not (self._inputs or self._keyboard.has_more)
        if not self._inputs:
            self._inputs.extend(self._keyboard.read())
        is_taken = bool(self._inputs)
        if is_taken:
            taken = self._inputs.popleft()
            self.shell.paste(taken.text) if isinstance(taken, Paste) else self.shell.press(taken)
        if self._inputs or self._keyboard.has_more:
            self._read_in(0)
        elif is_taken or not was_waiting:
            self._paint()
            self._read_in(ESCAPE_SECONDS)

    def _paint(self) -> None:
        if self._painting:
            self._painting.cancel()
        self._painting, shell = None, self.shell
        if self._line is None or self._is_held:
            return
        look = (shell.theme, shell.terminal.colours, shell.voice.ascii_only)
        if self._painter is None or self._painter.look != look:
            self._painter = Painter(*look)
        if changes := self._painter.paint(shell.frame()):
            self._line.send(changes)


def _raise(error: Exception) -> None:
    raise error
