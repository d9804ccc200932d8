"""The Textual app, which gives a shell its terminal, its keys and its clock."""

import asyncio
from collections.abc import Callable
from itertools import groupby
from threading import Thread
from typing import Any, TypeVar

from rich.segment import Segment
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Region, Size
from textual.screen import Screen as TextualScreen
from textual.strip import Strip

from ultenor_tui.ui.drawing.plain_ascii import ascii_cell
from ultenor_tui.ui.screen import Screen
from ultenor_tui.ui.shell import Shell
from ultenor_tui.ui.terminal.keys import keys_in
from ultenor_tui.ui.terminal.painter import Painter

T = TypeVar("T")


class Canvas(TextualScreen[None]):
    """The frame on the Line API, for Textual's own screenshots."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell

    def render_lines(self, crop: Region) -> list[Strip]:
        if not self.app.is_headless:
            return [Strip.blank(crop.width)] * crop.height
        shell, strips = self._shell, []
        frame = shell.frame()
        for characters, inks in zip(frame.characters, frame.inks, strict=True):
            shown = map(ascii_cell, characters) if shell.voice.ascii_only else characters
            runs = groupby(zip(shown, inks, strict=True), key=lambda cell: cell[1])
            segments = [
                Segment("".join(cell[0] for cell in run), shell.theme.style(ink)) for ink, run in runs
            ]
            strips.append(Strip(segments).crop(crop.x, crop.right))
        return strips[crop.y : crop.bottom]


class UltenorApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self, shell: Shell, first: Callable[[Shell], Screen], driver: type[Driver] | None = None
    ) -> None:
        super().__init__(driver_class=driver, ansi_color=True)
        self.shell, shell.host = shell, self
        self.crash: Exception | None = None
        self._first = first
        self._painter: Painter | None = None
        self._frame_is_due = False

    def get_default_screen(self) -> TextualScreen[None]:
        return Canvas(self.shell)

    def on_load(self) -> None:
        self._resize(self.size)
        self.shell.open(self._first(self.shell))

    def on_unmount(self) -> None:
        self.shell.close_all()

    async def on_event(self, event: events.Event) -> None:
        """Keys go straight to the shell, so that each is dealt with whole and in order."""
        if isinstance(event, events.Key):
            for key in keys_in(event):
                self.shell.press(key)
        elif isinstance(event, events.Paste):
            self.shell.paste(event.text)
        elif isinstance(event, events.Resize):
            self._resize(event.size)
            await super().on_event(event)
        elif isinstance(event, events.Compose):
            # The terminal is ready and keys are being read, so the picture need not wait for Textual's own.
            self._paint()
            await super().on_event(event)
        elif not isinstance(event, (events.AppFocus, events.AppBlur, events.MouseEvent)):
            await super().on_event(event)
            return
        self.redraw()

    def redraw(self) -> None:
        """The frame is drawn behind any keys that are already waiting, so a held key never queues up."""
        if not self._frame_is_due:
            self._frame_is_due = self.call_later(self._paint)

    def later(self, seconds: float, callback: Callable[[], object], redraw: bool = True) -> None:
        asyncio.get_running_loop().call_later(seconds, self.call_later, self._call_back, callback, redraw)

    def in_background(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        def run() -> None:
            try:
                result = work()
            except Exception as error:
                self.call_later(self._call_back, _raiser(error))
            else:
                self.call_later(self._call_back, lambda: done(result))

        Thread(target=run, daemon=True).start()

    def ring(self) -> None:
        self.call_later(self.bell)

    def leave(self) -> None:
        self.exit()

    def _resize(self, size: Size) -> None:
        if self.shell.size != size:
            self.shell.size, self._painter = (size.width, size.height), None

    def _call_back(self, callback: Callable[[], object], redraw: bool = True) -> None:
        if self.shell.screens:
            self.shell.screen.guarded(callback)
        if redraw:
            self.redraw()

    def _paint(self) -> None:
        self._frame_is_due, shell = False, self.shell
        if self._driver is None or not shell.screens:
            return
        if self.is_headless:
            for screen in self.screen_stack:
                screen.refresh()
            return
        look = (shell.theme, shell.terminal.colours, shell.voice.ascii_only)
        if self._painter is None or self._painter.look != look:
            self._painter = Painter(*look)
        if changes := self._painter.paint(shell.frame()):
            self._driver.write(changes)
            self._driver.flush()

    def _display(self, screen: TextualScreen[Any], renderable: object) -> None:
        """Textual would paint here. The painter does so instead."""

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print every local variable, secrets included. Whoever runs the app reports it."""
        self.crash = self.crash or error
        self._exception = self._exception or error
        self._exception_event.set()
        self._close_messages_no_wait()


def _raiser(error: Exception) -> Callable[[], None]:
    def raise_it() -> None:
        raise error

    return raise_it
