"""Reads whatever the home screen's cursor is on, in the background."""

from functools import partial

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import Words
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.controller import Host
from ultenor_tui.ui.home.listings import Listing, view_of
from ultenor_tui.ui.table.viewport import Viewport


class Preview:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.listing: Listing | None = None
        self.view: View | None = None
        self.problem: Words = ""
        self.viewport = Viewport()
        self._is_reading = False

    def look_at(self, listing: Listing | None) -> None:
        if listing != self.listing:
            self.listing, self.view, self.problem = listing, None, listing.problem if listing else ""
            self._read()

    def _read(self) -> None:
        """One file at a time, so that a held arrow key does not read every save that it passes."""
        listing = self.listing
        if listing and not listing.problem and not self._is_reading:
            self._is_reading = True
            work = partial(_view_or_refusal, listing, self._host.viewer.voice.language)
            self._host.in_background(work, partial(self._arrived, listing))

    def _arrived(self, listing: Listing, view: View | Refusal) -> None:
        self._is_reading = False
        if listing != self.listing:
            self._read()
        elif isinstance(view, Refusal):
            self.problem = view.reason
        else:
            self._host.viewer.learn(view.game)
            self.view, self.viewport = view, Viewport()


def _view_or_refusal(listing: Listing, language: str) -> View | Refusal:
    try:
        return view_of(listing, language)
    except Refusal as refusal:
        return refusal
