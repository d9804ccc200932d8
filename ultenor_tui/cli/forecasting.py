"""What the subcommands that play fights out have in common."""

import sys
from argparse import ArgumentParser, Namespace

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import add_seed
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.values.kinds import Whole
from ultenor_tui.core.views.panels import Page, meter
from ultenor_tui.forecast.report import progress
from ultenor_tui.forecast.runs import MOST_RUNS
from ultenor_tui.forecast.study import Study


def add_flags(parser: ArgumentParser, console: Console, about_runs: Words) -> None:
    parser.add_argument("--runs", type=int, metavar="N", help=console.translate(about_runs))
    add_seed(parser, console)
    parser.add_argument("--json", action="store_true", help=console.translate(_("print JSON")))


def read_runs(args: Namespace) -> int | None:
    return None if args.runs is None else Whole(1, MOST_RUNS).read(str(args.runs))


def see_through(study: Study, console: Console) -> None:
    try:
        while study.is_running:
            study.wait(0.2)
            _show_progress(f"{meter(*study.progress, 20)} {console.translate(progress(study))}")
    finally:
        study.cancel()
        _show_progress("")


def print_page(page: Page, console: Console) -> None:
    for section in page.sections:
        if section.title:
            console.say(section.title)
        rows = [section.heading, *(row.cells for row in section.rows)]
        console.table([("", *map(_words, cells)) for cells in rows if cells])
        console.say("")
    for line in page.headline:
        console.say(_words(line))


def _show_progress(line: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{line:<60}\r", end="", file=sys.stderr, flush=True)


def _words(cell: object) -> object:
    return cell.words if isinstance(cell, Cell) else cell
