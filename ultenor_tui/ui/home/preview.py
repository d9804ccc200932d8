"""A look inside whatever the home screen's cursor is on."""

from functools import partial
from itertools import chain

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import Words, joined
from ultenor_tui.core.views.descriptions import headline, standing_of
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.drawing.lines import Line, padded, strung, width_of, wrapped
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.home.listing_pane import LOADING
from ultenor_tui.ui.home.listings import Listing, view_of
from ultenor_tui.ui.panes.log import entry_line
from ultenor_tui.ui.shell import Shell
from ultenor_tui.ui.table.pane import TablePane

_ROOMY_HEIGHT = 14


class Preview:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._listing: Listing | None = None
        self._view: View | None = None
        self._problem: Words = ""
        self._table = TablePane(shell)
        self._is_reading = False

    def look_at(self, listing: Listing | None) -> None:
        if listing != self._listing:
            self._listing, self._view, self._problem = listing, None, listing.problem if listing else ""
            self._read()

    def draw_table(self, surface: Surface) -> None:
        if self._view:
            self._table.draw(surface, self._view, frozenset())
        else:
            surface.titled("")

    def draw_story(self, surface: Surface) -> None:
        voice, view, listing = self._shell.voice, self._view, self._listing
        body = surface.titled(
            voice(joined(view.state.title or view.game.title, headline(view)) if view else "")
        )
        width = body.width - 2
        if self._problem:
            body.lines(wrapped(voice.line(self._problem, "warning"), width), 1)
        elif listing and not view:
            body.line(0, voice.line(LOADING, "dim"), 1)
        elif listing and view:
            cast = [[], *self._cast(view)[: body.height // 2], []] if body.height >= _ROOMY_HEIGHT else []
            body.lines([*cast, *self._story(listing, view, width, body.height - len(cast))], 1)

    def _cast(self, view: View) -> list[Line]:
        voice = self._shell.voice
        names = [voice.line(who.name, "dim" if who.out else who.side) for who in view.lineup]
        width = min(24, max(map(width_of, names), default=0))
        return [
            strung(
                [[(f"{who.label:2}", "key")], padded(name, width), voice.cells(standing_of(view, who), ", ")],
                (" ", ""),
            )
            for who, name in zip(view.lineup, names, strict=True)
        ]

    def _story(self, listing: Listing, view: View, width: int, height: int) -> list[Line]:
        """How an example begins, and where a save left off."""
        voice = self._shell.voice
        numbers = range(max(1, view.length - height), view.length + 1)
        entries = list(chain.from_iterable(map(view.log, numbers)))[-height:]
        told = [entry for entry in view.latest if entry.tone == "speech"]
        is_example = listing.kind not in ("save", "deleted")
        shown = told if is_example and told else entries
        lines = [line for entry in shown for line in wrapped(entry_line(voice, view, entry), width)]
        return lines if is_example else lines[-height:]

    def _read(self) -> None:
        """One file at a time, so that a held arrow key does not read every save that it passes."""
        listing = self._listing
        if listing and not listing.problem and not self._is_reading:
            self._is_reading = True
            work = partial(_view_or_refusal, listing, self._shell.voice.language)
            self._shell.host.in_background(work, partial(self._arrived, listing))

    def _arrived(self, listing: Listing, view: View | Refusal) -> None:
        self._is_reading = False
        if listing != self._listing:
            self._read()
        elif isinstance(view, Refusal):
            self._problem = view.reason
        else:
            self._shell.learn(view.game)
            self._view, self._table = view, TablePane(self._shell)


def _view_or_refusal(listing: Listing, language: str) -> View | Refusal:
    try:
        return view_of(listing, language)
    except Refusal as refusal:
        return refusal
