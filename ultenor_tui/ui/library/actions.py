"""What the library adds to the encounter screen."""

from functools import partial

from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.arguments import Arguments, Param
from ultenor_tui.core.values.kinds import Wording
from ultenor_tui.runner.save_verbs import ENCOUNTER
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.encounter.encounter import Action, Encounter


class LibraryArgs(Arguments):
    words = Param[str | None]("", Wording(60), "rest", _("TEXT"), optional=True)


def browse(encounter: Encounter, args: LibraryArgs, setups_only: bool = False) -> None:
    from ultenor_tui.ui.library.controller import LibraryController

    library = LibraryController(
        encounter.host, encounter.another, encounter.runner.game, encounter, setups_only
    )
    library.search_for(args.words or "")
    encounter.host.open(library)


def offer_next_encounter(encounter: Encounter) -> None:
    items = [
        Item("n", _("on an empty table"), partial(encounter.run, "encounter")),
        Item("p", _("in a prepared encounter"), partial(browse, encounter, LibraryArgs(), setups_only=True)),
    ]
    details = [_("This ends the fight.")] if encounter.view.state.fighting else []
    encounter.enter(Menu(encounter, _("Take the heroes on to a new save"), items, details=details))


ACTIONS = (
    Action(
        Verb(
            "library",
            _("Search the library, edit it, and build the encounter from it"),
            arguments=LibraryArgs,
            key="L",
            label=_("library"),
        ),
        browse,
        partial(browse, args=LibraryArgs()),
    ),
    Action(ENCOUNTER, pressed=offer_next_encounter),
)
