"""Opening a save on the encounter screen, when another writer may have it."""

from pathlib import Path

from ultenor_tui.core.text.words import _
from ultenor_tui.runner.opening import open_save
from ultenor_tui.runner.runner import Runner
from ultenor_tui.store.campaigns import campaign_of
from ultenor_tui.store.ownership import SaveInUse
from ultenor_tui.store.save import Save
from ultenor_tui.ui.controller import Controller, Host
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.play.controller import PlayController


def resume(host: Host, path: Path) -> PlayController:
    try:
        return PlayController(host, open_save(path))
    except SaveInUse as in_use:
        return follow(host, path, in_use)


def follow(host: Host, path: Path, in_use: SaveInUse) -> PlayController:
    """Shows the save live, and offers to take it over, as after a dropped line."""
    encounter = PlayController(host, Runner(Save.read(path)))
    items = [
        Item("t", _("take it over"), lambda: encounter.run("takeover")),
        Item("f", _("follow it, read-only"), lambda: None),
    ]
    encounter.enter(Menu(encounter, in_use.reason, items))
    return encounter


def offer_the_latest(encounter: PlayController) -> PlayController:
    """Last week's line in the shell's history names a save that the campaign has since left behind."""
    path = encounter.runner.save.path
    campaign = campaign_of(path) if path and encounter.runner.state.campaign else None
    if path and campaign and path.stem in campaign.story[:-1]:
        latest = campaign.latest
        items = [
            Item("g", _("go on in {save}", save=latest.stem), lambda: encounter.switch_to(latest)),
            Item("s", _("stay in this save"), lambda: None),
        ]
        question = _("The campaign “{name}” has gone on since this save.", name=campaign.name)
        encounter.enter(Menu(encounter, question, items))
    return encounter


def watch(host: Host, save: Save, as_narrator: bool = True) -> Controller:
    """A replay with no encounter beneath it, which gives way to any branch that is made from it."""
    from ultenor_tui.ui.replay.controller import ReplayController

    return ReplayController(host, save, lambda path: host.replace(resume(host, path)), lambda: as_narrator)
