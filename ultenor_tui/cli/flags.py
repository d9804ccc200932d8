"""Arguments that several commands share."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

import ultenor_tui.runner.runner  # noqa: F401 - it declares, or imports, every phrase that no game does
from ultenor_tui.cli.console import Console
from ultenor_tui.core.text.words import _
from ultenor_tui.core.views.players_past import PlayersPast
from ultenor_tui.core.views.view import View
from ultenor_tui.exchange.games.finding import game_to_show
from ultenor_tui.store.campaigns import Campaign, find_campaign
from ultenor_tui.store.paths import SAVE_SUFFIX, save_path
from ultenor_tui.store.save import Save, require_step


def seed(text: str) -> int:
    """Any whole number, folded into the range that every JSON reader holds exactly."""
    return int(text) % 2**53


def save_or_latest(name: str) -> Path:
    """A bare name that no save has may be a campaign's, and then stands for its latest save."""
    path = save_path(name)
    return path if os.path.exists(path) else latest_or_save(name)  # noqa: PTH110 - never raises


def latest_or_save(name: str) -> Path:
    """A campaign is often named after its first save, and here the campaign is meant."""
    campaign = campaign_named(name)
    return campaign.latest if campaign else save_path(name)


def campaign_named(name: str) -> Campaign | None:
    """None for what is written as a file is."""
    return None if name.endswith(SAVE_SUFFIX) else find_campaign(name)


def add_save(
    parser: ArgumentParser, console: Console, find: Callable[[str], object] = save_or_latest
) -> None:
    about = _("a path, or the bare name of a save or a campaign")
    parser.add_argument("save", metavar="SAVE", type=find, help=console.translate(about))


def add_output(parser: ArgumentParser, console: Console) -> None:
    about = console.translate(_("the file to write; standard output if left out"))
    parser.add_argument("-o", "--output", metavar="FILE", default="-", help=about)


def write_output(text: str, args: Namespace, console: Console) -> None:
    from ultenor_tui.exchange.export.formats import write_export

    if args.output == "-":
        console.write_file(text)
    else:
        write_export(Path(args.output), text)


def add_seed(parser: ArgumentParser, console: Console) -> None:
    parser.add_argument(
        "--seed", type=seed, metavar="N", help=console.translate(_("make the dice repeatable"))
    )


def add_audience(parser: ArgumentParser, console: Console) -> None:
    about = console.translate(_("whose view it is"))
    parser.add_argument(
        "--as", dest="audience", choices=["narrator", "players"], default="narrator", help=about
    )


def add_opening(
    parser: ArgumentParser, console: Console, find: Callable[[str], Path] = save_or_latest
) -> None:
    """For the commands that open a save to write, or create it."""
    tr = console.translate
    add_save(parser, console, find)
    parser.add_argument(
        "--system", metavar="GAME", help=tr(_("the game of a new save, or the file of its pack"))
    )
    about = _("start a new save from a prepared encounter, a party or an earlier save")
    parser.add_argument("--from", dest="source", metavar="FILE", type=Path, help=tr(about))
    add_seed(parser, console)
    parser.add_argument("--take-over", action="store_true", help=tr(_("take the save from another writer")))


def read_save(args: Namespace, console: Console) -> Save:
    """The save that the arguments name, to read only."""
    save = Save.read(args.save)
    console.learn(game_to_show(save.timeline.state))
    tell_notices(save, console)
    return save


def tell_notices(save: Save, console: Console) -> None:
    for notice in save.notices:
        console.complain(notice)
    save.notices.clear()


def view_of(save: Save, args: Namespace, at: int | None = None) -> View:
    """`at` counts steps as the audience does: players count only those that they saw."""
    steps = save.timeline.steps
    counted = [0, *(n for n, step in enumerate(steps, 1) if args.audience == "narrator" or not step.secret)]
    if at is not None:
        require_step(at, len(counted) - 1)
    state = save.timeline.state if at is None else save.timeline.at(counted[at])
    game = game_to_show(state)
    return View(game, state, args.audience, steps, PlayersPast(game, save.timeline))
