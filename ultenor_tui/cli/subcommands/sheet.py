"""`ultenor sheet`."""

from argparse import ArgumentParser, Namespace

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import add_audience, add_output, add_save, read_save, view_of, write_output
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.spelling import fold, shorten, with_suggestion
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.export.printed_sheet import printed_sheets


def configure(parser: ArgumentParser, console: Console) -> None:
    add_save(parser, console)
    about = console.translate(_("whose sheets; every hero's if left out"))
    parser.add_argument("names", metavar="NAME", nargs="*", help=about)
    add_audience(parser, console)
    add_output(parser, console)


def run(args: Namespace, console: Console) -> None:
    view = view_of(read_save(args, console), args)
    known = [who for who in view.state.combatants.values() if view.knows(who)]
    whom = [_named(name, known) for name in args.names] or [who for who in known if who.is_hero]
    if not whom:
        raise Refusal(_("There are no heroes here."))
    write_output(printed_sheets(view, whom, console.translate), args, console)


def _named(name: str, known: list[Combatant]) -> Combatant:
    if found := next((who for who in known if fold(who.name) == fold(name)), None):
        return found
    reason = _("There is no sheet for “{name}”.", name=shorten(name))
    raise Malformed(with_suggestion(reason, name, (who.name for who in known)))
