"""The open table: its guest book, and the visits under way, whether by SSH or by browser."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.runner.runner import NARRATOR, Runner
from ultenor_tui.runner.seats import Seat
from ultenor_tui.serve.seating import Seating
from ultenor_tui.store.invitations import GuestBook, Invitation, editing_book, read_book

MOST_VISITS = 48
MOST_SCREENS = 3
"""Of one guest. The oldest makes way, since it is usually a line that dropped without a word."""
POLL_SECONDS = 0.5
PARTING_SECONDS = 2.0
FAREWELL = _("The table has closed. Everything is saved.")
CRASHED = _("Something went wrong with your screen. Nothing is lost: connect again.")
FULL = _("The table is full.")


class Visit(Protocol):
    """One screen of one guest."""

    guest: Invitation
    is_expected_back: bool
    """It ended neither by the guest's wish nor by the narrator's."""

    def is_admitted_by(self, invitation: Invitation) -> bool:
        """Whether the key, passphrase or link by which it came in is still in that invitation."""

    def show(self, seat: Seat) -> None:
        """Starts afresh, with nothing left of any earlier role."""

    def hang_up(self, reason: Text | None = None) -> None:
        """It calls `Server.part` before it returns."""


class Server:
    def __init__(self, runner: Runner, report: Callable[[Text], object]) -> None:
        """`report` is told of comings and goings."""
        self.runner, self.report, self.visits = runner, report, list[Visit]()
        self._book = read_book()
        self._trouble: Text | None = None
        self._seating, self._is_closing = Seating(runner), asyncio.Event()
        self._seating.follow(self._book)

    async def keep_up(self) -> None:
        """Follows what other processes do to the guest book and the save, until it is closed or cancelled."""
        stop_listening = self.runner.listen(self._follow_combatants)
        try:
            while not await within(POLL_SECONDS, self._is_closing):
                self.sync()
                self.runner.refresh()
        finally:
            stop_listening()
            self.stop()

    def stop(self) -> None:
        """Closes the table because the process is ending. What waits will wait again at the next start."""
        if not self._is_closing.is_set():
            self.runner.suspend()
            self.close()

    def close(self) -> None:
        if self._is_closing.is_set():
            return
        self._is_closing.set()
        self._seating.clear()
        for visit in list(self.visits):
            visit.hang_up(FAREWELL)
        self.runner.players_locked = False
        self.runner.announce()

    def invitation(self, name: str) -> Invitation | None:
        self.sync()
        return self._book.find(name)

    def invitation_by_link(self, link_hash: str) -> Invitation | None:
        self.sync()
        return next((guest for guest in self._book.guests if guest.has_link(link_hash)), None)

    @property
    def is_in_trouble(self) -> bool:
        """The guest book cannot be read, so nobody gets in for now."""
        return self._trouble is not None

    def sync(self) -> None:
        """Takes in the guest book, which `ultenor invite` may have changed from outside."""
        try:
            book = read_book()
        except Refusal as refusal:
            # Nobody is thrown out for a damaged book, but it may have held a revocation: nobody gets in.
            if refusal.reason != self._trouble:
                self.complain(refusal.reason)
            self._book, self._trouble = GuestBook(), refusal.reason
            return
        if book == self._book and self._trouble is None:
            return
        self._book, self._trouble = book, None
        for visit in [each for each in self.visits if not self._still_invited(each)]:
            visit.hang_up(_("The narrator has withdrawn your invitation."))
        for login, seat in self._seating.follow(book).items():
            for visit in self._visits_of(login):
                visit.show(seat)
        self.runner.reconsider_all()

    def join(self, visit: Visit) -> Seat:
        guest = self.invitation(visit.guest.name)
        if guest is None or self._is_closing.is_set() or not self._still_invited(visit):
            raise Refusal(_("The narrator has withdrawn your invitation."))
        for oldest in self._visits_of(guest.login)[: 1 - MOST_SCREENS]:
            oldest.hang_up(_("You have joined from somewhere else."))
        if len(self.visits) >= MOST_VISITS:
            raise Refusal(FULL)
        seat = self._seating.sit(guest)
        self.visits.append(visit)
        self._spread(_("{name} has joined.", name=guest.name), guest)
        self.runner.reconsider_all()
        return seat

    def part(self, visit: Visit) -> None:
        if visit not in self.visits:
            return
        self.visits.remove(visit)
        guest, is_dropped = visit.guest, visit.is_expected_back
        if not self._visits_of(guest.login):
            self._seating.rise(guest, is_dropped)
            news = _("{name} has lost the connection.", name=guest.name) if is_dropped else None
            self._spread(news or _("{name} has left.", name=guest.name), guest)
        # This may be running within an announcement, so the next one has to wait for that to end.
        asyncio.get_running_loop().call_soon(self.runner.announce)

    def complain(self, words: Text) -> None:
        self.report(words)
        self.runner.notices[NARRATOR] = words

    def _spread(self, news: Text, about: Invitation) -> None:
        self.report(news)
        if not self._is_closing.is_set():
            self._seating.tell_narrators(news, about)

    def _follow_combatants(self) -> None:
        """An invitation names combatants. A player keeps one who is renamed, and gets one they bring."""
        renamed, admitted = self._seating.news()
        if not admitted and all(
            guest.renaming(renamed) == guest.plays for guest in self._book.guests if renamed
        ):
            return
        try:
            with editing_book() as book:
                for guest in book.guests:
                    guest.plays = guest.renaming(renamed)
                for name, character in admitted.items():
                    if (player := book.find(name)) and player.role == "player":
                        book.hand_over(tuple(dict.fromkeys([*player.plays, character])), player)
        except Refusal as refusal:
            self.complain(refusal.reason)
        asyncio.get_running_loop().call_soon(self.sync)

    def _visits_of(self, login: str) -> list[Visit]:
        return [visit for visit in self.visits if visit.guest.login == login]

    def _still_invited(self, visit: Visit) -> bool:
        guest = self._book.find(visit.guest.name)
        return guest is not None and visit.is_admitted_by(guest)


async def within(seconds: float, event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
