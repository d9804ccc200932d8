"""`ultenor games`."""

from argparse import ArgumentParser, Namespace

from ultenor_tui import systems
from ultenor_tui.cli.console import Console
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.text.words import Words, _, joined
from ultenor_tui.exchange.games.finding import game_ids, game_with_id, games_folder, own_packs, pack_file
from ultenor_tui.exchange.games.reading import FaultyPack, read_own_pack, read_pack


def _list(args: Namespace, console: Console) -> int:
    own = own_packs()
    rows: list[tuple[Words, ...]] = []
    problems: list[Words] = [
        _("{file} is passed over, since the game “{id}” is installed.", file=own.pop(id_), id=id_)
        for id_ in systems.game_ids()
        if id_ in own
    ]
    for id_ in game_ids():
        origin = (
            _("built in")
            if id_ in systems.BUILT_IN
            else _("shipped pack")
            if id_ in systems.PACKS
            else _("plug-in")
        )
        try:
            title: Words = game_with_id(id_).title
        except Malformed as refusal:
            title = _("unreadable")
            problems.append(refusal.reason)
        rows.append((id_, title, joined(own[id_]) if id_ in own else origin))
    console.table(rows)
    console.say(_("Your own games go in {path}", path=games_folder()))
    for problem in problems:
        console.complain(problem)
    return 0


def _new(args: Namespace, console: Console) -> int:
    from ultenor_tui.exchange.games.making import new_game

    print(new_game(args.name, args.source or systems.PLAIN_PACK))
    return 0


def _check(args: Namespace, console: Console) -> int:
    from ultenor_tui.contract.pack_check import FIGHTS, faults_in, remarks_on

    path = pack_file(args.name)
    id_ = next((id_ for id_, own in own_packs().items() if own == path), None)
    try:
        game = read_own_pack(id_, path) if id_ else read_pack(path, by_path=True)
        for remark in remarks_on(game, path):
            console.say(remark)
        faults = list(faults_in(game, path))
    except FaultyPack as faulty:
        faults = faulty.faults
    for fault in faults:
        console.complain(fault)
    if not faults:
        console.say(
            _("{game} has no mistake, and played {count} random fights.", game=game.title, count=FIGHTS)
        )
    return int(bool(faults))


def _schema(args: Namespace, console: Console) -> int:
    from ultenor_tui.exchange.games.schema import schema_text

    console.write_file(schema_text())
    return 0


ACTIONS = {"list": _list, "new": _new, "check": _check, "schema": _schema}


def configure(parser: ArgumentParser, console: Console) -> None:
    tr = console.translate
    parser.usage = "ultenor games [list | new ID [--from GAME] | check FILE | schema]"
    parser.add_argument("action", nargs="?", default="list", choices=list(ACTIONS), help=tr(_("what to do")))
    about = _("the id of the new game, or the pack to check")
    parser.add_argument("name", metavar="ID|FILE", nargs="?", help=tr(about))
    parser.add_argument(
        "--from", dest="source", metavar="GAME", help=tr(_("the pack that the new game is a copy of"))
    )
    parser.set_defaults(misused=parser.error)


def run(args: Namespace, console: Console) -> int:
    if (args.name is None) == (args.action in ("new", "check")) or (args.source and args.action != "new"):
        args.misused(console.translate(_("these arguments do not go together")))
    console.translate.include(FaultyPack.locales)
    return ACTIONS[args.action](args, console)
