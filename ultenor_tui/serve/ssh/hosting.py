"""Opens and closes the server. asyncssh is slow to import, so nothing here does until it is asked."""

from __future__ import annotations

import asyncio
import errno
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from typing import TYPE_CHECKING

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import Text, _, joined
from ultenor_tui.runner.runner import Runner
from ultenor_tui.store.disk import cause_of
from ultenor_tui.store.invitations import Invitation, editing_book
from ultenor_tui.ui.hosting import Address, Directions

if TYPE_CHECKING:
    from ultenor_tui.serve.ssh.server import SshServer

STOPPING = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_WSAEACCES, _WSAEADDRINUSE = 10013, 10048
_PORT_NOT_FREE = (errno.EACCES, errno.EADDRINUSE, _WSAEACCES, _WSAEADDRINUSE)
_EVERYWHERE = ("0.0.0.0", "::")


class SshHosting:
    def __init__(self, report: Callable[[Text], object] = lambda words: None) -> None:
        self.address: Address | None = None
        self.public: Address | None = None
        self.server: SshServer | None = None
        self._report = report
        self._serving: set[asyncio.Task[None]] = set()

    def open(self, runner: Runner, address: Address, public: str | None = None) -> None:
        from ultenor_tui.serve.ssh.inviting import read_address
        from ultenor_tui.serve.ssh.server import SshServer
        from ultenor_tui.ui.terminal.internals import share_loop

        if self.address:
            raise Refusal(_("The table is already open, on {address}.", address=str(self.address)))
        server, listening = SshServer(runner, self, self._report), _listen(address)
        try:
            bound = Address(address.host, listening.getsockname()[1])
            self.public = read_address(public, bound.port) if public else None
            with editing_book() as book:
                book.host, book.port = self._for_guests(bound)
        except Refusal:
            listening.close()
            raise
        self.server, self.address = server, bound
        loop = asyncio.get_running_loop()
        share_loop(loop)
        self._serving.add(loop.create_task(server.serve(listening), context=Context()))
        self._heed_signals()

    def close(self) -> None:
        server, self.server, self.address = self.server, None, None
        if server:
            server.close()

    def stop(self) -> None:
        """Closes the table because the process is ending. What waits will wait again at the next start."""
        if self.server:
            self.server.runner.suspend()
        self.close()

    def invite(self, invitation: Invitation, key_text: str | None) -> Directions:
        from ultenor_tui.serve.ssh.inviting import invite

        # The guest book has the table that was opened last, which may be another.
        directions = invite(invitation, key_text, self.address and self._for_guests(self.address))
        self.sync()
        return directions

    def sync(self) -> None:
        if self.server:
            self.server.sync()

    async def wait_closed(self) -> None:
        """Until every guest has their terminal back."""
        await asyncio.gather(*self._serving)

    def finish(self) -> None:
        """For when the app has stopped its loop while guests were still being seen off."""
        for task in self._serving:
            if not task.done() and not task.get_loop().is_closed():
                task.get_loop().run_until_complete(task)

    def _for_guests(self, bound: Address) -> Address:
        own_name = socket.gethostname() if bound.host in _EVERYWHERE else bound.host
        return self.public or Address(own_name, bound.port)

    def _heed_signals(self) -> None:
        """A signal that would end the process on the spot waits until the guests have been seen off."""
        loop = asyncio.get_running_loop()

        def stop(number: int) -> None:
            loop.remove_signal_handler(number)
            self.stop()
            asyncio.gather(*self._serving).add_done_callback(lambda _served: signal.raise_signal(number))

        for number in STOPPING:
            if signal.getsignal(number) is signal.SIG_DFL:
                with suppress(NotImplementedError):
                    loop.add_signal_handler(number, stop, number)


def _listen(address: Address) -> socket.socket:
    try:
        family, *_rest, place = socket.getaddrinfo(*address, type=socket.SOCK_STREAM)[0]
        is_dual = address.host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(place, family=family, dualstack_ipv6=is_dual)
    except (OSError, ValueError) as error:
        # `create_server` adds the address to the system's own words, which on Windows end in a full stop.
        cause = cause_of(error).partition(" (while attempting")[0].rstrip(".")
        reason = _("Cannot listen on {address}: {cause}.", address=str(address), cause=cause)
        advice = _("Choose another port.") if getattr(error, "errno", None) in _PORT_NOT_FREE else ""
        raise Refusal(joined(reason, advice, by=" ")) from None
