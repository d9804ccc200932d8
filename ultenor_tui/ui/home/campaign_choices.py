"""What the home screen's keys do with campaigns."""

import os
from functools import partial
from pathlib import Path

from ultenor_tui.core.text.words import Text, Words, _, joined
from ultenor_tui.store.campaigns import Campaign, require_campaign
from ultenor_tui.store.paths import exports_folder
from ultenor_tui.ui.dialogs.prompt import Prompt
from ultenor_tui.ui.home import choices
from ultenor_tui.ui.home.listings import Listing
from ultenor_tui.ui.home.lists import Home


def open_campaign(home: Home, listing: Listing) -> None:
    from ultenor_tui.ui.campaign.last_time import LastTime

    campaign = require_campaign(listing.name)
    if campaign.latest.stem in campaign.damaged:
        home.point_at(campaign.latest)
        home.tell(joined(*campaign.problems(), by=" "), "warning")
    else:
        home.enter(LastTime(home, campaign, partial(choices.play, home)))


def show_saves(home: Home, listing: Listing) -> None:
    home.unfolded ^= {listing.name}
    home.reload()


def gather(home: Home, listing: Listing) -> None:
    """For a campaign, this renames it."""
    campaign = require_campaign(listing.name) if listing.kind == "campaign" else None

    def accept(name: str) -> None:
        from ultenor_tui.runner import gathering

        gathered = gathering.gather(_sound_saves(campaign) if campaign else [listing.path], name)
        home.point_at_campaign(gathered.campaign)
        _report(home, gathered.summary if gathered.saves else "", gathered.problems)

    home.enter(Prompt(home, _("Campaign"), accept, listing.name if campaign else ""))


def back_up(home: Home, listing: Listing) -> None:
    from ultenor_tui.store import campaign_backup

    campaign = require_campaign(listing.name)
    usual = campaign_backup.backup_name(campaign, exports_folder())

    def accept(typed: str) -> None:
        path = campaign_backup.backup_path(campaign, _typed_path(typed)) if typed else usual
        problems = campaign_backup.back_up(campaign, path)
        done = _("The campaign is backed up in {path}", path=path)
        _report(home, joined(done, _("On any machine, i restores it."), by=". "), problems)

    home.enter(Prompt(home, joined(_("Back up to"), f"[{usual.name}]", by=" "), accept))


def restore(home: Home) -> None:
    def accept(typed: str) -> None:
        from ultenor_tui.store import campaign_backup

        path = _typed_path(typed)
        restored = campaign_backup.restore(path if os.path.exists(path) else exports_folder() / path)  # noqa: PTH110
        home.point_at_campaign(restored.campaign)
        _report(home, restored.summary, restored.remarks)

    home.enter(Prompt(home, _("File of the backup"), accept))


def _typed_path(typed: str) -> Path:
    """A file that is dropped on a terminal arrives in quotes."""
    return Path(os.path.expanduser(typed.strip("'\"")))  # noqa: PTH111 - Path.expanduser may raise


def _sound_saves(campaign: Campaign) -> list[Path]:
    return [campaign.path_of(name) for name in campaign.saves if name not in campaign.damaged]


def _report(home: Home, done: Words, problems: list[Text]) -> None:
    home.tell(joined(done, *problems, by=" "), "warning" if problems else "strong")
