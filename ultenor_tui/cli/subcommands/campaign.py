"""`ultenor campaign`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import add_audience
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.text.words import Text, _, _n, joined
from ultenor_tui.exchange.export.story import recordings_of, search, words_to_find
from ultenor_tui.runner.gathering import gather
from ultenor_tui.store import campaign_backup
from ultenor_tui.store.campaigns import campaigns, require_campaign
from ultenor_tui.store.paths import save_path
from ultenor_tui.store.save_list import summary


def _list(args: Namespace, console: Console) -> list[Text]:
    found = campaigns()
    console.table(
        (each.name, _n("{count} save", "{count} saves", count=len(each.saves)), each.latest.stem)
        for each in found
    )
    if not found:
        console.say(_("There is no campaign yet. Type “campaign NAME” in an encounter to begin one."))
    return [problem for each in found for problem in each.problems()]


def _show(args: Namespace, console: Console) -> list[Text]:
    campaign = require_campaign(args.words[0])
    rows = []
    for name in campaign.saves:
        save = summary(campaign.path_of(name))
        date = f"{save.modified:%Y-%m-%d}" if save.modified else ""
        rows.append((name, date, save.title, _("branch or copy") if name in campaign.asides else ""))
    console.table(rows)
    return campaign.problems()


def _gather(args: Namespace, console: Console) -> list[Text]:
    gathered = gather([save_path(name) for name in args.words[1:]], args.words[0])
    if gathered.saves:
        console.say(gathered.summary)
    return gathered.problems


def _search(args: Namespace, console: Console) -> list[Text]:
    campaign = require_campaign(args.words[0])
    problems = campaign.problems()
    recordings = recordings_of(campaign, reversed(campaign.story), args.audience, problems)
    finds = search(recordings, words_to_find(" ".join(args.words[1:])), console.translate)
    console.table((f"{find.path.stem if find.path else ''}:{find.step}", find.words) for find in finds)
    if not finds:
        console.say(_("Nothing matches."))
    return problems


def _back_up(args: Namespace, console: Console) -> list[Text]:
    campaign = require_campaign(args.words[0])
    path = campaign_backup.backup_path(campaign, Path(*args.words[1:]))
    problems = campaign_backup.back_up(campaign, path)
    console.say(_("The campaign is backed up in {path}", path=path))
    return problems


def _restore(args: Namespace, console: Console) -> list[Text]:
    restored = campaign_backup.restore(Path(args.words[0]))
    console.say(restored.summary)
    return restored.remarks


class _Action(NamedTuple):
    run: Callable[[Namespace, Console], list[Text]]
    """Gives back what it found wrong, having done the rest."""
    usage: str = ""
    least: int = 0
    most: int | None = 0


_ACTIONS = {
    "list": _Action(_list),
    "show": _Action(_show, "NAME", 1, 1),
    "gather": _Action(_gather, "NAME SAVE...", 2, None),
    "search": _Action(_search, "NAME WORD...", 2, None),
    "backup": _Action(_back_up, "NAME [FILE]", 1, 2),
    "restore": _Action(_restore, "FILE", 1, 1),
}


def configure(parser: ArgumentParser, console: Console) -> None:
    usages = joined(*(f"{name} {action.usage}".strip() for name, action in _ACTIONS.items()), by="; ")
    tr = console.translate
    parser.add_argument(
        "action", metavar="ACTION", nargs="?", choices=list(_ACTIONS), default="list", help=tr(usages)
    )
    parser.add_argument("words", metavar="WORD", nargs="*", help=tr(_("what the action takes")))
    add_audience(parser, console)


def run(args: Namespace, console: Console) -> int:
    action, given = _ACTIONS[args.action], len(args.words)
    if given < action.least or (action.most is not None and given > action.most):
        usage = f"ultenor campaign {args.action} {action.usage}".strip()
        raise Malformed(_("Write it as: {usage}. Put a name that has spaces in quotes.", usage=usage))
    problems = action.run(args, console)
    for problem in problems:
        console.complain(problem)
    return int(bool(problems))
