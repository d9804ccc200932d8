"""A QR code, beside the seats for which there is one."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from ultenor_tui.core.text.words import _
from ultenor_tui.ui.controller import Prompting
from ultenor_tui.ui.encounter.guests.joining import JoiningController
from ultenor_tui.ui.hosting import part_of
from ultenor_tui.ui.screens.base import ControlledScreen
from ultenor_tui.ui.text.lines import Line, inked, strung, wrapped
from ultenor_tui.ui.text.qr_code import ASCII_LIGHT, largest_within
from ultenor_tui.ui.widgets.lines import Box, Lines
from ultenor_tui.ui.widgets.top_bar import TopBar

_PADDING = 4
_LEAST_LIST = 20


class JoiningScreen(ControlledScreen[JoiningController]):
    DEFAULT_CSS = """
    #joining { layout: horizontal; }
    #code { width: auto; height: auto; color: #ffffff; background: #000000; }
    #seats { padding: 1 2 0 2; }
    """

    def __init__(self, controller: JoiningController) -> None:
        super().__init__(controller)
        self._bar, self._code, self._seats = TopBar(), Static(id="code"), Lines(id="seats")

    def compose(self) -> ComposeResult:
        yield self._bar
        yield Box(self._code, self._seats, id="joining")
        yield self.prompt_bar

    def update_widgets(self, prompting: Prompting) -> None:
        joining, voice, (width, whole) = self.controller, self.voice, self.app.size
        self._bar.show_parts(voice.line(_("Phones and television"), "title"), [], [])
        height = whole - 1 - self.prompt_bar.show(voice, prompting, 2, whole - 4)
        rows = largest_within(joining.link, (width, height), not voice.ascii_only, joining.is_inverted)
        self._code.display = fits = len(rows[0]) <= width and len(rows) <= height
        advice = joining.advice()
        if fits:
            self._code.update(_solid(rows))
        else:
            advice = _(
                "The code needs a window of {columns} by {rows}. Enlarge this one, or send the link below.",
                columns=max(width, len(rows[0])),
                rows=max(whole, len(rows) + whole - height),
            )
        room = width - len(rows[0]) * fits - _PADDING
        said = [*wrapped(voice.line(advice, "" if fits else "warning"), room), []]
        self._seats.display = room >= _LEAST_LIST
        self._seats.show([*said, *self._listed(height - 1 - len(said))])

    def _listed(self, height: int) -> list[Line]:
        joining, voice, lines = self.controller, self.voice, []
        for place, guest in enumerate(joining.guests):
            is_lit = place == joining.lit
            name = [("▶ " if is_lit else "  ", "key"), *inked(voice.line(guest.name), "selected" * is_lit)]
            presence = voice.line(_("● connected"), "good") if joining.is_here(guest) else []
            part = [] if guest.plays == (guest.name,) else voice.line(part_of(guest), "dim")
            lines.append(strung([name, presence, part]))
        return lines[max(0, joining.lit + 1 - height) :]


def _solid(rows: list[str]) -> Text:
    """In ASCII a light square is two spaces in reverse, which leaves no gap for a camera to stumble on."""
    code = Text(no_wrap=True)
    for place, dark in enumerate("\n".join(rows).split(ASCII_LIGHT)):
        code.append("  " * bool(place), "reverse")
        code.append(dark)
    return code


SCREEN = JoiningScreen
