"""`ultenor simulate`."""

from argparse import ArgumentParser, Namespace

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import add_save, read_save
from ultenor_tui.cli.forecasting import add_flags, print_page, read_runs, see_through
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.games.finding import game_of
from ultenor_tui.forecast.report import as_json, as_page
from ultenor_tui.forecast.runs import Forecast
from ultenor_tui.runner.sources import Sources


def configure(parser: ArgumentParser, console: Console) -> None:
    add_save(parser, console)
    add_flags(parser, console, _("how many fights to play"))


def run(args: Namespace, console: Console) -> None:
    runs, save = read_runs(args), read_save(args, console)
    state = save.timeline.state
    game = game_of(state)
    console.learn(game)
    forecast = Forecast(game, state, runs, args.seed, Sources(game, save, True))
    see_through(forecast, console)
    if args.json:
        console.write_json(as_json(forecast, forecast.tally()))
    else:
        print_page(as_page(forecast, forecast.tally()), console)
