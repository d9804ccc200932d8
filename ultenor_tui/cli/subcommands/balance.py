"""`ultenor balance`."""

from argparse import ArgumentParser, Namespace

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import add_save, read_save
from ultenor_tui.cli.forecasting import add_flags, print_page, read_runs, see_through
from ultenor_tui.commands.verbs.mustering import TroopName
from ultenor_tui.core.rules.verbs import Context
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.games.finding import game_of
from ultenor_tui.forecast.balance import Balance, closest
from ultenor_tui.forecast.balance_report import as_json, as_page
from ultenor_tui.runner.runner import Runner
from ultenor_tui.runner.sources import Sources


def configure(parser: ArgumentParser, console: Console) -> None:
    tr = console.translate
    add_save(parser, console)
    about = _("a foe, or a creature of the library; the most numerous foe if left out")
    parser.add_argument("creature", metavar="CREATURE", nargs="?", help=tr(about))
    add_flags(parser, console, _("how many fights to play for each count"))
    parser.add_argument("--apply", action="store_true", help=tr(_("put the closest count in the save")))


def run(args: Namespace, console: Console) -> None:
    runs, save = read_runs(args), read_save(args, console)
    state = save.timeline.state
    game = game_of(state)
    console.learn(game)
    context = Context(game, state, Sources(game, save, True))
    troop = TroopName().look_up(args.creature, context) if args.creature else None
    try:
        if args.apply:
            save.claim()
        balance = Balance(game, state, troop, runs, args.seed, context.sources)
        see_through(balance, console)
        tallies = balance.tallies()
        if args.apply and (count := closest(tallies)) != balance.present:
            Runner(save, console.language).submit(balance.line_for(count))
    finally:
        save.close()
    if args.json:
        console.write_json(as_json(balance))
    else:
        print_page(as_page(balance, tallies), console)
