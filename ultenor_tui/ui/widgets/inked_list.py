"""An `OptionList` whose rows are inked lines, laid out at whatever width the list has for them."""

from collections.abc import Callable, Sequence

from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from ultenor_tui.ui.text.lines import Line, inked
from ultenor_tui.ui.themes import InkTheme
from ultenor_tui.ui.widgets.lines import strip_of, theme_of


class InkedRow(Visual):
    def __init__(self, lay: Callable[[int], Sequence[Line]], ink: str = "", is_heading: bool = False) -> None:
        """`lay` gives its lines at a width, and `ink` is laid over all of them."""
        self.lay, self.ink, self.is_heading = lay, ink, is_heading
        self.is_selected = False
        self.theme: InkTheme

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        over = "selected" if self.is_selected else self.ink
        return [strip_of(inked(line, over), self.theme, width, over) for line in self.lay(width)]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self.lay(width))


class InkedList(OptionList, can_focus=False):
    """Its cursor is wherever `select` puts it, so that keys and clicks move it in one order."""

    _rows: Sequence[InkedRow] = ()
    _selected: int | None = None

    def show_rows(self, rows: Sequence[InkedRow]) -> None:
        offset, self._rows, self._selected, self.auto_links = self.scroll_y, rows, None, False
        self._lend_theme()
        self.set_options(Option(row, disabled=row.is_heading) for row in rows)
        self.scroll_y = offset

    def select(self, index: int | None) -> None:
        if self._selected is not None:
            self._rows[self._selected].is_selected = False
        if index is not None:
            self._rows[index].is_selected = True
        self._selected = self.highlighted = index

    def bring_into_sight(self, index: int) -> None:
        selected, self.highlighted = self.highlighted, index
        self.highlighted = selected

    def on_resize(self) -> None:
        self.call_next(self.scroll_to_highlight)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._lend_theme()

    def _lend_theme(self) -> None:
        theme = theme_of(self)
        for row in self._rows:
            row.theme = theme
