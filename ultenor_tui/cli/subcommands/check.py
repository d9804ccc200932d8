"""`ultenor check`."""

from argparse import ArgumentParser, Namespace

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import add_save
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import _, _n, joined
from ultenor_tui.store.checking import check_save, recover
from ultenor_tui.store.paths import save_path


def configure(parser: ArgumentParser, console: Console) -> None:
    add_save(parser, console)
    about = console.translate(_("write what is sound to this new save"))
    parser.add_argument("--recover", metavar="NEW", type=save_path, help=about)


def run(args: Namespace, console: Console) -> None:
    report = recover(args.save, args.recover) if args.recover else check_save(args.save)
    if report.problem and not args.recover:
        advice = _n(
            "{count} step is sound: add --recover NEW to copy it.",
            "{count} steps are sound: add --recover NEW to copy them.",
            count=report.steps,
        )
        raise Refusal(joined(report.problem, advice, by=" "))
    for finding in report.findings + (report.recovery(args.recover) if args.recover else []):
        console.say(finding)
