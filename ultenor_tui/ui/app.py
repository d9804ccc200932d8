"""The Textual app: one viewer's screens, theme and clock. It hands out their keys strictly in order."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from rich.console import Console
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen

from ultenor_tui.core.text.words import _
from ultenor_tui.ui.controller import Controller, Host, PaletteEntry
from ultenor_tui.ui.screens.base import ControlledScreen, TakesKeys, keyed
from ultenor_tui.ui.screens.opening import screen_for
from ultenor_tui.ui.terminal.filter import filters_for
from ultenor_tui.ui.terminal.internals import DiscreetApp
from ultenor_tui.ui.terminal.keys import TWO_FACED, keys_in, our_name
from ultenor_tui.ui.viewer import Viewer

T = TypeVar("T")


class UltenorApp(DiscreetApp, inherit_bindings=False):
    TITLE = "Ultenor"
    CSS_PATH = [Path(__file__).parent / "styles" / f"{name}.tcss" for name in ("app", "board", "lists")]
    ALLOW_SELECT = False  # A drag moves a token. With Shift, the terminal selects as usual.
    BINDINGS = [
        keyed("ctrl+p", "command_palette", _("actions"), show=False, priority=True),
        keyed("ctrl+c,ctrl+q", "quit", priority=True),
        keyed("ctrl+l", "repaint", priority=True),
        keyed("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(
        self, viewer: Viewer, first: Callable[[Host], Controller], driver: type[Driver] | None = None
    ) -> None:
        self.viewer, self._first = viewer, first
        super().__init__(driver_class=driver, ansi_color=True)
        # Colours are reduced by the line filter, for this viewer's terminal and not for the process's.
        self.console = Console(
            file=self.console.file,
            color_system="truecolor",
            force_terminal=True,
            legacy_windows=False,
            highlight=False,
            emoji=False,
        )
        self.animation_level = "none"
        self.do_without_toasts()
        self.register_theme(viewer.theme)
        self.set_reactive(App.theme, viewer.theme.name)
        self.stylesheet.set_variables(self.get_css_variables())
        self._worn = (viewer.theme, viewer.voice)
        self._typed: deque[str | events.Paste] = deque()
        self._hold: object = None
        self._awaited = 0
        """How many pieces of work in the background must end before the next key."""
        self._is_redraw_due = False
        self._controllers: list[Controller] = []

    @property
    def controllers(self) -> list[Controller]:
        return self._controllers

    def open(self, controller: Controller) -> None:
        self._hold_keys_for(screen := self._opened(controller))
        self.push_screen(screen)

    def replace(self, controller: Controller) -> None:
        self._close_palette()
        self._controllers.pop().closed()
        self._hold_keys_for(screen := self._opened(controller))
        if len(self.screen_stack) > 1:
            self.switch_screen(screen)
        else:  # Textual never lets go of the first screen. It stays beneath until the app ends.
            self.push_screen(screen)

    def close(self) -> None:
        self._close_palette()
        self._controllers.pop().closed()
        if self._controllers:
            self.pop_screen()
            self._controllers[-1].resumed()
            self._hold_keys_for(self.screen)
            self.redraw()
        else:
            self.exit()

    def close_all(self) -> None:
        """Lets go of the saves, however the app has ended."""
        while self._controllers:
            self._controllers.pop().closed()

    def redraw(self) -> None:
        """The screen is brought up to date behind any keys that are already waiting."""
        if not self._is_redraw_due:
            self._is_redraw_due = self.call_later(self._show_if_due)

    def later(self, seconds: float, callback: Callable[[], object], redraw: bool = True) -> None:
        asyncio.get_running_loop().call_later(seconds, self.call_later, self._call_back, callback, redraw)

    def in_background(
        self, work: Callable[[], T], done: Callable[[T], object], holding_keys: bool = False
    ) -> None:
        def run() -> None:
            try:
                result = work()
            except Exception as error:
                self.call_later(finish, partial(_raise, error))
            else:
                self.call_later(finish, partial(done, result))

        async def finish(callback: Callable[[], object]) -> None:
            self._awaited -= holding_keys
            self._call_back(callback)
            if holding_keys:
                self._show()
                await self._hand_out_keys()

        self._awaited += holding_keys
        # Unlike a worker's thread, this one does not keep the app from ending.
        Thread(target=run, daemon=True).start()

    def ring(self) -> None:
        self.call_later(self.bell)

    def get_default_screen(self) -> Screen[Any]:
        self._hold_keys_for(screen := self._opened(self._first(self)))
        return screen

    def get_line_filters(self) -> Sequence[LineFilter]:
        return filters_for(self.viewer.terminal.colours, self.viewer.voice.ascii_only)

    def get_key_display(self, binding: Binding) -> str:
        return binding.key_display or self.viewer.voice.key(our_name(binding.key))

    def on_unmount(self) -> None:
        self.close_all()

    def action_repaint(self) -> None:
        self.screen.refresh()

    def action_command_palette(self) -> None:
        if isinstance(screen := self.screen, ControlledScreen):
            from ultenor_tui.ui.screens.palette import ActionPalette

            self._hold_keys_for(palette := ActionPalette(self.viewer.voice, screen.commands(), self._choose))
            self.push_screen(palette)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.viewer.is_local or action != "suspend_process"

    async def on_event(self, event: events.Event) -> None:
        """Textual would post each key to the focused widget, and a key typed ahead could overtake it."""
        if isinstance(event, events.Key):
            self._typed.extend(keys_in(event))
        elif isinstance(event, events.Paste):
            self._typed.append(event)
        elif not isinstance(event, (events.AppFocus, events.AppBlur)):  # They would only repaint the screen.
            await super().on_event(event)
            return
        await self._hand_out_keys()

    async def _hand_out_keys(self) -> None:
        while self._typed and self._controllers and not (self._hold or self._awaited):
            typed, screen = self._typed.popleft(), self.screen
            assert isinstance(screen, TakesKeys)
            if isinstance(typed, events.Paste):
                screen.take_paste(typed.text)
            elif typed in TWO_FACED:
                is_typing = not isinstance(screen, ControlledScreen) or screen.controller.typing
                self._typed.extendleft([TWO_FACED[typed]] if is_typing else [typed[-1], "escape"])
            elif await screen.take_key(typed):
                self.redraw()
                continue
            self._show()

    def _hold_keys_for(self, screen: Screen[Any]) -> None:
        """Until it is laid out, since how far an arrow moves the cursor depends on the size of the table."""
        self._hold = hold = object()
        screen.call_later(screen.call_after_refresh, self.call_later, self._release, hold)

    async def _release(self, hold: object) -> None:
        if self._hold is hold:
            self._hold = None
            await self._hand_out_keys()

    def _opened(self, controller: Controller) -> Screen[None]:
        self._close_palette()
        self._controllers.append(controller)
        controller.opened()
        if self.viewer.trouble:
            controller.refuse(self.viewer.trouble)
            self.viewer.trouble = None
        return screen_for(controller)

    def _choose(self, command: PaletteEntry | None) -> None:
        """What the palette has come to."""
        self._close_palette()
        self._hold_keys_for(self.screen)
        if command and command.obstacle:
            self._controllers[-1].tell(command.obstacle, "warning")
        elif command and command.run:
            for gesture in self._controllers[-1].gestures[::-1]:
                gesture.close()
            self._controllers[-1].perform(command.run)
        elif command:
            self._typed.appendleft(command.key)
        self.redraw()

    def _close_palette(self) -> None:
        if self._controllers and not isinstance(self.screen, ControlledScreen):
            self.pop_screen()

    def _call_back(self, callback: Callable[[], object], redraw: bool = True) -> None:
        if self._controllers:
            self._controllers[-1].guarded(callback)
            if redraw or self._controllers[-1].notice:
                self.redraw()

    def _show_if_due(self) -> None:
        if self._is_redraw_due:
            self._show()

    def _show(self) -> None:
        self._is_redraw_due = False
        if not self._controllers:
            return
        self._follow_the_settings()
        if isinstance(screen := self.screen, ControlledScreen) and screen.is_mounted:
            before = screen.arrangement
            screen.show()
            if screen.arrangement != before:
                self._hold_keys_for(screen)

    def _follow_the_settings(self) -> None:
        viewer = self.viewer
        self.use_mouse(viewer.settings.mouse)
        if self._worn[0] is not viewer.theme or self._worn[1] is not viewer.voice:
            self._worn = (viewer.theme, viewer.voice)
            self.register_theme(viewer.theme)
            self.theme = viewer.theme.name
            self.refresh_css(animate=False)
            self.screen.refresh_bindings()


def _raise(error: Exception) -> None:
    raise error
