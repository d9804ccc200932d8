"""`ultenor import`."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ultenor_tui.cli.console import Console, within_limit
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import _, joined
from ultenor_tui.exchange.creature_import import LARGEST_FILE, creatures_in_file, creatures_in_text
from ultenor_tui.exchange.games.finding import chosen_game
from ultenor_tui.exchange.library.creature import Found
from ultenor_tui.exchange.library.creatures import Fate, Library, merge, open_library
from ultenor_tui.exchange.textfile import decode
from ultenor_tui.systems import DEFAULT_GAME


def configure(parser: ArgumentParser, console: Console) -> None:
    tr = console.translate
    about = _("CSV, TSV, xlsx, TOML or one of the game's formats; a folder of them; - for standard input")
    parser.add_argument("files", metavar="FILE", nargs="+", help=tr(about))
    parser.add_argument("--system", metavar="GAME", default=DEFAULT_GAME, help=tr(_("whose library it is")))
    parser.add_argument("--replace", action="store_true", help=tr(_("write over edited creatures too")))
    parser.add_argument("--json", action="store_true", help=tr(_("print JSON")))


def run(args: Namespace, console: Console) -> int:
    game = chosen_game(args.system)
    console.learn(game)
    library = open_library(game)
    readings = list(_readings(library, args.files))
    for found in readings:
        for words in (*found.remarks, *found.faults):
            console.complain(words)
    merged = list(merge(library, (each for found in readings for each in found.creatures), args.replace))
    for each in merged:
        if each.remark:
            console.complain(each.remark)
    fates = Counter(each.fate for each in merged)
    if fates["held back"]:
        console.complain(_("Add --replace to write over them."))
    if args.json:
        sheets = {each.creature.name: library.full_sheet(each.creature) for each in merged}
        console.write_json(sheets)
    elif merged:
        console.say(_tally(fates))
    return int(any(found.faults for found in readings))


def _readings(library: Library, names: list[str]) -> Iterator[Found]:
    for name in names:
        if name == "-":
            yield _standard_input(library)
        else:
            yield from (creatures_in_file(library, path) for path in _files(Path(name)))


def _files(path: Path) -> list[Path]:
    try:
        # Office programs leave lock files that start with ~$ beside what they have open.
        inside = sorted(each for each in path.iterdir() if each.is_file() and each.name[0] not in ".~")
    except (OSError, ValueError):
        return [path]
    return inside or [path]


def _standard_input(library: Library) -> Found:
    try:
        data = sys.stdin.buffer.read(LARGEST_FILE + 1) if sys.stdin else b""
        return creatures_in_text(library, decode(within_limit(data, LARGEST_FILE)))
    except Refusal as refusal:
        return Found(faults=[joined("<stdin>", refusal.reason, by=": ")])


def _tally(fates: Counter[Fate]) -> object:
    return joined(
        _("Added: {count}", count=fates["added"]),
        _("updated: {count}", count=fates["updated"]) if fates["updated"] else "",
        _("unchanged: {count}", count=fates["unchanged"]) if fates["unchanged"] else "",
        _("left as edited: {count}", count=fates["held back"]) if fates["held back"] else "",
    )
