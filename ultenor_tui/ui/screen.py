"""A screen, and the modes that borrow its keys. Each key is dealt with whole before the next is read."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import Words
from ultenor_tui.ui.drawing.lines import Line, wrapped
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.drawing.voice import Voice
from ultenor_tui.ui.shell import Shell

CANCEL_KEYS = ("escape", "backspace")
_LONGEST_NOTICE = 8


class Screen:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.modes: list[Mode[Screen]] = []
        self.notice: tuple[Words, str] | None = None
        """What the last key has to say, and its ink. The next key clears it."""
        self.revision = 0
        """Rises whenever what the screen shows may have changed, so that panels are built again."""

    @property
    def voice(self) -> Voice:
        return self.shell.voice

    def press(self, key: str) -> None:
        """A key that no mode took. A `Refusal` raised from here, or from a mode, is shown."""

    def paste(self, text: str) -> None: ...

    def draw(self, surface: Surface) -> None:
        raise NotImplementedError

    def idle_footer(self, width: int) -> list[Line]:
        return []

    def opened(self) -> None: ...

    def resumed(self) -> None:
        """The screen above this one has closed."""

    def closed(self) -> None: ...

    def enter(self, mode: Mode[Screen]) -> None:
        self.modes.append(mode)

    def tell(self, words: Words, ink: str = "strong") -> None:
        self.notice = (words, ink)

    def refuse(self, refusal: Refusal) -> None:
        self.tell(refusal.reason, "warning")

    def receive(self, key: str) -> None:
        self.notice = None
        self.guarded(lambda: (self.modes[-1] if self.modes else self).press(key))

    def receive_paste(self, text: str) -> None:
        self.notice = None
        self.guarded(lambda: (self.modes[-1] if self.modes else self).paste(text))

    def guarded(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Refusal as refusal:
            self.refuse(refusal)

    def footer(self, width: int) -> list[Line]:
        """The bottom lines: the notice, over what the present mode or else the screen says."""
        lines = self.modes[-1].footer(width) if self.modes else self.idle_footer(width)
        if self.notice is None:
            return lines
        said = wrapped(self.voice.line(*self.notice), width)[:_LONGEST_NOTICE]
        return [*said, *(lines if self.modes else lines[-1:])]

    def covering(self) -> Mode[Screen] | None:
        """The topmost mode that draws over the screen's own panes."""
        return next((mode for mode in reversed(self.modes) if mode.covers), None)


Owner = TypeVar("Owner", bound=Screen, covariant=True)


class Mode(Generic[Owner]):
    covers = False

    def __init__(self, screen: Owner) -> None:
        self.screen = screen

    @property
    def voice(self) -> Voice:
        return self.screen.voice

    def press(self, key: str) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None: ...

    def footer(self, width: int) -> list[Line]:
        raise NotImplementedError

    def draw(self, surface: Surface) -> None:
        """Only for a mode that `covers`."""

    def close(self) -> None:
        if self in self.screen.modes:
            self.screen.modes.remove(self)
