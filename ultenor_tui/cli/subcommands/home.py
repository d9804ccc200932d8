"""`ultenor` with no command."""

from argparse import Namespace

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.screens import require_terminal, show_screen


def run(args: Namespace, console: Console) -> None:
    require_terminal()
    from ultenor_tui.ui.home.controller import HomeController

    show_screen(console, HomeController)
