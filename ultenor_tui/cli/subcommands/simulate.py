"""`ultenor simulate`."""

import sys
from argparse import ArgumentParser, Namespace

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import add_save, add_seed, read_save
from ultenor_tui.core.text.words import Cell, _
from ultenor_tui.core.values.kinds import Whole
from ultenor_tui.core.views.panels import Page, meter
from ultenor_tui.forecast.report import as_json, as_page, progress
from ultenor_tui.forecast.runs import MOST_RUNS, Forecast
from ultenor_tui.systems import find_game


def configure(parser: ArgumentParser, console: Console) -> None:
    add_save(parser, console)
    about = console.translate(_("how many fights to play"))
    parser.add_argument("--runs", type=int, metavar="N", help=about)
    add_seed(parser, console)
    parser.add_argument("--json", action="store_true", help=console.translate(_("print JSON")))


def run(args: Namespace, console: Console) -> None:
    runs = None if args.runs is None else Whole(1, MOST_RUNS).read(str(args.runs))
    state = read_save(args, console).timeline.state
    forecast = Forecast(find_game(state.system), state, runs, args.seed)
    try:
        while forecast.is_running:
            forecast.wait(0.2)
            tally = forecast.tally()
            _show_progress(
                f"{meter(tally.runs, forecast.runs, 20)} {console.translate(progress(forecast, tally))}"
            )
    finally:
        forecast.cancel()
        _show_progress("")
    if args.json:
        console.write_json(as_json(forecast, forecast.tally()))
    else:
        _print_page(as_page(forecast, forecast.tally()), console)


def _show_progress(line: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{line:<60}\r", end="", file=sys.stderr, flush=True)


def _print_page(page: Page, console: Console) -> None:
    for section in page.sections:
        if section.title:
            console.say(section.title)
        rows = [section.heading, *(row.cells for row in section.rows)]
        console.table([("", *map(_words, cells)) for cells in rows if cells])
        console.say("")
    for line in page.headline:
        console.say(_words(line))


def _words(cell: object) -> object:
    return cell.words if isinstance(cell, Cell) else cell
