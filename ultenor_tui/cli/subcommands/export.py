"""`ultenor export`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import add_audience, add_output, add_save, read_save, write_output
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.export.formats import FORMATS, format_for
from ultenor_tui.exchange.export.recording import Recording


def configure(parser: ArgumentParser, console: Console) -> None:
    tr = console.translate
    add_save(parser, console)
    parser.add_argument("--format", choices=list(FORMATS), help=tr(_("a Markdown report, or a replay page")))
    add_audience(parser, console)
    add_output(parser, console)


def run(args: Namespace, console: Console) -> None:
    recording = Recording(read_save(args, console).timeline, args.audience)
    text = FORMATS[args.format or format_for(Path(args.output))](recording, console.translate)
    write_output(text, args, console)
