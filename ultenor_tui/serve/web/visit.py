"""One browser's stay, from its link to its last message."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic, process_time
from typing import TypeVar

import msgspec
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.runner.deliberation import SetAside
from ultenor_tui.runner.runner import Done as Carried
from ultenor_tui.runner.seat_view import SeatView
from ultenor_tui.runner.seats import Seat
from ultenor_tui.serve.server import CRASHED, FAREWELL, Server
from ultenor_tui.serve.web.display import Display
from ultenor_tui.serve.web.messages import (
    Answer,
    Bye,
    Do,
    Done,
    Draft,
    Message,
    Notice,
    Ping,
    Pong,
    Request,
    Sketch,
)
from ultenor_tui.store.crashes import report_crash
from ultenor_tui.store.invitations import Invitation
from ultenor_tui.ui.text.voice import Voice

STALLED_SECONDS = 20.0
"""For so long a browser may leave a message unread. Meanwhile its updates merge, so none pile up."""
BURST = 100
SECONDS_EACH = 0.1
"""What a message takes once the burst is spent."""
SHARE_OF_WORK = 0.25
"""The most of the processor that one guest's messages take for long. A costly one counts as several."""
MOST_REFUSED = 100
"""Messages in a row that come too fast, past which the browser is dropped."""
TOO_FAST = _("That is too much at once. Wait a moment.")
NOT_UNDERSTOOD = _("The server does not understand this page. Load it again.")
T = TypeVar("T")
_REQUESTS = msgspec.json.Decoder[Request](Request)


class Allowance:
    """Of one guest's messages, on all their screens. Their commands count against their `Pace` as well."""

    def __init__(self) -> None:
        self._rested_at = monotonic()

    @property
    def is_spent(self) -> bool:
        return self._rested_at - monotonic() > BURST * SECONDS_EACH

    def count(self, work_seconds: float) -> None:
        self._rested_at = max(self._rested_at, monotonic()) + max(SECONDS_EACH, work_seconds / SHARE_OF_WORK)


class WebVisit:
    def __init__(
        self, server: Server, connection: ServerConnection, guest: Invitation, link_hash: str, voice: Voice
    ) -> None:
        self.guest, self.is_expected_back = guest, False
        self._server, self._connection, self._link_hash, self._voice = server, connection, link_hash, voice
        self._has_news, self._sending = asyncio.Event(), asyncio.Lock()
        self._is_over, self._refused = False, 0
        self._reason: Text | None = None

    def is_admitted_by(self, invitation: Invitation) -> bool:
        return invitation.has_link(self._link_hash)

    def show(self, seat: Seat) -> None:
        self._display = Display(SeatView(self._server.runner, seat), self._voice)
        self._has_news.set()

    def hang_up(self, reason: Text | None = None) -> None:
        if not self._is_over:
            self._is_over, self._reason = True, reason
            self._has_news.set()
            self._server.part(self)

    async def attend(self, allowance: Allowance) -> None:
        """Until it is over. Raises `Refusal` if there is no seat for it."""
        seat = self._server.join(self)
        stop_listening = self._server.runner.listen(self._has_news.set)
        reading = asyncio.create_task(self._read(allowance))
        try:
            self.show(seat)
            while await self._has_news.wait() and not self._is_over:
                await self._send()
        except Exception as error:
            self._lose(error)
        finally:
            stop_listening()
            reading.cancel()
            self.hang_up()
        if self._reason:
            may_return = self._reason in (FAREWELL, CRASHED, TOO_FAST)
            await see_off(self._connection, Bye(self._voice(self._reason), may_return))

    async def _read(self, allowance: Allowance) -> None:
        try:
            while (data := await self._connection.recv(decode=False)) is not None and not self._is_over:
                await self._send(*await self._replies(data, allowance))
                await asyncio.sleep(0)  # Neither call need wait, and others must have their turn.
        except Exception as error:
            self._lose(error)

    def _lose(self, error: Exception) -> None:
        """A page that was closed cannot be told from a phone that sleeps, so both are expected back."""
        is_fault = not isinstance(error, (ConnectionClosed, TimeoutError))
        if is_fault:
            self._server.complain(report_crash(error))
        self.is_expected_back = True
        self.hang_up(CRASHED if is_fault else None)

    async def _replies(self, data: bytes, allowance: Allowance) -> list[Message]:
        try:
            request = _REQUESTS.decode(data)
        except (ValueError, RecursionError, msgspec.DecodeError):
            self.hang_up(NOT_UNDERSTOOD)
            return []
        self._refused = self._refused + 1 if allowance.is_spent else 0
        if self._refused > MOST_REFUSED:
            self.is_expected_back = True
            self.hang_up(TOO_FAST)
        if self._refused:
            return [self._refusal(request, TOO_FAST)]
        began = process_time()
        try:
            return await self._carry_out(request)
        except Refusal as refusal:
            return [self._refusal(request, refusal.reason)]
        finally:
            allowance.count(process_time() - began)

    async def _carry_out(self, request: Request) -> list[Message]:
        if isinstance(request, Ping):
            return [Pong()]
        self._server.sync()  # A link that was revoked from the shell a moment ago does nothing more.
        if self._is_over:
            return []
        display = self._present_display()
        if isinstance(request, Sketch):
            return [await self._draft(request)]
        if isinstance(request, Do):
            seat_view, file = display.seat_view, request.file
            submit = partial(seat_view.submit, request.line, making_way=True)
            result = await _making_way(submit) if file is None else seat_view.bring(file)
            if isinstance(result, Carried) and result.notice:
                return [Done(request.id), Notice(self._voice(result.notice))]
        elif isinstance(request, Answer):
            await _making_way(partial(display.questions.answer, request.question, request.answer))
        else:
            display.questions.cancel(request.question)
        return [Done(request.id)]

    async def _draft(self, request: Sketch) -> Draft:
        while True:
            try:
                return self._present_display().drafts.of(request)
            except SetAside as shading:
                await asyncio.to_thread(shading.wait)

    def _refusal(self, request: Request, reason: Text) -> Message:
        if isinstance(request, Ping):
            return Pong()
        if isinstance(request, Sketch):
            return Draft(request.id, request.action, refusal=self._voice(reason))
        return Done(request.id, self._voice(reason))

    def _present_display(self) -> Display:
        runner = self._server.runner
        if self._display.save is not runner.save or self._display.game is not runner.game:
            self.show(self._display.seat_view.seat)
        return self._display

    async def _send(self, *replies: Message) -> None:
        """After whatever has changed, so that a reply never comes ahead of what it caused."""
        async with self._sending:
            for message in () if self._is_over else (*self._news(), *replies):
                await send(self._connection, message)

    def _news(self) -> list[Message]:
        if not self._has_news.is_set():
            return []
        display = self._present_display()
        self._has_news.clear()
        update, notice = display.update(), display.seat_view.take_notice()
        return [*([update] if update else []), *([Notice(self._voice(notice))] if notice else [])]


async def _making_way(attempt: Callable[[], T]) -> T:
    """While something slow is worked out, only this browser's next messages wait."""
    while True:
        try:
            return attempt()
        except SetAside as aside:
            await asyncio.to_thread(aside.wait)
            attempt = aside.resume


async def send(connection: ServerConnection, message: Message) -> None:
    try:
        async with asyncio.timeout(STALLED_SECONDS):
            await connection.send(msgspec.json.encode(message), text=True)
    except TimeoutError:
        connection.transport.abort()
        raise


async def see_off(connection: ServerConnection, bye: Bye) -> None:
    with suppress(ConnectionClosed, TimeoutError):
        await send(connection, bye)
