"""What this part adds to the encounter screen."""

from pathlib import Path

from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.arguments import Arguments
from ultenor_tui.ui.encounter.encounter import Action, Encounter


def replay(encounter: Encounter, args: Arguments) -> None:
    """It opens at the present, to look back from there."""
    from ultenor_tui.ui.replay.controller import ReplayController

    runner = encounter.runner

    def take_the_table_to(path: Path) -> None:
        encounter.switch_to(path)
        encounter.host.close()

    replaying = ReplayController(
        encounter.host, runner.save, take_the_table_to, lambda: encounter.seat.narrates
    )
    replaying.leaving_keys = (encounter.keymap.key_of("undo"),)
    if encounter.as_players:
        replaying.head.watch_as("players")
    replaying.head.go(replaying.head.recording.last)
    encounter.host.open(replaying)


ACTIONS = (
    Action(
        Verb(
            "replay",
            _("Step back through the fight, or continue from an earlier step"),
            key="v",
            label=_("replay"),
            for_players=True,
        ),
        replay,
    ),
)
