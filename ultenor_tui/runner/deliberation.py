"""Deciding a slow command on a thread, so that the other seats need not wait for it.

The thread only reads a state, which never changes. What it comes to is saved by the runner, on its own
thread, and only if that state is still the present one.
"""

import sys
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from time import process_time
from typing import Any, Generic, TypeVar

from ultenor_tui.core.state.state import State

T = TypeVar("T")
QUICK_SECONDS = 0.025
"""Of processor time, so that a busy machine sets no more commands aside."""
_SWITCH_SECONDS = 0.0005
"""A key gives up Python's lock at each of its many reads and writes, and waits this long to have it back."""


class Deliberation(Generic[T]):
    def __init__(self, basis: State, work: Callable[[], T]) -> None:
        self.basis = basis
        self._failure: Exception | None = None
        self._thread = Thread(target=self._run, args=(work,), daemon=True)
        self._began = process_time()
        sys.setswitchinterval(min(_SWITCH_SECONDS, sys.getswitchinterval()))
        self._thread.start()

    def ends_quickly(self) -> bool:
        while not self.is_over and process_time() - self._began < QUICK_SECONDS:
            self._thread.join(QUICK_SECONDS / 5)
        return self.is_over

    @property
    def is_over(self) -> bool:
        return not self._thread.is_alive()

    def promptly(self) -> T:
        """Its result, or else `SetAside`."""
        if not self.ends_quickly():
            raise SetAside(self, self.result)
        return self.result()

    def wait(self) -> None:
        self._thread.join()

    def result(self) -> T:
        self.wait()
        if self._failure:
            raise self._failure
        return self._result

    def _run(self, work: Callable[[], T]) -> None:
        try:
            self._result = work()
        except Exception as failure:
            self._failure = failure


class SetAside(Exception, Generic[T]):
    """The command is still being decided. Call `wait` on another thread, and then `resume` on this one."""

    def __init__(self, deliberation: Deliberation[Any], go_on: Callable[[], T]) -> None:
        super().__init__()
        self.deliberation, self.wait, self._go_on = deliberation, deliberation.wait, go_on
        self._outcome: Future[T] = Future()

    def resume(self) -> T:
        """It goes on only once. Whoever calls it again learns what came of that."""
        if not self._outcome.done():
            try:
                self._outcome.set_result(self._go_on())
            except Exception as failure:
                self._outcome.set_exception(failure)
        return self._outcome.result()
