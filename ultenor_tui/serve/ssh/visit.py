"""One guest's stay: the only kind of SSH session that there is here."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping
from typing import Any, Protocol

import asyncssh

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.language import Translator, asked_language, match_language
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.exchange.settings import Settings, read_settings
from ultenor_tui.runner.runner import Runner
from ultenor_tui.runner.seats import Seat
from ultenor_tui.serve.ssh.screens import screen_for
from ultenor_tui.serve.ssh.terminal import RemoteTerminal
from ultenor_tui.store.crashes import report_crash
from ultenor_tui.store.invitations import Invitation, guest_settings_file
from ultenor_tui.ui.hosting import Hosting
from ultenor_tui.ui.shell import Shell
from ultenor_tui.ui.terminal.abilities import terminal_of

MOST_BACKLOG = 1_000_000
"""Bytes that a guest has yet to take, past which they are dropped."""
PARTING_SECONDS = 2.0
FAREWELL = _("The table has closed. Everything is saved.")
_HEEDED = ("LC_ALL", "LC_CTYPE", "LC_MESSAGES", "LANG", "LANGUAGE", "COLORTERM", "NO_COLOR")


class Server(Protocol):
    """What a connection needs of the server."""

    runner: Runner
    hosting: Hosting
    visits: list[Visit]
    report: Callable[[Text], object]

    def invitation(self, name: str) -> Invitation | None: ...
    def join(self, visit: Visit) -> Seat: ...
    def part(self, visit: Visit) -> None: ...
    def complain(self, words: Text) -> None: ...


class Visit(asyncssh.SSHServerSession[bytes]):
    """Commands and subsystems, SFTP among them, are refused by the base class."""

    def __init__(self, server: Server, connection: asyncssh.SSHServerConnection, guest: Invitation) -> None:
        self.guest = guest
        self.terminal: RemoteTerminal | None = None
        self.is_expected_back = False
        """It ended neither by the guest's wish nor by the narrator's."""
        self._server, self._connection = server, connection
        self._language, self._is_over = server.runner.language, False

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
        if self.terminal and not self._is_over:
            self.terminal.receive(data)

    def eof_received(self) -> bool:
        self.hang_up()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.terminal:
            self.terminal.resize(width, height)

    def pause_writing(self) -> None:
        if self.terminal:
            self.terminal.hold(True)

    def resume_writing(self) -> None:
        if self.terminal:
            self.terminal.hold(False)

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_expected_back = True
        self.hang_up()

    def show(self, seat: Seat) -> None:
        """A fresh screen, with nothing left open from any earlier role."""
        if terminal := self.terminal:
            terminal.shielded(terminal.shell.close_all)
            terminal.shielded(lambda: terminal.shell.open(screen_for(terminal, self._server.runner, seat)))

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
        self._is_over = True
        if self.terminal:
            self.terminal.stop()
        if reason:
            translate = self.terminal.shell.voice if self.terminal else Translator(self._language)
            self.send(translate(reason) + "\r\n")
        self._channel.exit(0 if self.terminal and reason in (None, FAREWELL) else 1)
        # Told to disconnect at once, OpenSSH would drop what it has not yet shown. It soon leaves by itself.
        asyncio.get_running_loop().call_later(PARTING_SECONDS, self._connection.abort)
        self.terminal = None
        self._server.part(self)

    def crashed(self, error: BaseException) -> None:
        self._server.complain(report_crash(error))
        self.is_expected_back = True
        self.hang_up(_("Something went wrong with your screen. Nothing is lost: connect again."))

    def _begin(self) -> None:
        environment = _environment(self._channel.get_environment_bytes(), self._channel.get_terminal_type())
        settings = self._settings()
        chosen = match_language(settings.language or "")
        self._language = chosen or asked_language(environment) or self._language
        if environment["TERM"] in ("", "dumb"):
            raise Refusal(_("This table needs a terminal. Try “ssh -t”."))
        abilities = terminal_of(environment, unicode_if_unsaid=True)
        shell = Shell(self._language, settings, abilities, guest_settings_file(self.guest), is_local=False)
        shell.hosting = self._server.hosting
        seat = self._server.join(self)
        self.terminal = RemoteTerminal(shell, self)
        self.terminal.resize(*self._channel.get_terminal_size()[:2])
        self.show(seat)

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
