"""The way in by SSH: its listening socket, and the guests' apps."""

import asyncio
import gc
import socket
from collections.abc import Coroutine
from contextvars import Context

import asyncssh

from ultenor_tui.serve.server import PARTING_SECONDS, POLL_SECONDS, Server, within
from ultenor_tui.serve.ssh.keys import host_key
from ultenor_tui.serve.ssh.login import LOGIN_SECONDS, Caller, Logins
from ultenor_tui.ui.hosting import Hosting

_KEEPALIVE_SECONDS = 15
VISITS_A_SWEEP = 3


class SshServer:
    def __init__(self, server: Server, hosting: Hosting) -> None:
        self.server, self.hosting, self.key = server, hosting, host_key()
        self._logins, self._is_closing = Logins(self), asyncio.Event()
        self._running: set[asyncio.Task[None]] = set()
        self._unswept = 0

    async def serve(self, listening: socket.socket) -> None:
        """Until it is closed or cancelled. Either way, every guest's terminal is given back first."""
        listener = await asyncssh.listen(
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
        try:
            while not await within(POLL_SECONDS, self._is_closing):
                self._sweep()
        finally:
            listener.close()
            self.server.stop()  # Unless someone has closed the table, the process is ending.
            self.close()
            await within(PARTING_SECONDS, self._logins.is_empty)
            for caller in list(self._logins.callers):
                caller.connection.abort()
            await within(PARTING_SECONDS, self._logins.is_empty)
            self._logins.close()
            if self._running:
                await asyncio.wait(self._running, timeout=PARTING_SECONDS)

    def close(self) -> None:
        """Those who have a session are seen off by the server."""
        if not self._is_closing.is_set():
            self._is_closing.set()
            for caller in [each for each in self._logins.callers if not each.has_session]:
                caller.connection.abort()

    def launch(self, running: Coroutine[None, None, None]) -> None:
        """Textual keeps the present app in context variables, so each guest's begins with none."""
        task = asyncio.create_task(running, context=Context())
        self._running.add(task)
        task.add_done_callback(self._note_end, context=Context())

    def _note_end(self, task: asyncio.Task[None]) -> None:
        self._running.remove(task)
        self._unswept += 1

    def _sweep(self) -> None:
        """Apps leave cycles behind, which Python would not look for until hundreds had piled up."""
        if self._unswept >= VISITS_A_SWEEP:
            self._unswept = 0
            gc.collect()
