"""`ultenor library`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ultenor_tui.cli.console import Console
from ultenor_tui.core.text.words import _, joined
from ultenor_tui.exchange.export.formats import write_export
from ultenor_tui.exchange.games.finding import chosen_game
from ultenor_tui.exchange.library.catalogue import Catalogue, Item
from ultenor_tui.exchange.library.creatures import open_library
from ultenor_tui.exchange.rosters.writing import roster_csv
from ultenor_tui.store import disk
from ultenor_tui.systems import DEFAULT_GAME


def configure(parser: ArgumentParser, console: Console) -> None:
    tr = console.translate
    parser.add_argument("words", metavar="WORD", nargs="*", help=tr(_("only what has all these words")))
    parser.add_argument("--system", metavar="GAME", default=DEFAULT_GAME, help=tr(_("whose library it is")))
    parser.add_argument("--shipped", action="store_true", help=tr(_("also what comes with the game")))
    parser.add_argument("--csv", action="store_true", help=tr(_("print the creatures as CSV")))
    parser.add_argument("-o", dest="output", metavar="FILE", type=Path, help=tr(_("write the CSV to a file")))


def run(args: Namespace, console: Console) -> int:
    game = chosen_game(args.system)
    console.learn(game)
    library = open_library(game)
    catalogue = Catalogue(library, console.language)
    items = [item for item in catalogue.search(" ".join(args.words)) if args.shipped or not item.shipped]
    sound = [item for item in items if not item.problem]
    if args.csv or args.output:
        creatures = [catalogue.creature(item) for item in sound if item.is_creature]
        # Where the comma is the decimal mark, spreadsheets expect semicolons.
        text = roster_csv(library.sheets, creatures, "," if console.language == "en" else ";")
        if args.output:
            with disk.refusing(_("Cannot write {path}", path=args.output)):
                disk.make_folder(disk.real(args.output).parent)
            write_export(args.output, text)
        else:
            console.write_file(text)
    else:
        _list(sound, console)
        console.say(
            _("{count} found. The library is in {path}", count=len(sound), path=library.folder.parent)
        )
    problems = library.problems()
    for problem in problems:
        console.complain(problem)
    return int(bool(problems))


def _list(items: list[Item], console: Console) -> None:
    names = [console.translate(item.name) for item in items]
    width = max(map(len, names), default=0)
    for name, item in zip(names, items, strict=True):
        print(name.ljust(width), "", console.translate(joined(item.description, item.title)))
