"""The home screen's four lists, filled in as their files are read."""

from functools import partial
from pathlib import Path

from ultenor_tui.core.text.words import _
from ultenor_tui.store import save_list
from ultenor_tui.store.campaigns import campaign_of
from ultenor_tui.ui.controller import Controller, Host
from ultenor_tui.ui.home.listings import (
    Listing,
    Listings,
    examples,
    own_setups,
    read_listing,
    saves_by_campaign,
    unread,
)
from ultenor_tui.ui.home.preview import Preview

_AFTER_FIRST_PAINT_SECONDS = 0.03
_READ_AT_ONCE = 12
_HOW_TO_PREPARE = _(
    "Encounters and parties that you keep wait here: type keep-encounter or keep-party in a fight."
)


class Home(Controller):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.saves = Listings(
            _("Your saves"),
            _("No saves yet. Press n for a new encounter, i to restore a backup, or try an example."),
        )
        self.prepared = Listings(_("Prepared"), _HOW_TO_PREPARE, own_setups)
        self.examples = Listings(_("Examples"), "", examples)
        self.deleted = Listings(_("Deleted"), _("Saves that you delete wait here, and can be restored."))
        self.lists = (self.saves, self.prepared, self.examples, self.deleted)
        self.just_deleted: list[Path] = []
        self.unfolded: set[str] = set()
        """The campaigns whose saves are listed."""
        self.preview = Preview(host)
        self._reloads = 0
        self._list_files()
        self.shown = self.saves if self.saves.listings else self.examples

    def opened(self) -> None:
        self.host.later(_AFTER_FIRST_PAINT_SECONDS, partial(self.reload, with_examples=True))

    def resumed(self) -> None:
        """A save that has just been played is the one to go on with."""
        before = self.saves.listings[:1]
        self.reload()
        if [each.path for each in self.saves.listings[:1]] != [each.path for each in before]:
            self.shown, self.saves.cursor = self.saves, 0

    def before_showing(self) -> None:
        if self._reloads:
            self.preview.look_at(self.shown.chosen)

    def reload(self, with_examples: bool = False) -> None:
        """Names are listed at once, and the rest follows as the files are read."""
        self._list_files()
        self._reloads += 1
        self._read_on(self._reloads, [*self.saves.listings, *self.deleted.listings])
        for listed in (self.examples, self.prepared) if with_examples else (self.prepared,):
            if listed.read:
                self.host.in_background(partial(listed.read, self.voice.language), listed.show)

    def point_at(self, path: Path) -> None:
        if campaign := campaign_of(path):
            self.unfolded.add(campaign.name)
        self._point_at(("save", path))

    def point_at_campaign(self, name: str) -> None:
        self._point_at(("campaign", name))

    def _point_at(self, identity: object) -> None:
        self.reload()
        known = [each.identity for each in self.saves.listings]
        self.shown, self.saves.cursor = self.saves, known.index(identity) if identity in known else 0

    def _list_files(self) -> None:
        deleted = [unread("deleted", path) for path in save_list.saves_in(save_list.deleted_folder())]
        for listed, found in ((self.saves, saves_by_campaign(self.unfolded)), (self.deleted, deleted)):
            known = {each.identity: each for each in listed.listings}
            listed.show([_updated(known.get(each.identity, each), each) for each in found])

    def _read_on(self, reload: int, waiting: list[Listing]) -> None:
        """A few at a time, and only while this screen is the one in use."""

        def read() -> dict[object, Listing]:
            return {each.identity: read_listing(each) for each in waiting[:_READ_AT_ONCE]}

        def arrived(fresh: dict[object, Listing]) -> None:
            if reload == self._reloads:
                for listed in (self.saves, self.deleted):
                    listed.show([fresh.get(each.identity, each) for each in listed.listings])
                self._read_on(reload, waiting[_READ_AT_ONCE:])

        if waiting and self.host.controllers[-1:] == [self]:
            self.host.in_background(read, arrived)


def _updated(known: Listing, found: Listing) -> Listing:
    """What was read of it stays in sight until it is read again."""
    return known._replace(path=found.path, stage=found.stage or known.stage, campaign=found.campaign)
