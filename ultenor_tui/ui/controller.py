"""What a screen's keys do, apart from its widgets.

A gesture, such as `a`, a letter, a total and Enter, is a small state machine that takes each key whole before
the next. So keys typed ahead are never misapplied, and it can be tested with no terminal.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, Generic, NamedTuple, Protocol, TypeVar

from ultenor_tui.commands.tokens import LONGEST_LINE
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.spelling import printable
from ultenor_tui.core.text.words import Words
from ultenor_tui.ui.text.lines import Line, wrapped
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.viewer import Viewer

T = TypeVar("T")
CANCEL_KEYS = ("escape", "backspace")
_NEVER_TEXT = ("enter", "escape", "tab", "shift+tab", "up", "down", "pageup", "pagedown", "f1")
_LONGEST_NOTICE = 8


class Host(Protocol):
    """What runs the controllers: the Textual app, or a test."""

    viewer: Viewer

    @property
    def controllers(self) -> list[Controller]:
        """Those of the open screens. The last is the one in sight."""

    @property
    def size(self) -> tuple[int, int]: ...

    def open(self, controller: Controller) -> None:
        """Shows its screen over the present one."""

    def replace(self, controller: Controller) -> None:
        """Shows its screen in place of the present one."""

    def close(self) -> None:
        """Goes back to the screen beneath, or leaves the app."""

    def redraw(self) -> None:
        """Brings the screen up to date soon. Any task may call it, as often as it likes."""

    def later(self, seconds: float, callback: Callable[[], object], redraw: bool = True) -> None:
        """Calls back once, between two keys."""

    def in_background(
        self, work: Callable[[], T], done: Callable[[T], object], holding_keys: bool = False
    ) -> None:
        """Does the work on a thread, then calls back here and redraws. Keys that are held come after that."""

    def ring(self) -> None: ...


class Typing:
    """A line of text that a gesture asks for. An `Input` edits it."""

    def __init__(self, label: Words, text: str = "", placeholder: Words = "") -> None:
        self.label, self.placeholder = label, placeholder
        self.set(text)

    def set(self, head: str, tail: str = "") -> None:
        """The caret comes between the two."""
        # An accent may arrive as a mark of its own, after its letter.
        head = unicodedata.normalize("NFC", printable(head))[:LONGEST_LINE]
        self.text, self.caret = head + tail, len(head)

    def takes(self, key: str) -> bool:
        """Backspace with nothing to rub out cancels, as Escape does."""
        return key not in _NEVER_TEXT and (key != "backspace" or bool(self.text))

    def insert(self, text: str) -> None:
        self.set(self.text[: self.caret] + text, self.text[self.caret :])


class Prompting(NamedTuple):
    """The bottom of a screen."""

    above: Sequence[Line]
    typing: Typing | None = None
    below: Sequence[Line] = ()

    @property
    def height(self) -> int:
        return len(self.above) + bool(self.typing) + len(self.below)


class PaletteEntry(NamedTuple):
    """An entry in the command palette."""

    title: Words
    key: str
    run: Callable[[], object] | None = None
    """Without it, the key is pressed, ahead of any that wait."""
    typed: str = ""
    """The word that does it on the command line."""
    obstacle: Words = ""
    """Why it cannot be done now."""


class Controller:
    screen: ClassVar[str]
    """The module in `screens` that shows it."""

    def __init__(self, host: Host) -> None:
        self.host, self.viewer = host, host.viewer
        self.gestures: list[Gesture[Controller]] = []
        self.notice: tuple[Words, str] | None = None
        """What the last key has to say, and its ink. The next key clears it."""
        self.revision = 0
        """Rises whenever what the screen shows may have changed, so that panels are built again."""

    @property
    def voice(self) -> Voice:
        return self.viewer.voice

    @property
    def gesture(self) -> Gesture[Controller] | None:
        """The one that has the keys."""
        return self.gestures[-1] if self.gestures else None

    @property
    def typing(self) -> Typing | None:
        return self.gesture.typing if self.gesture else None

    def is_text(self, key: str) -> bool:
        """Whether the key edits what is being typed."""
        return self.gesture is not None and self.gesture.edits(key)

    def claims(self, key: str) -> bool:
        """With no gesture under way, whether the key is for `press` and not for the screen's bindings."""
        return False

    def press(self, key: str) -> None: ...

    def paste(self, text: str) -> None: ...

    def commands(self) -> Iterable[PaletteEntry]:
        """What the palette offers besides the screen's bindings."""
        return ()

    def idle_lines(self, width: int) -> list[Line]:
        return []

    def opened(self) -> None: ...

    def resumed(self) -> None:
        """The screen above this one has closed."""

    def closed(self) -> None: ...

    def before_showing(self) -> None: ...

    def enter(self, gesture: Gesture[Controller]) -> None:
        self.gestures.append(gesture)

    def tell(self, words: Words, ink: str = "strong") -> None:
        self.notice = (words, ink)

    def refuse(self, refusal: Refusal) -> None:
        self.tell(refusal.reason, "warning")

    def receive(self, key: str) -> None:
        """A character, or a name such as `enter`, `up` or `shift+tab`."""
        self.perform(lambda: (self.gesture or self).press(key))

    def receive_edit(self) -> None:
        """What is being typed has changed."""
        self.perform(self.gesture.edited if self.gesture else lambda: None)

    def receive_paste(self, text: str) -> None:
        self.perform(lambda: (self.gesture or self).paste(text))

    def perform(self, action: Callable[[], object]) -> None:
        """Something that the person asked for, by key, mouse or palette."""
        self.notice = None
        self.guarded(action)

    def guarded(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Refusal as refusal:
            self.refuse(refusal)

    def prompting(self, width: int) -> Prompting:
        """The notice, over what the present gesture or else the screen says."""
        shown = self.gesture.prompting(width) if self.gesture else Prompting(self.idle_lines(width))
        said = wrapped(self.voice.line(*self.notice), width)[:_LONGEST_NOTICE] if self.notice else []
        return shown._replace(above=[*said, *shown.above])


Owner = TypeVar("Owner", bound=Controller, covariant=True)


class Gesture(Generic[Owner]):
    """It has the keys until it closes. A `Refusal` raised from it is shown."""

    typing: Typing | None = None

    def __init__(self, owner: Owner) -> None:
        self.owner = owner

    @property
    def voice(self) -> Voice:
        return self.owner.voice

    def edits(self, key: str) -> bool:
        """Whether the key is for the text that is being typed, and not for `press`."""
        return self.typing is not None and self.typing.takes(key)

    def keeps(self, key: str) -> bool:
        """Whether a key that works anywhere else, such as undo's, means something of its own here."""
        return False

    def edited(self) -> None: ...

    def press(self, key: str) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        if self.typing:
            self.typing.insert(" ".join(text.split()))
            self.edited()

    def prompting(self, width: int) -> Prompting:
        raise NotImplementedError

    def close(self) -> None:
        if self in self.owner.gestures:
            self.owner.gestures.remove(self)
