"""Textual's driver for Unix, made to outlast odd input, job control and a terminal that vanishes."""

import asyncio
import os
import select
import signal
import time
from contextlib import suppress

from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from ultenor_tui.ui.terminal.keyboard import HungUp, Keyboard

_SCREEN = 2  # Textual draws on standard error.
_POLL_SECONDS = 0.1


class UnixDriver(LinuxDriver):
    _has_terminal = False
    _next_look: asyncio.TimerHandle | None = None

    def start_application_mode(self) -> None:
        self._has_terminal = True
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGTSTP, self._pause)
        loop.add_signal_handler(signal.SIGCONT, self._come_back)
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def disable_input(self) -> None:
        if self._has_terminal:
            super().disable_input()

    def stop_application_mode(self) -> None:
        for number in (signal.SIGTSTP, signal.SIGCONT):
            asyncio.get_running_loop().remove_signal_handler(number)
        if self._next_look:
            self._next_look.cancel()
        if self._has_terminal:
            super().stop_application_mode()
            self._has_terminal = False

    def write(self, data: str) -> None:
        """The stock writer's thread dies with the terminal, and then the app waits on it for ever."""
        unsent = data.encode(errors="replace") if self._has_terminal else b""
        with suppress(OSError):
            while unsent:
                unsent = unsent[os.write(_SCREEN, unsent) :]

    def run_input_thread(self) -> None:
        keyboard, heard_at = Keyboard(), 0.0
        while not self.exit_event.is_set():
            messages: list[Message] = []
            if select.select([self.fileno], [], [], _POLL_SECONDS)[0]:
                if not (data := self._read()):
                    self.process_message(HungUp())
                    return
                heard_at = time.monotonic()
                keyboard.feed(data)
                messages = keyboard.read()
            elif keyboard.patience is not None and time.monotonic() - heard_at >= keyboard.patience:
                messages = keyboard.give_up()
            for message in messages:
                self.process_message(message)

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 1 << 16)
        except OSError:
            return b""

    def _pause(self) -> None:
        """Stops the whole job as Ctrl+Z would. With no shell to bring it back, the system ignores that."""
        self.suspend_application_mode()
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        self._come_back()

    def _come_back(self) -> None:
        if self._next_look:
            self._next_look.cancel()
        if self._is_in_background():
            # A shell sends no signal when it brings a running job to the front.
            self._next_look = asyncio.get_running_loop().call_later(_POLL_SECONDS, self._come_back)
            return
        self.suspend_application_mode()  # A SIGSTOP gave no chance to.
        self.resume_application_mode()
        self.process_message(self.SignalResume())

    def _is_in_background(self) -> bool:
        try:
            return os.tcgetpgrp(self.fileno) != os.getpgrp()
        except OSError:
            return False
