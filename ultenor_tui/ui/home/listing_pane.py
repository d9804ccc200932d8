"""The home screen's list, in columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

from ultenor_tui.core.text.words import Words, _
from ultenor_tui.ui.drawing.cache import scrolled
from ultenor_tui.ui.drawing.lines import Line, padded, strung, width_of, wrapped
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.drawing.voice import Voice
from ultenor_tui.ui.home.listings import Listing

_HEADINGS: tuple[Words, ...] = (_("Name"), _("Game"), "", _("Party"), _("Date"))
_GAP = 2
LOADING = _("Reading…")


@dataclass(eq=False)
class Tab:
    title: Words
    when_empty: Words
    read: Callable[[str], list[Listing]] | None = None
    """Gives all its listings in a language, for a list whose very names take a while to read."""
    has_arrived: bool = False
    listings: list[Listing] = field(default_factory=list)
    cursor: int = 0
    offset: int = 0

    @property
    def chosen(self) -> Listing | None:
        return self.listings[self.cursor] if self.listings else None

    def move(self, by: int) -> None:
        self.cursor = max(0, min(len(self.listings) - 1, self.cursor + by))

    def show(self, listings: list[Listing]) -> None:
        """The cursor stays with its file, if that is still there."""
        paths, chosen = [each.path for each in listings], self.chosen
        self.listings, self.has_arrived = listings, True
        self.move(paths.index(chosen.path) - self.cursor if chosen and chosen.path in paths else 0)


def draw_tabs(surface: Surface, voice: Voice, tabs: Sequence[Tab], shown: Tab) -> None:
    surface.write(0, 0, "─" * surface.width, "border")
    x = 1
    for tab in tabs:
        label = f"{voice(tab.title)} {len(tab.listings) or ''}".strip()
        x = surface.write(x, 0, *((f"[{label}]", "lit") if tab is shown else (f" {label} ", "dim"))) + 1


def draw_listings(surface: Surface, voice: Voice, tab: Tab) -> None:
    if not tab.listings:
        words = tab.when_empty if tab.has_arrived else LOADING
        surface.lines(wrapped(voice.line(words, "dim"), surface.width - 6), 3, 1)
        return
    height = surface.height - 1
    tab.offset = scrolled(tab.offset, tab.cursor, tab.cursor, len(tab.listings), height)
    rows = [_cells(voice, each, surface.width) for each in tab.listings[tab.offset : tab.offset + height]]
    columns = zip(_HEADINGS, zip(*rows, strict=True), strict=True)
    headings = [voice.line(heading if any(map(width_of, cells)) else "", "dim") for heading, cells in columns]
    widths = _widths([headings, *rows], surface.width - 4)
    for y, row in enumerate([headings, *rows]):
        line = strung(map(padded, row, widths), (" " * _GAP, ""))
        is_chosen = y and tab.offset + y - 1 == tab.cursor
        surface.line(y, [(" ▶ " if is_chosen else "   ", "key"), *line], ink="selected" if is_chosen else "")
    if tab.offset + height < len(tab.listings):
        surface.write(surface.width - 1, height, "▼", "key")


def _cells(voice: Voice, listing: Listing, width: int) -> list[Line]:
    stage = [voice.line(listing.stage, "warning" if listing.problem else "")]
    stage += [voice.line(_("in use"), "warning")] if listing.in_use else []
    return [
        voice.line(listing.name, "strong"),
        voice.line(listing.game if len(listing.game) <= width // 7 else _short_name(listing.system)),
        strung(stage, (", ", "dim")),
        voice.line(", ".join(listing.party), "heroes"),
        voice.line(_when(listing.modified), "dim"),
    ]


def _short_name(system: str) -> str:
    """An id of a few letters is taken for initials."""
    return system.upper() if len(system) <= 3 else system.capitalize()


def _when(modified: datetime | None) -> Words:
    if modified is None:
        return ""
    return (
        _("today {time}", time=f"{modified:%H:%M}")
        if modified.date() == date.today()
        else f"{modified:%Y-%m-%d}"
    )


def _widths(rows: list[list[Line]], room: int) -> list[int]:
    """The name and the party share what the other columns leave, and the name has first call on it."""
    name, game, stage, party, when = (max(map(width_of, column)) for column in zip(*rows, strict=True))
    room -= sum(width + _GAP for width in (game, stage, when) if width) + _GAP
    name = min(name, max(12, room - min(party, room // 3)))
    return [name, game, stage, max(0, room - name), when]
