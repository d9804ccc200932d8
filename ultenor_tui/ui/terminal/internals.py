"""All that touches Textual's private API. `tests/ui/terminal/test_internals.py` has a test for each thing."""

from textual.app import App


class DiscreetApp(App[None], inherit_bindings=False):
    crash: Exception | None = None
    """The unexpected error that ended the app."""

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
