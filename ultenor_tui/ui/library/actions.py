"""What the library adds to the encounter screen."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.kinds import Wording
from ultenor_tui.runner.save_verbs import ENCOUNTER
from ultenor_tui.ui.encounter.action import Action, Args
from ultenor_tui.ui.modes.menu import Item, Menu

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen


def browse(screen: EncounterScreen, args: Args, setups_only: bool = False) -> None:
    from ultenor_tui.ui.library.screen import LibraryScreen

    library = LibraryScreen(screen.shell, screen.runner.game, screen, setups_only)
    library.search_for(args["words"] or "")
    screen.shell.open(library)


def offer_next_encounter(screen: EncounterScreen) -> None:
    items = [
        Item("n", _("on an empty table"), partial(screen.run, "encounter")),
        Item("p", _("in a prepared encounter"), partial(browse, screen, {"words": ""}, setups_only=True)),
    ]
    details = [_("This ends the fight.")] if screen.view.state.fighting else []
    screen.enter(Menu(screen, _("Take the heroes on to a new save"), items, details=details))


ACTIONS = (
    Action(
        Verb(
            "library",
            _("Search the library, edit it, and build the encounter from it"),
            params=(Param("words", Wording(60), "rest", _("TEXT"), optional=True),),
            key="L",
            label=_("library"),
        ),
        browse,
        partial(browse, args={"words": ""}),
    ),
    Action(ENCOUNTER, pressed=offer_next_encounter),
)
