"""Running the app in the terminal from which it was started."""

import sys
from collections.abc import Callable

from ultenor_tui.ui.screen import Screen
from ultenor_tui.ui.shell import Shell
from ultenor_tui.ui.terminal.app import UltenorApp
from ultenor_tui.ui.terminal.keys import TolerantDecoder


def run_here(shell: Shell, first: Callable[[Shell], Screen]) -> None:
    """Returns when the user leaves. An unexpected error is raised once the terminal is itself again."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        # The stock driver dies of a single byte that is not UTF-8.
        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: TolerantDecoder
    app = UltenorApp(shell, first)
    try:
        # Without the mouse, the terminal's own selecting and copying go on working.
        app.run(mouse=False)
    finally:
        shell.close_all()
    if app.crash:
        raise app.crash
