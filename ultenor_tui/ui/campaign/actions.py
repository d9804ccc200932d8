"""What this part adds to the encounter screen. Each imports its panel only when it is used."""

from functools import partial

from ultenor_tui.commands.names import Whom
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.arguments import Arguments, rest_of_line, word
from ultenor_tui.core.values.kinds import Wording
from ultenor_tui.store.save_list import safe_name
from ultenor_tui.ui.dialogs.exporting import export
from ultenor_tui.ui.encounter.encounter import Action, Encounter


class SearchArgs(Arguments):
    text = rest_of_line(Wording(200), _("TEXT"), label=_("Search"))


class PrintArgs(Arguments):
    who = word(Whom(), _("NAMES"), default=None)


def show_recap(encounter: Encounter, args: Arguments) -> None:
    from ultenor_tui.ui.campaign.reading import Reading
    from ultenor_tui.ui.campaign.recap import Recap

    encounter.enter(Recap(encounter, Reading.of(encounter.runner.save), encounter.view.audience))


def search(encounter: Encounter, args: SearchArgs) -> None:
    from ultenor_tui.ui.campaign.reading import Reading
    from ultenor_tui.ui.campaign.search import Finds

    if encounter.view.audience != "narrator":
        raise Refusal(_("Only the narrator may use “{verb}”.", verb=SEARCH.name))
    reading = Reading.of(encounter.runner.save)
    encounter.enter(
        Finds(encounter, reading, args.text, encounter.switch_to, lambda: encounter.seat.narrates)
    )


def print_sheets(encounter: Encounter, args: PrintArgs) -> None:
    from ultenor_tui.exchange.export.printed_sheet import printed_sheets

    if not encounter.viewer.is_local:
        raise Refusal(_("Guests cannot make files on this machine."))
    view = encounter.view
    asked = [who.id for who in args.who or view.state.combatants.values() if args.who or who.is_hero]
    if not asked:
        raise Refusal(_("There are no heroes here."))
    whom = [who for id_ in asked if (who := view.state.combatants.get(id_)) and view.knows(who)]
    if len(whom) < len(asked):
        raise Refusal(_("Only the narrator sees that sheet."))
    name = safe_name(", ".join(who.name for who in whom))
    export(encounter, name, ".html", partial(printed_sheets, view, whom))


RECAP = Verb("recap", _("Tell the last fight, or the whole campaign"), key="ctrl+r", for_players=True)
SEARCH = Verb(
    "search",
    _("Search the memos, notes and logs of the whole campaign"),
    arguments=SearchArgs,
    key="ctrl+f",
    example="search baron",
)
PRINT = Verb(
    "print", _("Export sheets as a page to print; the heroes' unless others are named"), arguments=PrintArgs
)
ACTIONS = (Action(RECAP, show_recap), Action(SEARCH, search), Action(PRINT, print_sheets, is_local=True))
