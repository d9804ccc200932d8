"""All that touches Textual's private API. `tests/ui/terminal/test_internals.py` has a test for each thing."""

import asyncio
from collections.abc import Awaitable
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from typing import Any

import textual.app
from textual import events
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message
from textual.messages import TerminalSupportsSynchronizedOutput

_LONGEST_SEQUENCE = 32
"""Textual's parser types out a longer one."""
_HEEDED = (events.Key, events.MouseEvent, events.AppFocus, events.AppBlur, TerminalSupportsSynchronizedOutput)


class _Parser(XTermParser):
    # The stock cache is keyed on the parser, so it would keep those of guests who have left.
    _parse_extended_key = XTermParser._parse_extended_key.__wrapped__  # type: ignore[assignment]


class SequenceReader:
    """Asks Textual's parser what one character or one whole escape sequence means."""

    def __init__(self) -> None:
        self._parser = _Parser()

    def read(self, sequence: str) -> list[Message]:
        try:
            messages = list(self._parser.feed(sequence)) if len(sequence) <= _LONGEST_SEQUENCE else []
        except (ValueError, OverflowError):  # It takes the numbers on trust.
            messages = []
        if not (heeded := [message for message in messages if isinstance(message, _HEEDED)]):
            self._parser = _Parser()  # The old one is dead, or still waits for the rest.
        return [*heeded]


class DiscreetApp(App[None], inherit_bindings=False):
    crash: Exception | None = None
    """The unexpected error that ended the app."""

    def do_without_toasts(self) -> None:
        """Every screen would mount a rack for them and a tooltip, and be laid out and sent once more."""
        self._disable_notifications = self._disable_tooltips = True

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print every local variable, secrets included. Whoever runs the app reports it."""
        self.crash = self.crash or error
        self._exception = self._exception or error
        self._exception_event.set()
        self._close_messages_no_wait()

    def use_mouse(self, is_on: bool) -> None:
        """Textual lets an app choose only as it starts."""
        driver = self._driver
        switch = getattr(driver, "_enable_mouse_support" if is_on else "_disable_mouse_support", None)
        if driver and switch and driver._mouse != is_on:
            driver._mouse = True
            switch()
            driver._mouse = is_on


_GUEST: ContextVar[DiscreetApp] = ContextVar("guest")
"""The app to which the present task belongs, if it runs beside others."""


async def run_beside_others(app: DiscreetApp, size: tuple[int, int]) -> None:
    """Like `run_async`, but it leaves the loop's task factory and the standard streams as they are."""
    _GUEST.set(app)
    app._loop = asyncio.get_running_loop()
    with app._context():
        try:
            await _contained(app._process_messages(terminal_size=size), app)
        finally:
            await app._shutdown()
            # It is keyed on each widget's own cache, so it would keep what the app had drawn.
            StylesCache.get_inner_outer.cache_clear()


def share_loop(loop: asyncio.AbstractEventLoop) -> None:
    """Makes the loop and the process ready for `run_beside_others`."""
    # This also undoes Textual's eager tasks, under which asyncssh never finishes a login.
    loop.set_task_factory(_create_task)
    # Several apps would undo their redirections out of order, and tracebacks would vanish for good.
    vars(textual.app).update(
        redirect_stdout=lambda stream: nullcontext() if _GUEST.get(None) else redirect_stdout(stream),
        redirect_stderr=lambda stream: nullcontext() if _GUEST.get(None) else redirect_stderr(stream),
    )


def _create_task(loop: asyncio.AbstractEventLoop, work: Any, **options: Any) -> asyncio.Task[Any]:
    context = options.get("context")
    if (app := _GUEST.get(None) if context is None else context.get(_GUEST)) is None:
        return asyncio.Task(work, loop=loop, **options)
    task = asyncio.Task(_contained(work, app), loop=loop, **options)
    task.add_done_callback(lambda _task: work.close())  # It may be cancelled before it has begun.
    return task


async def _contained(work: Awaitable[object], app: DiscreetApp) -> object:
    """In a task, `sys.exit` would stop the loop, and with it every other app."""
    try:
        return await work
    except SystemExit as wish:
        error = RuntimeError("A guest's app tried to end the process.")
        error.__cause__ = wish
        app._handle_exception(error)
        return None
