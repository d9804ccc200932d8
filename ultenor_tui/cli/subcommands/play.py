"""`ultenor play`."""

from argparse import ArgumentParser, Namespace

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import add_opening
from ultenor_tui.cli.screens import require_terminal, show_screen, tell_where
from ultenor_tui.runner.opening import open_save
from ultenor_tui.store.ownership import SaveInUse


def configure(parser: ArgumentParser, console: Console) -> None:
    add_opening(parser, console)


def run(args: Namespace, console: Console) -> None:
    require_terminal()
    from ultenor_tui.ui.play.controller import PlayController
    from ultenor_tui.ui.play.opening import follow, offer_the_latest

    try:
        runner = open_save(args.save, args.system, args.source, args.seed, console.language, args.take_over)
    except SaveInUse as error:
        in_use = error
        show_screen(console, lambda host: follow(host, args.save, in_use))
    else:
        show_screen(console, lambda host: offer_the_latest(PlayController(host, runner)))
        tell_where(console, runner)
