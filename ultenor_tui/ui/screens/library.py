"""The library: a list that narrows as one types, beside whatever is lit."""

from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size
from textual.widgets import OptionList

from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.library.catalogue import Item
from ultenor_tui.ui.controller import PaletteEntry, Prompting
from ultenor_tui.ui.dialogs.panel import covering
from ultenor_tui.ui.library.choices import offered, show_menu, use_item
from ultenor_tui.ui.library.controller import LibraryController
from ultenor_tui.ui.library.details import head_count
from ultenor_tui.ui.screens.base import ControlledScreen, keyed
from ultenor_tui.ui.text.lines import Line, clipped, padded, width_of
from ultenor_tui.ui.widgets.inked_list import InkedList, InkedRow
from ultenor_tui.ui.widgets.item import ItemPane
from ultenor_tui.ui.widgets.lines import Box
from ultenor_tui.ui.widgets.panel import PanelPane
from ultenor_tui.ui.widgets.top_bar import TopBar

_LEAST_KIND = 4
_WHEEL_ROWS = 3
_LISTED = 50
"""The list holds three runs of so many round the cursor, so that a key is quick among thousands."""


class LibraryScreen(ControlledScreen[LibraryController]):
    BINDINGS = [
        keyed("down", "move(1)"),
        keyed("up", "move(-1)"),
        keyed("pagedown", "move(10)"),
        keyed("pageup", "move(-10)"),
        keyed("enter", "use"),
        keyed("tab,f1", "more"),
        keyed("escape,backspace", "close", _("close")),
    ]

    def __init__(self, controller: LibraryController) -> None:
        super().__init__(controller)
        self._bar, self._list, self._details, self._form = TopBar(), InkedList(), ItemPane(), PanelPane()
        self._found = Box(self._list, id="found")
        self._listed: object = None
        self._first = 0

    def compose(self) -> ComposeResult:
        yield self._bar
        yield Box(self._found, self._details, self._form, id="library")
        yield self.prompt_bar

    def update_widgets(self, prompting: Prompting) -> None:
        library, voice, (width, height) = self.controller, self.voice, self.app.size
        here = voice.line(head_count(library.encounter.view.state) if library.encounter else "", "dim")
        self._bar.show_parts(
            voice.line(_("Library"), "title"), voice.line(library.game.shown_title), clipped(here, width // 3)
        )
        height -= 2 + self.prompt_bar.show(voice, prompting, 2, height - 4)
        form = covering(library)
        self._form.display, self._found.display, self._details.display = bool(form), not form, not form
        if form:
            self._form.show(voice, form, Size(width, height))
            return
        self._show_list()
        self._details.show_item(voice, library.catalogue, library.item, library.when_empty())

    def action_move(self, rows: int) -> None:
        self.controller.light(self.controller.lit + rows)

    def action_use(self) -> None:
        use_item(self.controller)

    def action_more(self) -> None:
        show_menu(self.controller)

    def action_close(self) -> None:
        self.controller.host.close()

    def commands(self) -> list[PaletteEntry]:
        choices = [] if self.controller.gesture else offered(self.controller)
        keys = ("enter" if each.key == "enter" else f"Tab {each.key}" for each in choices)
        return [
            *(PaletteEntry(each.label, key, each.choose) for each, key in zip(choices, keys, strict=True)),
            *super().commands(),
        ]

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        """The first click on a row lights it, and the second uses it."""
        library, place = self.controller, self._first + message.option_index
        if library.gesture is None:
            self.act(partial(use_item, library) if place == library.lit else partial(library.light, place))
        library.host.redraw()

    def on_mouse_scroll_down(self) -> None:
        self._wheel(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self._wheel(-_WHEEL_ROWS)

    def _wheel(self, rows: int) -> None:
        if self._list.has_class("partial") and self.controller.gesture is None:
            self.act(partial(self.action_move, rows))

    def _show_list(self) -> None:
        library, found = self.controller, self.controller.found
        first = max(0, library.lit // _LISTED * _LISTED - _LISTED)
        lit = library.lit - first if found else None
        if (listed := (found, library.lit // _LISTED, self.voice)) != self._listed:
            top = self._list.scroll_y + self._first - first
            self._listed, self._first = listed, first
            self._found.border_title = Content(f" {self.voice(_('Found: {count}', count=len(found)))} ")
            last = library.lit // _LISTED * _LISTED + 2 * _LISTED
            self._list.set_class(first > 0 or last < len(found), "partial")
            self._list.show_rows([InkedRow(partial(self._row, item)) for item in found[first:last]], top, lit)
        self._list.select(lit)

    def _row(self, item: Item, width: int) -> list[Line]:
        kind = self.voice.line(item.description, "warning" if item.problem else "dim")
        name = self.voice.line(item.shown, "heroes" if item.kind == "hero" else "")
        room = width - width_of(name) - 2
        if item.problem:
            kind = clipped(kind, max(_LEAST_KIND, room))
        elif width_of(kind) > min(room, width // 3):  # the details say it too
            kind = []
        return [[(" ", ""), *padded(name, width - width_of(kind) - 2), (" ", ""), *kind]]


SCREEN = LibraryScreen
