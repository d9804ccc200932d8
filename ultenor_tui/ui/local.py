"""Running the app in the terminal from which it was started."""

import sys
from collections.abc import Callable

from ultenor_tui.ui.app import UltenorApp
from ultenor_tui.ui.controller import Controller, Host
from ultenor_tui.ui.terminal.keys import TolerantDecoder
from ultenor_tui.ui.viewer import Viewer


def run_here(viewer: Viewer, first: Callable[[Host], Controller]) -> None:
    """Returns when the user leaves. An unexpected error is raised once the terminal is itself again."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        # The stock driver dies of a single byte that is not UTF-8.
        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: TolerantDecoder
    app = UltenorApp(viewer, first)
    try:
        app.run(mouse=viewer.settings.mouse)
    finally:
        app.close_all()
    if app.crash:
        raise app.crash
