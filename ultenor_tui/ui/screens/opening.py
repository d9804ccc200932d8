"""Which screen shows which controller. Each is imported only when it is opened, for a quick start."""

from importlib import import_module

from textual.screen import Screen

from ultenor_tui.ui.controller import Controller


def screen_for(controller: Controller) -> Screen[None]:
    screen: Screen[None] = import_module(f"{__package__}.{controller.screen}").SCREEN(controller)
    return screen
