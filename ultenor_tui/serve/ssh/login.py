"""Who gets in, and how many may try."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import asyncssh

from ultenor_tui.core.text.spelling import shorten
from ultenor_tui.core.text.words import _
from ultenor_tui.serve.passphrases import matches
from ultenor_tui.serve.ssh.keys import written
from ultenor_tui.serve.ssh.visit import Door, Visit
from ultenor_tui.store.invitations import Invitation

MOST_WAITING = 16
"""Connections that are not yet logged in."""
LOGIN_SECONDS = 120
MOST_KEYS, MOST_PASSPHRASES = 20, 3
"""Tried on one connection."""
MOST_FAILURES, FAILURE_SECONDS = 6, 60
"""Wrong passphrases for one name from one address. A tunnel gives everyone the same address."""
LONGEST_PASSPHRASE = 200


class Logins:
    def __init__(self, door: Door) -> None:
        self.door = door
        self.callers: list[Caller] = []
        self.is_empty = asyncio.Event()
        self.is_empty.set()
        self._attempts: deque[tuple[float, object]] = deque()
        # One thread, so that guessing can take at most one core, and none of the encounter's time.
        self._checker = ThreadPoolExecutor(1, "passphrases")

    def arrived(self, caller: Caller) -> None:
        """The oldest makes way, or a few idle connections could keep everyone out."""
        self.callers.append(caller)
        self.is_empty.clear()
        waiting = [each for each in self.callers if not each.is_seated]
        for oldest in waiting[:-MOST_WAITING]:
            oldest.connection.abort()

    def left(self, caller: Caller) -> None:
        self.callers.remove(caller)
        if not self.callers:
            self.is_empty.set()

    async def check(self, address: str, guest: Invitation | None, typed: str) -> bool:
        """An attempt counts as a failure from the moment it is made, so that many at once gain nothing."""
        now, source = time.monotonic(), (address, guest and guest.login)
        while self._attempts and self._attempts[0][0] < now - FAILURE_SECONDS:
            self._attempts.popleft()
        if sum(each == source for _when, each in self._attempts) >= MOST_FAILURES:
            return False
        self._attempts.append((now, source))
        stored, loop = guest.passphrase_hash if guest else "", asyncio.get_running_loop()
        is_right = await loop.run_in_executor(self._checker, matches, typed[:LONGEST_PASSPHRASE], stored)
        if is_right:
            self._attempts = deque(attempt for attempt in self._attempts if attempt[1] != source)
        return is_right

    def close(self) -> None:
        self._checker.shutdown(wait=False, cancel_futures=True)


class Caller(asyncssh.SSHServer):
    """One connection. Forwarding of every kind is refused by the base class."""

    def __init__(self, logins: Logins) -> None:
        self._logins, self._server = logins, logins.door.server
        self._keys_tried = self._passphrases_tried = 0
        self._proven: dict[str, Invitation] = {}
        self._visit: Visit | None = None

    @property
    def is_seated(self) -> bool:
        return self._visit in self._server.visits

    @property
    def has_session(self) -> bool:
        return self._visit is not None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self._address = conn, str((conn.get_extra_info("peername") or ("?",))[0])
        self._deadline = asyncio.get_running_loop().call_later(LOGIN_SECONDS, self._run_out)
        self._logins.arrived(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._logins.left(self)

    def public_key_auth_supported(self) -> bool:
        return True

    def password_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """asyncssh then checks the signature."""
        self._keys_tried += 1
        if self._keys_tried > MOST_KEYS:
            raise _too_many()
        guest = self._server.invitation(username)
        return self._note(username, guest if guest and written(key) in guest.keys else None)

    async def validate_password(self, username: str, password: str) -> bool:
        self._passphrases_tried += 1
        guest, is_spent = self._server.invitation(username), self._passphrases_tried > MOST_PASSPHRASES
        if not is_spent and await self._logins.check(self._address, guest, password):
            return self._note(username, guest)
        self._server.report(
            _("Wrong passphrase for “{name}” from {address}.", name=shorten(username), address=self._address)
        )
        if self._passphrases_tried >= MOST_PASSPHRASES:
            raise _too_many()
        return False

    def session_requested(self) -> Visit | bool:
        guest = self._proven.get(self.connection.get_extra_info("username"))
        if guest is None or self._visit:
            return False
        self._visit = Visit(self._logins.door, self.connection, guest)
        return self._visit

    def _note(self, username: str, guest: Invitation | None) -> bool:
        if guest:
            self._proven[username] = guest
        return guest is not None

    def _run_out(self) -> None:
        if not self.is_seated:
            self.connection.abort()


def _too_many() -> asyncssh.Error:
    """Raised, it ends the connection."""
    return asyncssh.PermissionDenied("Too many failed logins")
