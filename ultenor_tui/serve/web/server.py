"""The way in by browser: the page, the socket, and who gets past them."""

import asyncio
import logging
import socket
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from itertools import chain
from urllib.parse import parse_qs, urlsplit

import msgspec
from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.language import Translator, match_language
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.page.documents import live_page
from ultenor_tui.serve.links import hashed_link, note_use
from ultenor_tui.serve.server import FAREWELL, FULL, PARTING_SECONDS, Server
from ultenor_tui.serve.web.messages import Bye, Hello
from ultenor_tui.serve.web.origins import is_our_host, is_our_origin
from ultenor_tui.serve.web.visit import NOT_UNDERSTOOD, TOO_FAST, Allowance, WebVisit, see_off
from ultenor_tui.ui.text.voice import Voice

LARGEST_MESSAGE = 65_536
HELLO_SECONDS = 10
MOST_WAITING = 64
"""Connections that have not yet given a link. A browser opens several to load one page."""
_ARRIVAL_SECONDS = 0.1
"""The work that a whole view is reckoned to take."""
_NO_SUCH_LINK = _("This link does not work, or no longer does. Ask the narrator for another.")
_HEADERS = {
    "Cache-Control": "no-store",
    "Connection": "close",
    "Content-Type": "text/html; charset=utf-8",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# What the library logs of a stranger's bad request would land on the narrator's screen.
_SILENT = logging.Logger(__name__, logging.CRITICAL + 1)


class WebServer:
    def __init__(self, server: Server, listening: socket.socket, url: str) -> None:
        self._server, self._listening, self._url = server, listening, url
        self._listener: asyncio.Server | None = None
        self._is_closing = asyncio.Event()
        self._connections: dict[ServerConnection, WebVisit | None] = {}
        self._allowances = defaultdict[str, Allowance](Allowance)

    async def serve(self) -> None:
        """Until it is closed or cancelled. Either way, each browser is told first."""
        if self._is_closing.is_set():
            return
        served = await serve(
            self._receive,
            sock=self._listening,
            create_connection=self._counted(),
            process_request=self._respond,
            compression=None,
            server_header=None,
            open_timeout=HELLO_SECONDS,
            close_timeout=PARTING_SECONDS,
            max_size=LARGEST_MESSAGE,
            logger=_SILENT,
        )
        self._listener = served.server
        try:
            await self._is_closing.wait()
        except asyncio.CancelledError:
            self._server.stop()
            raise
        finally:
            self.close()
            served.close(close_connections=False)
            with suppress(TimeoutError):
                await asyncio.wait_for(served.wait_closed(), PARTING_SECONDS)
            for connection in list(self._connections):
                connection.transport.abort()

    def close(self) -> None:
        """The port is free as soon as this returns."""
        self._is_closing.set()
        (self._listener or self._listening).close()
        for connection, visit in list(self._connections.items()):
            visit.hang_up(FAREWELL) if visit else connection.transport.abort()

    def _counted(self) -> type[ServerConnection]:
        connections = self._connections

        class Counted(ServerConnection):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                """The oldest makes way, or a few idle connections could keep everyone out."""
                super().connection_made(transport)
                connections[self] = None
                for oldest in [each for each, visit in connections.items() if not visit][:-MOST_WAITING]:
                    oldest.transport.abort()

            def connection_lost(self, exc: Exception | None) -> None:
                connections.pop(self, None)
                super().connection_lost(exc)

        return Counted

    def _respond(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets it open the socket. The page holds nothing of the encounter, so anyone may have it."""
        host, origin, accepted = (
            ",".join(request.headers.get_all(name)) for name in ("Host", "Origin", "Accept-Language")
        )
        path, _mark, query = request.path.partition("?")
        asked = chain(
            parse_qs(query).get("lang", ()), (each.partition(";")[0] for each in accepted.split(","))
        )
        language = self._language(asked)
        if not is_our_host(host, self._url):
            reason = _(
                "The table is not served under this name. Behind a proxy, give its address with --url."
            )
            return connection.respond(HTTPStatus.FORBIDDEN, _translator(language)(reason) + "\n")
        if path == "/":
            return self._page(language, host)
        if path == "/socket" and is_our_origin(origin, host, self._url):
            return None
        status = HTTPStatus.FORBIDDEN if path == "/socket" else HTTPStatus.NOT_FOUND
        return connection.respond(status, status.phrase + "\n")

    def _page(self, language: str, host: str) -> Response:
        body, policy = _document(language)
        # To an older Safari, 'self' does not cover a socket.
        public = urlsplit(self._url)
        sockets = dict.fromkeys((f"ws://{host}", f"{public.scheme.replace('http', 'ws')}://{public.netloc}"))
        policy = policy.replace("connect-src 'self'", " ".join(("connect-src 'self'", *sockets)))
        headers = {
            "Content-Length": str(len(body)),
            "Content-Security-Policy": f"{policy}; frame-ancestors 'none'",
        }
        return Response(HTTPStatus.OK.value, HTTPStatus.OK.phrase, Headers(_HEADERS | headers), body)

    async def _receive(self, connection: ServerConnection) -> None:
        try:
            hello = msgspec.json.decode(await asyncio.wait_for(connection.recv(), HELLO_SECONDS), type=Hello)
        except (ConnectionClosed, TimeoutError):
            return
        except (ValueError, RecursionError, msgspec.DecodeError):
            await see_off(connection, Bye(_translator(self._language(()))(NOT_UNDERSTOOD), retry=False))
            return
        language = self._language(hello.languages)
        try:
            await self._admit(connection, hashed_link(hello.link), language)
        except Refusal as refusal:
            may_return = refusal.reason in (FAREWELL, FULL, TOO_FAST) or self._server.is_in_trouble
            await see_off(connection, Bye(_translator(language)(refusal.reason), may_return))

    async def _admit(self, connection: ServerConnection, link_hash: str, language: str) -> None:
        if self._is_closing.is_set() or connection not in self._connections:
            raise Refusal(FAREWELL)
        guest = self._server.invitation_by_link(link_hash)
        if guest is None:
            raise Refusal(_NO_SUCH_LINK)
        allowance = self._allowances[guest.login]
        if allowance.is_spent:
            raise Refusal(TOO_FAST)
        allowance.count(_ARRIVAL_SECONDS)
        with suppress(Refusal):  # A guest book that cannot be written keeps nobody out.
            note_use(link_hash)
        visit = WebVisit(self._server, connection, guest, link_hash, Voice(language, ascii_only=False))
        self._connections[connection] = visit
        await visit.attend(allowance)

    def _language(self, tags: Iterable[str]) -> str:
        return next(filter(None, map(match_language, tags)), self._server.runner.language)


_translator = cache(Translator)


@cache
def _document(language: str) -> tuple[bytes, str]:
    page = live_page(_translator(language))
    return page.html.encode(), page.policy
