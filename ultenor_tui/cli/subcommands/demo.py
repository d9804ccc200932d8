"""`ultenor demo`."""

from argparse import ArgumentParser, Namespace

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import add_seed
from ultenor_tui.cli.screens import require_terminal, show_screen, tell_where
from ultenor_tui.core.text.words import _
from ultenor_tui.runner.opening import open_demo


def configure(parser: ArgumentParser, console: Console) -> None:
    parser.add_argument("system", metavar="GAME", nargs="?", help=console.translate(_("the game")))
    add_seed(parser, console)


def run(args: Namespace, console: Console) -> None:
    require_terminal()
    runner = open_demo(args.system, args.seed, console.language)
    from ultenor_tui.ui.play.controller import PlayController

    show_screen(console, lambda host: PlayController(host, runner, guided=True))
    tell_where(console, runner)
