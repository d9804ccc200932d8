"""Opening a save on the encounter screen, when another writer may have it."""

from pathlib import Path

from ultenor_tui.core.text.words import _
from ultenor_tui.runner.opening import open_save
from ultenor_tui.runner.runner import Runner
from ultenor_tui.store.save import Save, SaveInUse
from ultenor_tui.ui.encounter.screen import EncounterScreen
from ultenor_tui.ui.modes.menu import Item, Menu
from ultenor_tui.ui.shell import Shell


def resume(shell: Shell, path: Path) -> EncounterScreen:
    try:
        return EncounterScreen(shell, open_save(path))
    except SaveInUse as in_use:
        return follow(shell, path, in_use)


def follow(shell: Shell, path: Path, in_use: SaveInUse) -> EncounterScreen:
    """Shows the save live, and offers to take it over, as after a dropped line."""
    screen = EncounterScreen(shell, Runner(Save.read(path)))
    items = [
        Item("t", _("take it over"), lambda: screen.run("takeover")),
        Item("f", _("follow it, read-only"), lambda: None),
    ]
    screen.enter(Menu(screen, in_use.reason, items))
    return screen
