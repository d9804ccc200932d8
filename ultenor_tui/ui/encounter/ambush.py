"""Starting a fight by key with some of its combatants surprised."""

from ultenor_tui.commands.names import StandingArgs
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.ui.encounter.encounter import Action, Encounter


def _start(encounter: Encounter, args: StandingArgs) -> None:
    encounter.run(Command("start", surprised=args.who).line)


def _has_begun(encounter: Encounter) -> Text | None:
    return _("The fight has already begun.") if encounter.view.state.fighting else None


ACTION = Action(
    Verb(
        "ambush",
        _("Start the fight, with those named surprised"),
        arguments=StandingArgs,
        key="*",
        label=_("start with surprise"),
    ),
    _start,
    obstacle=_has_begun,
)
