"""The home screen: saves, what was prepared, examples, and what was deleted."""

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size
from textual.widgets import DataTable, Tab, Tabs

from ultenor_tui.core.text.words import _
from ultenor_tui.ui.controller import Prompting
from ultenor_tui.ui.dialogs.panel import covering
from ultenor_tui.ui.home import campaign_choices, choices
from ultenor_tui.ui.home.controller import HomeController
from ultenor_tui.ui.home.listings import LOADING
from ultenor_tui.ui.screens.base import ControlledScreen, keyed
from ultenor_tui.ui.screens.footer import SteadyFooter
from ultenor_tui.ui.text.lines import text_width, wrapped
from ultenor_tui.ui.widgets.banner import banner
from ultenor_tui.ui.widgets.lines import Box, Lines
from ultenor_tui.ui.widgets.listings import ListingTable
from ultenor_tui.ui.widgets.panel import PanelPane
from ultenor_tui.ui.widgets.story import StoryPane
from ultenor_tui.ui.widgets.table import TablePane

_SIDE_BY_SIDE_WIDTH = 130
_FAR = 10**9


class HomeScreen(ControlledScreen[HomeController]):
    BINDINGS = [
        keyed("right,tab", "turn(1)", _("lists"), key_display="←→"),
        keyed("left,shift+tab", "turn(-1)"),
        keyed("down", "move(1)"),
        keyed("up", "move(-1)"),
        keyed("pagedown", "move(10)"),
        keyed("pageup", "move(-10)"),
        keyed("end", f"move({_FAR})"),
        keyed("home", f"move({-_FAR})"),
        keyed("n", "new_encounter", _("new encounter")),
        keyed("L,l", "library", _("library")),
        keyed("o", "language", _("language")),
        keyed("u", "undo", _("Bring back the save that was just deleted"), show=False),
        keyed("i", "restore", _("Restore a campaign from its backup"), show=False),
        keyed("q", "leave", _("quit")),
    ]

    def __init__(self, controller: HomeController) -> None:
        super().__init__(controller)
        tabs = (Tab(" ", id=f"list-{place}") for place in range(len(controller.lists)))
        self._tabs = Tabs(*tabs, active=self._shown_tab())
        self._banner, self._listings, self._when_empty = (
            Lines(id="banner"),
            ListingTable(),
            Lines(id="when-empty"),
        )
        self._story, self._table = StoryPane(), TablePane(classes="divided")
        self._tabs.can_focus = False
        self._lists = Box(self._tabs, self._listings, self._when_empty, id="lists")
        self._left = Box(self._lists, self._story, id="left")
        self._panel = PanelPane()
        self._home = Box(self._left, self._table, self._panel, id="home")
        self._footer = SteadyFooter(compact=True)
        self._offered: object = None

    def compose(self) -> ComposeResult:
        yield self._banner
        yield self._home
        yield self.prompt_bar
        yield self._footer

    def update_widgets(self, prompting: Prompting) -> None:
        home, voice, (width, height) = self.controller, self.voice, self.app.size
        panel = covering(home)
        self._banner.show(top := [] if panel else banner(voice, width, height))
        self._banner.styles.height = len(top)
        height -= len(top) + 2 + self.prompt_bar.show(voice, prompting, 1, height // 2)
        self._left.display, self._panel.display, self._footer.display = not panel, bool(panel), not panel
        if panel:
            self._table.display = False
            self._panel.show(voice, panel, Size(width, height + 1))
            return
        is_wide, view = width >= _SIDE_BY_SIDE_WIDTH, home.preview.view
        self.set_class(is_wide, "wide")
        longest = max(5, *(len(each.listings) for each in home.lists))
        self._lists.styles.height = min(height - (height // 3 if height > 10 else 0), 4 + longest)
        self._show_lists(max(78, width // 2) if is_wide else width)
        self._story.show_story(voice, home.preview.listing, view, home.preview.problem)
        self._table.display = is_wide and view is not None
        if view and is_wide:
            self._table.show_table(voice, view, home.preview.viewport, frozenset())
        if (offered := (home.gesture is None, voice, width)) != self._offered:
            self._offered = offered
            self._footer.show_command_palette = self._footer_width() <= width
            self.refresh_bindings()

    def action_turn(self, step: int) -> None:
        lists = self.controller.lists
        self.controller.shown = lists[(lists.index(self.controller.shown) + step) % len(lists)]

    def action_move(self, rows: int) -> None:
        self.controller.shown.move(rows)

    def action_new_encounter(self) -> None:
        choices.new_encounter(self.controller)

    def action_library(self) -> None:
        choices.open_library(self.controller)

    def action_language(self) -> None:
        choices.choose_language(self.controller)

    def action_undo(self) -> None:
        choices.undo_deletion(self.controller)

    def action_restore(self) -> None:
        campaign_choices.restore(self.controller)

    def action_leave(self) -> None:
        self.controller.host.close()

    def on_tabs_tab_activated(self, message: Tabs.TabActivated) -> None:
        if message.tab.id == self._tabs.active != self._shown_tab():
            self.controller.shown = self.controller.lists[int(self._tabs.active.removeprefix("list-"))]
            self.controller.host.redraw()

    def on_data_table_row_highlighted(self, message: DataTable.RowHighlighted) -> None:
        if message.cursor_row == self._listings.cursor_row:
            self.controller.shown.move(message.cursor_row - self.controller.shown.cursor)
            self.controller.host.redraw()

    def on_data_table_row_selected(self, message: DataTable.RowSelected) -> None:
        if self.controller.gesture is None:
            self.app.simulate_key("enter")

    def _footer_width(self) -> int:
        """With the palette's key, which would hide the others where it does not fit."""
        shown = {
            binding.action: f" {self.app.get_key_display(binding)} {binding.description} "
            for _node, binding, _enabled, _tooltip in reversed(self.active_bindings.values())
            if binding.show or binding.key == self.app.COMMAND_PALETTE_BINDING
        }
        return text_width("".join(shown.values()))

    def _shown_tab(self) -> str:
        return f"list-{self.controller.lists.index(self.controller.shown)}"

    def _show_lists(self, width: int) -> None:
        shown, voice = self.controller.shown, self.voice
        for tab, each in zip(self._tabs.query(Tab), self.controller.lists, strict=False):
            count = sum(not listing.campaign for listing in each.listings)
            label = Content(f"{voice(each.title)} {count or ''}".strip())
            if tab.label != label:
                tab.label = label
        # Only the mouse may move the controller's cursor, so these changes post nothing.
        with self.prevent(Tabs.TabActivated, DataTable.RowHighlighted):
            self._tabs.active = self._shown_tab()
            self._listings.show_listings(voice, shown.listings, shown.cursor, width)
        self._listings.display, self._when_empty.display = bool(shown.listings), not shown.listings
        words = shown.when_empty if shown.has_arrived else LOADING
        self._when_empty.show(wrapped(voice.line(words, "dim"), width - 6))


SCREEN = HomeScreen
