"""What every screen shares: a controller, a prompt bar, and the way that a key finds its use."""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from textual import events
from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.widgets import Input

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import ScreenText, Text, _
from ultenor_tui.ui.controller import Controller, PaletteEntry, Prompting
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.terminal.keys import our_name, textual_name
from ultenor_tui.ui.text.lines import wrapped
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.widgets.lines import Box, Lines
from ultenor_tui.ui.widgets.messages import KeyClicked, RowClicked
from ultenor_tui.ui.widgets.prompt_bar import PromptBar

Controlling = TypeVar("Controlling", bound=Controller)
SMALLEST = (40, 12)


def keyed(keys: str, action: str, label: Text | None = None, *, show: bool = True, **more: Any) -> Binding:
    """A binding whose label is translated for each viewer. One with a label is in the palette too."""
    return Binding(keys, action, label.key if label else "", show=show and bool(label), **more)


class TakesKeys(Screen[None], inherit_bindings=False):
    """The app calls these for each key and paste in turn, and waits for each."""

    AUTO_FOCUS = ""
    virtual_size = Box.virtual_size

    async def take_key(self, key: str) -> bool:
        """Says whether the key only edited some text."""
        raise NotImplementedError

    def take_paste(self, text: str) -> None:
        raise NotImplementedError

    async def run_binding(self, key: str) -> None:
        if active := self.active_bindings.get(textual_name(key)):
            await self.app.run_action(active.binding.action, active.node)

    async def type_into(self, field: Input, key: str) -> None:
        self.set_focus(field, scroll_visible=False)
        if len(key) == 1:
            field.replace(key, *field.selection)
        else:
            await self.run_binding(key)


class ControlledScreen(TakesKeys, Generic[Controlling]):
    """A key goes to the gesture under way, or to the controller if it claims it, or else to `BINDINGS`."""

    def __init__(self, controller: Controlling) -> None:
        super().__init__()
        self.controller, self.prompt_bar = controller, PromptBar()
        self._plea: Lines | None = None

    @property
    def voice(self) -> Voice:
        return self.controller.voice

    @property
    def arrangement(self) -> object:
        """When this changes, keys wait until the screen has been laid out again."""
        return None

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        return {key: self._translated(each) for key, each in super().active_bindings.items()}

    def update_widgets(self, prompting: Prompting) -> None:
        """Hands each widget its part of what the controller holds."""
        raise NotImplementedError

    def show(self) -> None:
        size = self.app.size
        self._plead(size.width < SMALLEST[0] or size.height < SMALLEST[1])
        if self._plea and self._plea.display:
            return
        self.controller.before_showing()
        prompting = self.controller.prompting(size.width - 2)
        self.update_widgets(prompting)
        if self.focused is None:
            self.set_focus(self.prompt_bar.input, scroll_visible=False)

    def act(self, action: Callable[[], object]) -> None:
        """For what the mouse asks."""
        self.controller.perform(action)
        self.controller.host.redraw()

    def commands(self) -> list[PaletteEntry]:
        labelled: dict[str, ActiveBinding] = {}
        for each in self.active_bindings.values():
            if each.node is self:
                labelled.setdefault(each.binding.action, each)
        own = [
            PaletteEntry(binding.description, our_name(binding.key))
            for _node, binding, _enabled, _tooltip in labelled.values()
            if binding.description
        ]
        return [*self.controller.commands(), *own]

    async def take_key(self, key: str) -> bool:
        controller, typing = self.controller, self.controller.typing
        if typing and controller.is_text(key):
            field = self.prompt_bar.input
            field.show(typing)
            field.is_editing = True
            await self.type_into(field, key)
            field.is_editing = False
            field.hand_back(typing)
            controller.receive_edit()
            return True
        is_gestures = controller.gesture and not key.startswith("ctrl+")
        if is_gestures or (not controller.gesture and controller.claims(key)):
            controller.receive(key)
        else:
            controller.notice = None
            try:
                await self.run_binding(key)
            except Refusal as refusal:
                controller.refuse(refusal)
        return False

    def take_paste(self, text: str) -> None:
        self.controller.receive_paste(text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.controller.gesture is None

    def on_mount(self) -> None:
        self.show()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """Nothing was shown while the palette lay over it, however that was closed."""
        event.refresh_styles = False  # Mounting has styled it, and a new theme restyles every open screen.
        self.controller.host.redraw()

    def on_resize(self, event: events.Resize) -> None:
        self.controller.revision += 1
        self.controller.host.redraw()

    def on_key_clicked(self, message: KeyClicked) -> None:
        self.app.post_message(
            events.Key(textual_name(message.key), message.key if len(message.key) == 1 else None)
        )

    def on_row_clicked(self, message: RowClicked) -> None:
        if isinstance(panel := self.controller.gesture, PanelDialog):
            self.act(partial(panel.click, message.block, message.row))
        self.controller.host.redraw()  # The list has moved its highlight, whether or not the click counted.

    def _translated(self, active: ActiveBinding) -> ActiveBinding:
        if not active.binding.description or active.node not in (self, self.app):
            return active
        label = self.voice(ScreenText(active.binding.description))
        return active._replace(binding=dataclasses.replace(active.binding, description=label))

    def _plead(self, is_too_small: bool) -> None:
        if is_too_small and self._plea is None:
            self._plea = Lines(id="plea")
            self.mount(self._plea)
        if self._plea:
            self._plea.display = is_too_small
            words = _("This window is too small. Make it at least 80 by 24.")
            self._plea.show(wrapped(self.voice.line(words), self.app.size.width))
