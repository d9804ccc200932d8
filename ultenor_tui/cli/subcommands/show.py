"""`ultenor show`."""

from argparse import ArgumentParser, Namespace

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import add_audience, add_save, read_save, view_of
from ultenor_tui.commands.points import shown_place
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Cell, Words, _, joined
from ultenor_tui.core.views.descriptions import effect_words, effects_of, headline, owed_words, standing_of
from ultenor_tui.core.views.view import View
from ultenor_tui.exchange.export.show_json import snapshot


def configure(parser: ArgumentParser, console: Console) -> None:
    add_save(parser, console)
    parser.add_argument("--json", action="store_true", help=console.translate(_("print JSON")))
    add_audience(parser, console)
    parser.add_argument(
        "--at", type=int, metavar="STEP", help=console.translate(_("as it was after that step"))
    )


def run(args: Namespace, console: Console) -> None:
    view = view_of(read_save(args, console), args, args.at)
    if args.json:
        console.write_json(snapshot(view))
        return
    console.say(joined(view.state.title, headline(view), _("step {step}", step=view.state.step)))
    console.table(_row(view, who) for who in view.lineup)
    for owed in view.owed_rolls:
        console.say(_("Due: {test}", test=joined(owed.who, *owed_words(view, owed))))


def _row(view: View, who: Combatant) -> tuple[Words, ...]:
    cells: list[Cell] = [
        *standing_of(view, who),
        *(Cell(effect_words(view, each)) for each in effects_of(who)),
    ]
    return (
        ">" if view.state.has_turn(who) else " ",
        "" if who.initiative is None else f"{who.initiative:>2}",
        who.label,
        who.name,
        view.game.action_pips(view.state, who).words,
        shown_place(who.at) if who.at else "",
        joined(*(cell.words for cell in cells), by=", "),
    )
