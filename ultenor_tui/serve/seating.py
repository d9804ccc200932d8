"""Keeps each guest's seat at the runner in step with their invitation, their line and the encounter."""

import asyncio
from contextlib import suppress
from contextvars import Context

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.requests import BROUGHT_BY
from ultenor_tui.core.text.words import Text
from ultenor_tui.runner.runner import NARRATOR, Runner
from ultenor_tui.runner.seats import Pace, Seat
from ultenor_tui.store.invitations import GuestBook, Invitation, login_of

AWAY_SECONDS = 600
"""For so long after a player's line drops, new questions still go to them."""


class Seating:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._seats = {login_of(name): seat for name, seat in runner.expected.items()}
        self._absences: dict[Seat, asyncio.TimerHandle] = {}
        self._seen = (runner.save, runner.state)

    def sit(self, guest: Invitation) -> Seat:
        seat = self._seats.setdefault(guest.login, Seat(guest.name, guest.role, pace=Pace()))
        self._end_absence(seat)
        self._fit(seat, guest)
        if seat not in self._runner.seats:
            self._runner.seats.append(seat)
        return seat

    def rise(self, guest: Invitation, is_expected_back: bool) -> None:
        seat = self._seats[guest.login]
        self._runner.seats.remove(seat)
        if is_expected_back:
            self._runner.away.append(seat)
            # The present context may hold the app of the guest who has left.
            self._absences[seat] = asyncio.get_running_loop().call_later(
                AWAY_SECONDS, self._end_absence, seat, context=Context()
            )

    def follow(self, book: GuestBook) -> dict[str, Seat]:
        """Gives back, by login, the seats whose role has changed. The uninvited must have risen."""
        recast = {}
        for login, seat in list(self._seats.items()):
            guest = book.find(login)
            if guest is None:
                self._strip(self._seats.pop(login))
                continue
            if guest.role != seat.role:
                self._strip(seat)
                recast[login] = seat
            self._fit(seat, guest)
        return recast

    def clear(self) -> None:
        for seat in self._seats.values():
            self._strip(seat)

    def tell_narrators(self, words: Text, about: Invitation) -> None:
        """Nobody needs news of themselves."""
        itself = self._seats.get(about.login)
        for seat in (NARRATOR, *self._runner.seats):
            if seat.narrates and seat is not itself:
                self._runner.notices[seat] = words

    def news(self) -> tuple[dict[str, str], dict[str, str]]:
        """Since this was last asked: each new name by the old, and each admitted character by its guest."""
        (save, before), now = self._seen, self._runner.state
        self._seen = (self._runner.save, now)
        if save is not self._runner.save or before is now:
            return {}, {}
        pairs = ((who, now.combatants.get(who.id)) for who in before.combatants.values())
        come = (who for who in now.combatants.values() if who.id not in before.combatants)
        return (
            {old.name: new.name for old, new in pairs if new and new.name != old.name},
            {who.marks[BROUGHT_BY]: who.name for who in come if BROUGHT_BY in who.marks},
        )

    def _fit(self, seat: Seat, guest: Invitation) -> None:
        seat.name, seat.role, seat.plays = guest.name, guest.role, guest.plays
        seat.trusted, seat.standing = guest.trusted, guest.standing

    def _end_absence(self, seat: Seat) -> None:
        if timer := self._absences.pop(seat, None):
            timer.cancel()
            self._runner.away.remove(seat)

    def _strip(self, seat: Seat) -> None:
        """Its commands go, and the questions that waited for it become the narrator's."""
        seat.plays = ()
        self._end_absence(seat)
        for pending in [each for each in self._runner.pending if each.seat is seat]:
            with suppress(Refusal):
                self._runner.cancel(pending)
        self._runner.notices.pop(seat, None)
