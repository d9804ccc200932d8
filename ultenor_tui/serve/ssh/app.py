"""The app as a guest runs it: on a driver of their own, beside other people's apps."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from typing import Any

from textual import events
from textual.driver import Driver

from ultenor_tui.serve.ssh.terminal import RemoteTerminal
from ultenor_tui.ui.app import UltenorApp
from ultenor_tui.ui.controller import Controller, Host
from ultenor_tui.ui.terminal.internals import run_beside_others
from ultenor_tui.ui.viewer import Viewer

_AFTER_THE_ACTOR = 0.01
"""Seconds that a frame waits when someone else caused it, so that theirs is drawn first."""
_LAYOUT_SECONDS = 0.005
_SYSTEM_COMMAND = "\x1b]"


class GuestApp(UltenorApp):
    def __init__(
        self,
        viewer: Viewer,
        first: Callable[[Host], Controller],
        terminal: RemoteTerminal,
        ended: Callable[[BaseException | None], object],
    ) -> None:
        """`ended` is told, once, if the guest quits or their screen fails."""
        super().__init__(viewer, first, SshDriver)
        self.terminal, self._ended = terminal, ended
        self.is_dismissed = False
        self._is_frame_put_off = False

    async def attend(self) -> None:
        """Until the guest leaves or the app is dismissed."""
        try:
            if not self.is_dismissed:
                await run_beside_others(self, self.terminal.size)
        except Exception as error:
            self.end(error)
        finally:
            self.end(self.crash)
            self.close_all()

    def dismiss(self) -> None:
        """From now on it neither draws nor acts, though Textual takes a moment to wind it up."""
        self.is_dismissed = True
        self.exit()
        self.close_all()

    def end(self, error: BaseException | None) -> None:
        if not self.is_dismissed:
            self._ended(error)

    def fit(self) -> None:
        """The terminal has changed size."""
        self.post_message(events.Resize(self.terminal.size, self.terminal.size))
        self.repaint()

    def repaint(self) -> None:
        self.call_later(self.action_repaint)

    async def catch_up(self) -> None:
        """Waits until every key that was posted has been dealt with."""
        reached = asyncio.Event()
        self.call_later(reached.set)
        await reached.wait()
        while self._typed:
            await asyncio.sleep(_LAYOUT_SECONDS)

    def redraw(self) -> None:
        if self.app is self:  # Within someone else's command, `app` is theirs.
            super().redraw()
        elif not self._is_frame_put_off:
            self._is_frame_put_off, loop = True, asyncio.get_running_loop()
            # The wait begins only once that command has ended.
            loop.call_soon(loop.call_later, _AFTER_THE_ACTOR, self._redraw_at_last, context=Context())

    def ring(self) -> None:
        if not self.is_dismissed:
            self.terminal.ring()

    def use_mouse(self, is_on: bool) -> None:
        if not self.is_dismissed:
            self.terminal.use_mouse(is_on)

    async def on_event(self, event: events.Event) -> None:
        await super().on_event(event)
        if isinstance(event, events.Key | events.Paste):
            await asyncio.sleep(0)  # So that every guest's keys are dealt with in turn.

    def _redraw_at_last(self) -> None:
        self._is_frame_put_off = False
        super().redraw()


class SshDriver(Driver):
    """The terminal is taken over and given back by the visit, which outlasts the app."""

    def __init__(self, app: GuestApp, **options: Any) -> None:
        super().__init__(app, **options)
        self._guest = app
        self._relaying: asyncio.Task[None] | None = None

    def write(self, data: str) -> None:
        # A guest's clipboard and pointer are left alone.
        if not (self._guest.is_dismissed or data.startswith(_SYSTEM_COMMAND)):
            self._guest.terminal.draw(data)

    def start_application_mode(self) -> None:
        self._relaying = asyncio.create_task(self._relay())

    def disable_input(self) -> None:
        if self._relaying:
            self._relaying.cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """The stock driver would open a browser on the server."""

    def deliver_binary(self, *args: Any, **kwargs: Any) -> None:
        """The stock driver would write a file on the server."""

    async def _relay(self) -> None:
        """What the app is not ready for stays with the terminal, where it counts towards the limit."""
        app = self._guest
        try:
            while not app.is_dismissed:
                for message in await app.terminal.read():
                    app.post_message(message)
                await app.catch_up()
        except Exception as error:
            app.end(error)
