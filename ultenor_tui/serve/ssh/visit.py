"""One guest's stay: the only kind of SSH session that there is here."""

from __future__ import annotations

import asyncio
from collections.abc import Coroutine, Mapping
from contextvars import Context
from functools import partial
from typing import Any, Protocol

import asyncssh

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.language import Translator, asked_language, match_language
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.exchange.settings import Settings, read_settings
from ultenor_tui.runner.seats import Seat
from ultenor_tui.serve.server import CRASHED, FAREWELL, PARTING_SECONDS, Server
from ultenor_tui.serve.ssh.app import GuestApp
from ultenor_tui.serve.ssh.controllers import controller_for
from ultenor_tui.serve.ssh.terminal import RemoteTerminal
from ultenor_tui.store.crashes import report_crash
from ultenor_tui.store.invitations import Invitation, guest_settings_file
from ultenor_tui.ui.hosting import Hosting
from ultenor_tui.ui.terminal.abilities import terminal_of
from ultenor_tui.ui.viewer import Viewer

MOST_BACKLOG = 1_000_000
"""Bytes that a guest has yet to take, past which they are dropped."""
_HEEDED = ("LC_ALL", "LC_CTYPE", "LC_MESSAGES", "LANG", "LANGUAGE", "COLORTERM", "NO_COLOR")


class Door(Protocol):
    """What a connection needs of the SSH server."""

    server: Server
    hosting: Hosting

    def launch(self, running: Coroutine[None, None, None]) -> None: ...


class Visit(asyncssh.SSHServerSession[bytes]):
    """Commands and subsystems, SFTP among them, are refused by the base class."""

    def __init__(self, door: Door, connection: asyncssh.SSHServerConnection, guest: Invitation) -> None:
        self.guest = guest
        self.app: GuestApp | None = None
        self.is_expected_back = False
        self._door, self._server, self._connection = door, door.server, connection
        self._language, self._is_over = door.server.runner.language, False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        try:
            self._begin()
        except Refusal as refusal:
            self.hang_up(refusal.reason)
        except Exception as error:
            self.crashed(error)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self.app:
            self.app.terminal.receive(data)
            if self.app.terminal.is_flooded:
                self.hang_up(_("That was far too much input at once. Connect again to go on."))

    def eof_received(self) -> bool:
        self.hang_up()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.app:
            self.app.terminal.resize(width, height)
            self.app.fit()

    def pause_writing(self) -> None:
        if self.app:
            self.app.terminal.hold()

    def resume_writing(self) -> None:
        if self.app and self.app.terminal.release():
            self.app.repaint()

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_expected_back = True
        self.hang_up()

    def is_admitted_by(self, invitation: Invitation) -> bool:
        return invitation.credentials == self.guest.credentials

    def show(self, seat: Seat) -> None:
        """A fresh app, with nothing left of any earlier role."""
        if old := self.app:
            self._dismiss(old)
            self._start(old.viewer, old.terminal, seat)

    def send(self, text: str) -> None:
        if self._channel.is_closing():
            return
        if self._backlog() > MOST_BACKLOG:
            self._connection.abort()
        else:
            self._channel.write(text.encode(errors="replace"))

    def hang_up(self, reason: Text | None = None) -> None:
        if self._is_over:
            return
        self._is_over, app, self.app = True, self.app, None
        if app:
            self._dismiss(app)
            app.terminal.restore()
        if reason:
            translate = app.viewer.voice if app else Translator(self._language)
            self.send(translate(reason) + "\r\n")
        self._channel.exit(0 if app and reason in (None, FAREWELL) else 1)
        # Told to disconnect at once, OpenSSH would drop what it has not yet shown. It soon leaves by itself.
        asyncio.get_running_loop().call_later(PARTING_SECONDS, self._connection.abort, context=Context())
        self._server.part(self)

    def crashed(self, error: BaseException) -> None:
        self._server.complain(report_crash(error))
        self.is_expected_back = True
        self.hang_up(CRASHED)

    def _begin(self) -> None:
        environment = _environment(self._channel.get_environment_bytes(), self._channel.get_terminal_type())
        settings = self._settings()
        chosen = match_language(settings.language or "")
        self._language = chosen or asked_language(environment) or self._language
        if environment["TERM"] in ("", "dumb"):
            raise Refusal(_("This table needs a terminal. Try “ssh -t”."))
        abilities = terminal_of(environment, unicode_if_unsaid=True)
        path = guest_settings_file(self.guest)
        viewer = Viewer(self._language, settings, abilities, path, is_local=False, hosting=self._door.hosting)
        seat = self._server.join(self)
        terminal = RemoteTerminal(self.send)
        terminal.resize(*self._channel.get_terminal_size()[:2])
        self._start(viewer, terminal, seat)

    def _start(self, viewer: Viewer, terminal: RemoteTerminal, seat: Seat) -> None:
        first = partial(controller_for, runner=self._server.runner, seat=seat, failed=self.crashed)
        # It may be made within another app's command, and must take nothing from that app's context.
        self.app = Context().run(GuestApp, viewer, first, terminal, self._ended)
        self._door.launch(self.app.attend())

    def _ended(self, error: BaseException | None) -> None:
        self.crashed(error) if error else self.hang_up()

    def _dismiss(self, app: GuestApp) -> None:
        try:
            app.dismiss()
        except Exception as error:
            self._server.complain(report_crash(error))

    def _settings(self) -> Settings:
        try:
            return read_settings(guest_settings_file(self.guest))
        except Refusal as refusal:
            self._server.complain(refusal.reason)
            return Settings()

    def _backlog(self) -> int:
        # asyncssh counts only what waits for the SSH window, and not what waits for TCP behind it.
        transport: Any = self._connection._transport
        return self._channel.get_write_buffer_size() + int(
            transport.get_write_buffer_size() if transport else 0
        )


def _environment(sent: Mapping[bytes, bytes], term: str | None) -> dict[str, str]:
    heeded = {name: sent.get(name.encode(), b"")[:80].decode(errors="replace") for name in _HEEDED}
    return heeded | {"TERM": term or ""}
