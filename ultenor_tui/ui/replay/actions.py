"""What this part adds to the encounter screen."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.words import _
from ultenor_tui.store.save import Save
from ultenor_tui.ui.encounter.action import Action, Args

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen


def replay(screen: EncounterScreen, args: Args) -> None:
    """It opens at the present, to look back from there."""
    from ultenor_tui.ui.replay.screen import ReplayScreen

    runner = screen.runner

    def take_the_table_to(path: Path) -> None:
        old, branch = runner.save, Save.read(path)
        branch.claim()
        runner.switch_to(branch)
        old.close()

    replaying = ReplayScreen(screen.shell, runner.save, lambda: screen.seat.narrates, take_the_table_to)
    if screen.as_players:
        replaying.head.watch_as("players")
    replaying.head.go(replaying.head.recording.last)
    screen.shell.open(replaying)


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
