"""`ultenor replay`."""

from argparse import ArgumentParser, Namespace

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import add_audience, add_save
from ultenor_tui.cli.screens import require_terminal, show_screen
from ultenor_tui.store.save import Save


def configure(parser: ArgumentParser, console: Console) -> None:
    add_save(parser, console)
    add_audience(parser, console)


def run(args: Namespace, console: Console) -> None:
    save = Save.read(args.save)
    require_terminal()
    from ultenor_tui.ui.play.opening import watch

    show_screen(console, lambda host: watch(host, save, args.audience == "narrator"))
