"""`ultenor check`."""

from argparse import ArgumentParser, Namespace

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import add_save
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text import _, joined
from ultenor_tui.store.paths import save_path
from ultenor_tui.store.save import check_save, recover


def configure(parser: ArgumentParser, console: Console) -> None:
    add_save(parser, console)
    about = console.translate(_("write what is sound to this new save"))
    parser.add_argument("--recover", metavar="NEW", type=save_path, help=about)


def run(args: Namespace, console: Console) -> None:
    report = recover(args.save, args.recover) if args.recover else check_save(args.save)
    if not (report.sound or args.recover):
        raise Refusal(joined(*report.findings, _("To do so, add --recover NEW."), by=" "))
    for finding in report.findings:
        console.say(finding)
    if args.recover:
        console.say(
            _("Recovered to {path}. Lines left out: {lines}.", path=args.recover, lines=report.lines_left_out)
        )
