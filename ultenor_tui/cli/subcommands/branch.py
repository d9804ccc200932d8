"""`ultenor branch`."""

from argparse import ArgumentParser, Namespace

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import add_save, read_save
from ultenor_tui.core.text.words import _
from ultenor_tui.store.paths import save_path
from ultenor_tui.store.save import write_branch


def configure(parser: ArgumentParser, console: Console) -> None:
    tr = console.translate
    add_save(parser, console)
    parser.add_argument("new", metavar="NEW", type=save_path, help=tr(_("the new save")))
    parser.add_argument("--at", type=int, required=True, metavar="STEP", help=tr(_("the last step to keep")))


def run(args: Namespace, console: Console) -> None:
    write_branch(read_save(args, console).timeline, args.new, args.at)
    console.say(_("{path} continues from step {step}.", path=args.new, step=args.at))
