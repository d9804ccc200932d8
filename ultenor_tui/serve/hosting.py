"""Opens and closes the table. Its libraries are slow to import, so nothing here does until it is asked."""

from __future__ import annotations

import asyncio
import signal
import socket
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, suppress
from contextvars import Context
from typing import TYPE_CHECKING

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.runner.runner import Runner
from ultenor_tui.store.invitations import Invitation, editing_book, read_book
from ultenor_tui.ui.hosting import Address, Directions

if TYPE_CHECKING:
    from ultenor_tui.serve.server import Server
    from ultenor_tui.serve.ssh.server import SshServer
    from ultenor_tui.serve.web.server import WebServer

STOPPING = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class TableHosting:
    def __init__(self, report: Callable[[Text], object] = lambda words: None) -> None:
        self.address: Address | None = None
        self.public: Address | None = None
        self.web_address: Address | None = None
        self.url = ""
        self.server: Server | None = None
        self.ssh: SshServer | None = None
        self.web: WebServer | None = None
        self._report = report
        self._secrets: dict[str, str] = {}
        """By login, those of the links that this process has made. Nothing else keeps them."""
        self._serving: set[asyncio.Task[None]] = set()

    def open(
        self,
        runner: Runner,
        address: Address,
        public: str | None = None,
        web: int | None = None,
        url: str | None = None,
    ) -> None:
        from ultenor_tui.serve.addresses import listen, read_address
        from ultenor_tui.serve.server import Server
        from ultenor_tui.serve.ssh.server import SshServer
        from ultenor_tui.ui.terminal.internals import share_loop

        if self.address:
            raise Refusal(_("The table is already open, on {address}.", address=str(self.address)))
        if url and web is None:
            raise Refusal(_("An address for browsers needs a port for them too."))
        self.server = self.server or Server(runner, self._report)
        with ExitStack() as undoing:
            if not self.web:
                undoing.callback(self._forget)
            ssh, listening = SshServer(self.server, self), undoing.enter_context(listen(address))
            bound = Address(address.host, listening.getsockname()[1])
            self.public = read_address(public, bound.port) if public else None
            with editing_book() as book:
                book.host, book.port = self._for_guests(bound)
            if web is not None:
                self.open_web(runner, Address(address.host, web), url)
            undoing.pop_all()
        share_loop(asyncio.get_running_loop())
        self._start(self.server, ssh.serve(listening))
        self.ssh, self.address = ssh, bound

    def open_web(self, runner: Runner, address: Address, url: str | None = None) -> None:
        from ultenor_tui.serve.addresses import listen, read_url, url_of
        from ultenor_tui.serve.server import Server
        from ultenor_tui.serve.web.server import WebServer

        server, given = self.server or Server(runner, self._report), read_url(url) if url else ""
        if self.web:
            self.web.close()  # The same port may be wanted on another address.
            self.web_address, self.url = None, ""
        with ExitStack() as undoing:
            listening = undoing.enter_context(listen(address))
            bound = Address(address.host, listening.getsockname()[1])
            reached = Address(self.public.host, bound.port) if self.public else bound
            with editing_book() as book:
                book.url, book.web_port = given or url_of(reached), bound.port
            undoing.pop_all()
        web = WebServer(server, listening, book.url)
        self._start(server, web.serve())
        self.web, self.web_address, self.url = web, bound, book.url

    def close(self) -> None:
        parts = (self.ssh, self.server, self.web)
        self._forget()
        for part in parts:
            if part:
                part.close()

    def stop(self) -> None:
        if self.server:
            self.server.stop()
        self.close()

    def invite(self, invitation: Invitation, key_text: str | None) -> Directions:
        from ultenor_tui.serve.ssh.inviting import invite

        # The guest book has the table that was opened last, which may be another.
        directions = invite(invitation, key_text, self.address and self._for_guests(self.address))
        self.sync()
        return directions

    def link(self, invitation: Invitation) -> str:
        from ultenor_tui.serve.links import add_link, hashed_link, usual_url

        secret, guest = self._secrets.get(invitation.login, ""), read_book().find(invitation.name)
        if not (guest and guest.has_link(hashed_link(secret))):
            secret = self._secrets[invitation.login] = add_link(invitation, replacing=False)
            self.sync()
        return f"{self.url or usual_url()}#{secret}"

    def network_hosts(self) -> list[str]:
        from ultenor_tui.serve.addresses import network_hosts

        return network_hosts()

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

    def _start(self, server: Server, serving: Coroutine[None, None, None]) -> None:
        loop, is_first = asyncio.get_running_loop(), not (self.ssh or self.web)
        self.server = server
        for work in (server.keep_up(), serving) if is_first else (serving,):
            self._serving.add(loop.create_task(work, context=Context()))
        self._heed_signals()

    def _forget(self) -> None:
        self.server = self.ssh = self.web = self.address = self.public = self.web_address = None
        self.url = ""

    def _for_guests(self, bound: Address) -> Address:
        own_name = socket.gethostname() if bound.is_everywhere else bound.host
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
