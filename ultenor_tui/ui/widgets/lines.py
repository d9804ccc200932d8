"""Inked lines as Textual draws them."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.style import Style as TextualStyle
from textual.widget import Widget

from ultenor_tui.ui.text.lines import Line, clipped, text_width, width_of
from ultenor_tui.ui.themes import InkTheme

_NOTE_MARGINS = 4


def theme_of(widget: Widget) -> InkTheme:
    theme = widget.app.current_theme
    assert isinstance(theme, InkTheme)
    return theme


def strip_of(line: Line, theme: InkTheme, width: int, filler: str = "") -> Strip:
    """Exactly that wide. Each segment costs an escape code, so there are as few as will look the same."""
    if (spare := width - width_of(line)) < 0:
        spare = width - width_of(line := clipped(line, width))
    segments: list[Segment] = []
    for text, ink in (*line, (" " * spare, filler)):
        style, last = theme.style(ink), segments[-1].style if segments else None
        if last is not None and (last == style or (not text.strip() and _is_same_paper(last, style))):
            segments[-1] = Segment(segments[-1].text + text, last)
        elif text:
            segments.append(Segment(text, style))
    return Strip(segments, width)


def _is_same_paper(one: Style, other: Style) -> bool:
    shows_on_spaces = any(style.reverse or style.underline or style.strike for style in (one, other))
    return one.bgcolor == other.bgcolor and not shows_on_spaces


class Box(Widget):
    """A widget that never scrolls, whether it holds others or draws itself."""

    # Otherwise each change of size would have the screen laid out and sent a second time.
    virtual_size = Reactive(Size(0, 0), layout=False, repaint=False)


class Lines(Box):
    """A Line API widget that sends the terminal only the lines that have changed.

    `show` gives it fixed lines. A pane whose lines depend on its size overrides `draw` instead.
    """

    filler = ""
    """The ink of whatever the lines leave blank."""
    _title: tuple[Line, Line, int] | None = None

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self.lines: Sequence[Line] = ()
        self._given: Sequence[Line] = ()
        self._drawn_at = Size()
        self._drawn_from: object = None

    def show(self, lines: Sequence[Line]) -> None:
        self._given = lines
        self.redraw(lines)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return self._given

    def redraw(self, inputs: object = None) -> None:
        """With `inputs`, which must be all that `draw` reads, it does nothing while they stay the same."""
        if inputs is not None and inputs == self._drawn_from:
            return
        self._drawn_from, size = inputs, self.size
        if not size or size != self._drawn_at:
            self._drawn_at = Size()
            self.refresh()
            return
        before, self.lines = self.lines, self.draw(*size)
        changes = [
            Region(0, y, _last_change(old, new, size.width), 1)
            for y in range(size.height)
            if (old := _at(before, y)) != (new := _at(self.lines, y))
        ]
        if changes:
            self.refresh(*changes)

    def entitle(self, title: Line, note: Line | None = None) -> None:
        """Puts a title on the top border, with a note at its far end if there is room."""
        wanted = (title, note or [], self.outer_size.width)
        if wanted == self._title:
            return
        self._title, theme = wanted, theme_of(self)
        # Textual sets a title off by itself only from a corner.
        has_corner = bool(self.styles.border_left[0])
        line: Line = [(" " * (not has_corner), ""), *title, (" ", "")] if title else []
        room = self.outer_size.width - 2 * has_corner - width_of(line) - width_of(note or []) - _NOTE_MARGINS
        if note and room > 0:
            line += [("─" * room + " ", "border"), *note, (" ", "")]
        runs = [(text, TextualStyle.from_rich_style(theme.style(ink))) for text, ink in line]
        self.border_title = Content.assemble(*runs)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._title, self._drawn_at = None, Size()

    def render_lines(self, crop: Region) -> list[Strip]:
        if (size := self.size) != self._drawn_at and size:
            self._drawn_at, self.lines = size, self.draw(*size)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return strip_of(_at(self.lines, y), theme_of(self), self._drawn_at.width, self.filler)


def _at(lines: Sequence[Line], y: int) -> Line:
    return lines[y] if 0 <= y < len(lines) else []


def _last_change(old: Line, new: Line, width: int) -> int:
    """The column after which two lines are the same. Textual resends a line from its left edge."""
    shorter, end = sorted((width_of(old), width_of(new)))
    if shorter == end <= width:
        for was, now in zip(reversed(old), reversed(new), strict=False):
            if was != now:
                break
            end -= text_width(now[0])
    return max(1, min(width, end))
