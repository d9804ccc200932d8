"""`ultenor export`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import add_audience, add_save, read_save
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.export.formats import FORMATS, format_for, write_export
from ultenor_tui.exchange.export.recording import Recording


def configure(parser: ArgumentParser, console: Console) -> None:
    tr = console.translate
    add_save(parser, console)
    parser.add_argument("--format", choices=list(FORMATS), help=tr(_("a Markdown report, or a replay page")))
    add_audience(parser, console)
    about = tr(_("the file to write; standard output if left out"))
    parser.add_argument("-o", "--output", metavar="FILE", default="-", help=about)


def run(args: Namespace, console: Console) -> None:
    recording = Recording(read_save(args, console).timeline, args.audience)
    output = Path(args.output)
    text = FORMATS[args.format or format_for(output)](recording, console.translate)
    if args.output == "-":
        console.write_file(text)
    else:
        write_export(output, text)
