"""A panel's page: its sections as lists, in columns, over what the choices come to."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import OptionList, ProgressBar

from ultenor_tui.core.text.words import _
from ultenor_tui.core.views.panels import Pick
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.dialogs.panel_cursor import Cursor
from ultenor_tui.ui.dialogs.panel_layout import Block, Worded, shared_out
from ultenor_tui.ui.text.lines import Line, text_width, wrapped
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.widgets.inked_list import InkedList, InkedRow
from ultenor_tui.ui.widgets.lines import Box, Lines
from ultenor_tui.ui.widgets.messages import RowClicked

_LEAST_BLOCK = 4


Pooled = TypeVar("Pooled", bound=Widget)


class Pool(Box, Generic[Pooled]):
    """Its children are mounted when they are first needed, and after that only shown and hidden."""

    def __init__(self, make: Callable[[], Pooled], id: str | None = None) -> None:
        super().__init__(id=id)
        self._make, self._pooled, self._can_mount = make, list[Pooled](), False

    def take(self, count: int) -> list[Pooled]:
        self._pooled += [self._make() for _more in range(count - len(self._pooled))]
        for place, widget in enumerate(self._pooled):
            widget.display = place < count
        self._mount_the_new()
        return self._pooled[:count]

    def on_mount(self) -> None:
        self._can_mount = True
        self._mount_the_new()

    def _mount_the_new(self) -> None:
        if self._can_mount and (new := [each for each in self._pooled if each.parent is None]):
            self.mount_all(new)


class SectionList(Box):
    """One section under its title, or several that scroll as one list."""

    def __init__(self) -> None:
        self._heading, self._list = Lines(), InkedList()
        super().__init__(self._heading, self._list)
        self._places: list[tuple[Block, int] | None] = []
        self._shown: list[object] = []
        self._subject: object = None

    def show(self, blocks: list[Block], cursor: Cursor, width: int, height: int) -> None:
        first, is_alone = blocks[0], len(blocks) == 1
        heading = [[(" ", ""), *line] for line in first.heading(width)] if is_alone else []
        self.styles.height, self._heading.styles.height = height, len(heading)
        self._heading.show(heading)
        shown: list[object] = [part for block in blocks for part in (block, id(block.rows))]
        is_new, self._shown = shown != self._shown, shown
        here = next(((block, row) for block in blocks if (row := cursor.row_in(block)) is not None), None)
        if is_new:
            self.set_class(is_alone and bool(first.title), "titled")
            self.border_title = Content(f" {first.title} ")
            # The same list serves one section after another, and each starts at its top.
            subject, rows = (cursor, [block.section.title for block in blocks]), self._rows(blocks)
            top, self._subject = self._list.scroll_y if subject == self._subject else 0, subject
            self._list.show_rows(rows, top, self._places.index(here) if here else self._chosen())
        self._list.select(self._places.index(here) if here else None)

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        message.stop()
        if place := self._places[message.option_index]:
            self.post_message(RowClicked(*place))

    def _rows(self, blocks: list[Block]) -> list[InkedRow]:
        rows, self._places = [], []
        for block in blocks:
            if len(blocks) > 1 and (block.title or block.section.heading):
                rows.append(InkedRow(partial(_headed, block), is_heading=True))
                self._places.append(None)
            for index, worded in enumerate(block.rows):
                rows.append(InkedRow(partial(_indented, block, worded), "lit" * worded.row.lit))
                self._places.append((block, index))
        return rows

    def _chosen(self) -> int | None:
        for index, place in enumerate(self._places):
            row = place[0].rows[place[1]].row if place else None
            if row and (row.lit or (isinstance(row.control, Pick) and row.control.on)):
                return index
        return None


class Column(Pool[SectionList]):
    def __init__(self) -> None:
        super().__init__(SectionList)

    def show(self, blocks: list[Block], cursor: Cursor, width: int, height: int, as_one: bool) -> None:
        """A form that is too long scrolls as one list. Otherwise each section keeps a share of the height."""
        heights = [_height(block, width) for block in blocks]
        is_form = len(blocks) > 1 and all(block.is_active and not block.has_controls for block in blocks)
        is_crowded = is_form or _LEAST_BLOCK * len(blocks) > height
        if as_one or (is_crowded and sum(heights) > height):
            parts = [(blocks, height)]
        else:
            gap = int(sum(heights) + len(blocks) - 1 <= height)
            shares = shared_out([each + gap for each in heights[:-1]] + heights[-1:], height)
            parts = [([block], share) for block, share in zip(blocks, shares, strict=True)]
        for section, (shown, share) in zip(self.take(len(parts)), parts, strict=True):
            section.show(shown, cursor, width, share)


class PanelPane(Box):
    def __init__(self) -> None:
        super().__init__()
        self._heading, self._body, self._headline = Lines(id="panel-title"), Pool(Column, "columns"), Lines()
        self._progress = Pool(_progress_bar, "progress")

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._progress, self._body, self._headline)

    def show(self, voice: Voice, panel: PanelDialog, room: Size) -> None:
        said = [
            line for words in panel.page.headline for line in wrapped(voice.line(words), room.width - 2, 2)
        ]
        blocks = panel.cursor.blocks
        said = said[: room.height // 3] if blocks else [voice.line(_("Nothing matches."), "dim")]
        self._heading.show([[(" ", ""), *voice.line(panel.title, "title")]])
        self._progress.display = bool(panel.progress)
        if panel.progress:
            self._progress.take(1)[0].update(progress=panel.progress[0], total=panel.progress[1])
        height = room.height - 1 - len(said) - bool(panel.progress)
        used = self._show_columns(panel, room.width, height)
        # What the choices come to is read just beneath them, however tall the window is.
        said = [[]] * (0 < used < height) + said
        self._body.styles.height, self._headline.styles.height = used, len(said)
        self._headline.show([[(" ", ""), *line] for line in said])

    def _show_columns(self, panel: PanelDialog, width: int, height: int) -> int:
        """Gives back how many rows the tallest has use for."""
        blocks = panel.cursor.blocks
        numbers = sorted({block.section.column for block in blocks})
        stacks = [[block for block in blocks if block.section.column == number] for number in numbers]
        widths = _widths(stacks, width - len(stacks) + 1)
        wanted = [
            sum(_height(block, share) + 1 for block in stack) - 1
            for stack, share in zip(stacks, widths, strict=True)
        ]
        used = min(height, max(wanted, default=0))
        for place, (column, stack, share) in enumerate(
            zip(self._body.take(len(stacks)), stacks, widths, strict=True)
        ):
            column.styles.width = share + bool(place)
            column.set_class(bool(place), "divided")
            column.show(stack, panel.cursor, share, used, as_one=panel.typing is not None)
        return used


def _progress_bar() -> ProgressBar:
    return ProgressBar(1, show_eta=False)


def _widths(stacks: list[list[Block]], room: int) -> list[int]:
    widths = shared_out([max(block.natural_width() for block in stack) for stack in stacks], room)
    spare = room - sum(widths)
    return [share + (spare + place) // len(widths) for place, share in enumerate(widths)]


def _height(block: Block, width: int) -> int:
    rows = sum(len(block.lines_of(worded, width)) for worded in block.rows)
    return bool(block.title) + len(block.heading(width)) + rows


def _indented(block: Block, worded: Worded, width: int) -> list[Line]:
    # The list keeps its last column for a scrollbar, which is the block's right margin.
    return [[(" ", ""), *line] for line in block.lines_of(worded, width + 1)]


def _headed(block: Block, width: int) -> list[Line]:
    rule = [
        ("─ ", "border"),
        (block.title, "strong"),
        (" " + "─" * (width - text_width(block.title) - 3), "border"),
    ]
    return [rule] * bool(block.title) + [[(" ", ""), *line] for line in block.heading(width + 1)]
