"""The open server: its listening socket, its guest book, and the visits under way."""

import asyncio
import gc
import socket
from collections.abc import Callable, Coroutine
from contextlib import suppress
from contextvars import Context

import asyncssh

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.runner.runner import NARRATOR, Runner
from ultenor_tui.runner.seats import Seat
from ultenor_tui.serve.seating import Seating
from ultenor_tui.serve.ssh.keys import host_key
from ultenor_tui.serve.ssh.login import LOGIN_SECONDS, Caller, Logins
from ultenor_tui.serve.ssh.visit import FAREWELL, PARTING_SECONDS, Visit
from ultenor_tui.store.invitations import GuestBook, Invitation, editing_book, read_book
from ultenor_tui.ui.hosting import Hosting

MOST_VISITS = 48
MOST_SCREENS = 3
"""Of one guest. The oldest makes way, since it is usually a line that dropped without a word."""
POLL_SECONDS = 0.5
_KEEPALIVE_SECONDS = 15
VISITS_A_SWEEP = 3


class SshServer:
    def __init__(self, runner: Runner, hosting: Hosting, report: Callable[[Text], object]) -> None:
        """`report` is told of comings and goings."""
        self.runner, self.hosting, self.report = runner, hosting, report
        self.key, self.visits = host_key(), list[Visit]()
        self._book = read_book()
        self._trouble: Text | None = None
        self._seating, self._unswept = Seating(runner), 0
        self._seating.follow(self._book)
        self._logins, self._is_closing = Logins(self), asyncio.Event()
        self._running: set[asyncio.Task[None]] = set()

    async def serve(self, listening: socket.socket) -> None:
        """Until it is closed or cancelled. Either way, every guest's terminal is given back first."""
        server = await asyncssh.listen(
            sock=listening,
            server_factory=lambda: Caller(self._logins),
            server_host_keys=[self.key],
            server_version="ultenor",
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            host_based_auth=False,
            kbdint_auth=False,
            gss_host=None,
            x509_trusted_certs=None,
            compression_algs=None,
            login_timeout=LOGIN_SECONDS,
            keepalive_interval=_KEEPALIVE_SECONDS,
        )
        stop_listening = self.runner.listen(self._follow_renaming)
        try:
            while not await _within(POLL_SECONDS, self._is_closing):
                self.sync()
                self.runner.refresh()
                self._sweep()
        finally:
            stop_listening()
            server.close()
            if not self._is_closing.is_set():  # Nobody closed the table, so the process is ending.
                self.runner.suspend()
            self.close()
            await _within(PARTING_SECONDS, self._logins.is_empty)
            for caller in list(self._logins.callers):
                caller.connection.abort()
            await _within(PARTING_SECONDS, self._logins.is_empty)
            self._logins.close()
            if self._running:
                await asyncio.wait(self._running, timeout=PARTING_SECONDS)

    def close(self) -> None:
        if self._is_closing.is_set():
            return
        self._is_closing.set()
        for caller in [each for each in self._logins.callers if not each.is_seated]:
            caller.connection.abort()
        self._seating.clear()
        for visit in list(self.visits):
            visit.hang_up(FAREWELL)
        self.runner.players_locked = False
        self.runner.announce()

    def invitation(self, name: str) -> Invitation | None:
        self.sync()
        return self._book.find(name)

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
            raise Refusal(_("The table is full."))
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

    def launch(self, running: Coroutine[None, None, None]) -> None:
        """Textual keeps the present app in context variables, so each guest's begins with none."""
        task = asyncio.create_task(running, context=Context())
        self._running.add(task)
        task.add_done_callback(self._note_end, context=Context())

    def complain(self, words: Text) -> None:
        self.report(words)
        self.runner.notices[NARRATOR] = words

    def _note_end(self, task: asyncio.Task[None]) -> None:
        self._running.remove(task)
        self._unswept += 1

    def _sweep(self) -> None:
        """Apps leave cycles behind, which Python would not look for until hundreds had piled up."""
        if self._unswept >= VISITS_A_SWEEP:
            self._unswept = 0
            gc.collect()

    def _spread(self, news: Text, about: Invitation) -> None:
        self.report(news)
        if not self._is_closing.is_set():
            self._seating.tell_narrators(news, about)

    def _follow_renaming(self) -> None:
        """An invitation names combatants, and a player must not lose one who is given another name."""
        renamed = self._seating.renamed()
        if not any(guest.renaming(renamed) != guest.plays for guest in self._book.guests if renamed):
            return
        try:
            with editing_book() as book:
                for guest in book.guests:
                    guest.plays = guest.renaming(renamed)
        except Refusal as refusal:
            self.complain(refusal.reason)
        asyncio.get_running_loop().call_soon(self.sync)

    def _visits_of(self, login: str) -> list[Visit]:
        return [visit for visit in self.visits if visit.guest.login == login]

    def _still_invited(self, visit: Visit) -> bool:
        guest = self._book.find(visit.guest.name)
        return guest is not None and guest.credentials == visit.guest.credentials


async def _within(seconds: float, event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
