"""An `OptionList` whose rows are inked lines, laid out at whatever width the list has for them."""

from collections.abc import Callable, Sequence

from textual.css.styles import RulesMap
from textual.geometry import Region
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from ultenor_tui.ui.text.lines import Line, inked
from ultenor_tui.ui.themes import InkTheme
from ultenor_tui.ui.widgets.lines import strip_of, theme_of

_CONTEXT = 2
"""The lines that are kept in sight on either side of the cursor."""
_HIGHLIGHTED = Style.from_meta({"highlighted": True})


class HighlightingList(OptionList):
    """Textual drops `reverse` from a row's style, and in some themes nothing else marks the cursor."""

    def get_visual_style(self, *component_classes: str, partial: bool = False) -> Style:
        style = super().get_visual_style(*component_classes, partial=partial)
        if "option-list--option-highlighted" not in component_classes:
            return style
        return style + Style(reverse=theme_of(self).style("selected").reverse) + _HIGHLIGHTED


class InkedRow(Visual):
    def __init__(self, lay: Callable[[int], Sequence[Line]], ink: str = "", is_heading: bool = False) -> None:
        """`lay` gives its lines at a width, and `ink` is laid over all of them."""
        self.lay, self.ink, self.is_heading = lay, ink, is_heading
        self.height = 1
        """As the list last measured it."""
        self.theme: InkTheme

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        over = "selected" if style.meta.get("highlighted") else self.ink
        return [strip_of(inked(line, over), self.theme, width, over) for line in self.lay(width)]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        self.height = len(self.lay(width))
        return self.height


class InkedList(HighlightingList, can_focus=False):
    """Its cursor is wherever `select` puts it, so that keys and clicks move it in one order."""

    _rows: Sequence[InkedRow] = ()
    _in_sight: int | None = None
    _top = 0.0
    """The line from which it scrolls as little as it can. Its size may come later than its rows."""

    def show_rows(self, rows: Sequence[InkedRow], top: float, in_sight: int | None) -> None:
        """From the line `top`, or as near to it as keeps that row in sight."""
        self._rows, self._top, self._in_sight, self.auto_links = rows, max(0, top), in_sight, False
        self._lend_theme()
        self.set_options(Option(row, disabled=row.is_heading) for row in rows)
        self._reveal()

    def select(self, index: int | None) -> None:
        """A row that was clicked is highlighted already, and stays under the pointer for a second click."""
        has_moved = index is not None and index != self._in_sight
        was_clicked = index == self.highlighted
        if has_moved:
            self._top, self._in_sight = self.scroll_y, index
        self.highlighted = index
        if has_moved and not was_clicked:
            self._reveal()

    def on_resize(self) -> None:
        self.call_next(self._reveal)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._lend_theme()

    def _reveal(self) -> None:
        index, highlighted = self._in_sight, self.highlighted
        if index is None:
            self.scroll_y = self._top
            return
        # This has the list measure its rows.
        self.set_reactive(OptionList.highlighted, index)
        self.scroll_to_highlight()
        self.set_reactive(OptionList.highlighted, highlighted)
        self.scroll_y = self._top
        y, height = sum(row.height for row in self._rows[:index]), self._rows[index].height
        context = min(_CONTEXT, max(0, (self.size.height - height) // 2))
        wanted = Region(0, y - context, 1, height + 2 * context)
        self.scroll_to_region(wanted, force=True, animate=False, immediate=True)

    def _lend_theme(self) -> None:
        theme = theme_of(self)
        for row in self._rows:
            row.theme = theme
