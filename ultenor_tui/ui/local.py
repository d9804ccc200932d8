"""Running the app in the terminal from which it was started."""

import asyncio
import signal
import sys
from collections.abc import Callable

from textual import on
from textual.driver import Driver

from ultenor_tui.ui.app import UltenorApp
from ultenor_tui.ui.controller import Controller, Host
from ultenor_tui.ui.terminal.keyboard import HungUp
from ultenor_tui.ui.viewer import Viewer

_ENDING = () if sys.platform == "win32" else ("SIGHUP", "SIGINT", "SIGTERM")


class LocalApp(UltenorApp):
    """It leaves in good order when it is told to end, or its terminal has gone."""

    def on_load(self) -> None:
        for number in (signal.Signals[name] for name in _ENDING):
            if signal.getsignal(number) is not signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(number, self.call_later, self._end, number)

    def on_hung_up(self, message: HungUp) -> None:
        self._end(signal.SIGHUP)

    @on(Driver.SignalResume)
    def _repaint(self) -> None:
        self.action_repaint()

    def _end(self, number: int) -> None:
        if self.viewer.hosting:
            self.viewer.hosting.stop()
        self.exit(return_code=128 + number)


def run_here(viewer: Viewer, first: Callable[[Host], Controller]) -> None:
    """Returns when the user leaves. An unexpected error is raised once the terminal is itself again."""
    app = LocalApp(viewer, first, _driver())
    try:
        app.run(mouse=viewer.settings.mouse)
    finally:
        app.close_all()
    if app.crash:
        raise app.crash
    if app.return_code:
        raise SystemExit(app.return_code)


def _driver() -> type[Driver] | None:
    if sys.platform == "win32":
        return None
    from ultenor_tui.ui.terminal.driver import UnixDriver

    return UnixDriver
