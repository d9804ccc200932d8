"""The home screen's list, in columns."""

from datetime import date, datetime

from rich.text import Text
from textual.widgets import DataTable

from ultenor_tui.core.text.words import Words, _
from ultenor_tui.store.save_list import safe_name
from ultenor_tui.ui.home.listings import Listing
from ultenor_tui.ui.text.lines import Line, clipped, plain, strung, width_of
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.widgets.lines import theme_of

_HEADINGS: tuple[Words, ...] = (_("Name"), _("Game"), "", _("Party"), _("Date"))
_GAP = 2


class ListingTable(DataTable[Text], can_focus=False):
    _listed: object = None

    def __init__(self) -> None:
        super().__init__(cursor_type="row", cursor_foreground_priority="renderable")

    def show_listings(self, voice: Voice, listings: list[Listing], cursor: int, width: int) -> None:
        if (listed := (voice, theme_of(self), listings, width)) != self._listed:
            self._listed = listed
            self.clear(columns=True)
            if listings:
                self._fill(voice, [_cells(voice, each, width) for each in listings], width)
        self.move_cursor(row=cursor)

    def _fill(self, voice: Voice, rows: list[list[Line]], width: int) -> None:
        columns = zip(_HEADINGS, zip(*rows, strict=True), strict=True)
        headings = [voice.line(heading if any(map(width_of, cells)) else "") for heading, cells in columns]
        widths = _widths([headings, *rows], width - 3)
        for heading, share in filter(lambda each: each[1], zip(headings, widths, strict=True)):
            self.add_column(Text(plain(heading)), width=share)
        self.add_rows(
            [self._text(clipped(*each)) for each in zip(row, widths, strict=True) if each[1]] for row in rows
        )

    def _text(self, line: Line) -> Text:
        """With no background of its own, so that the cursor's shows through."""
        inks = theme_of(self).inks
        return Text.assemble(*((text, inks[ink]) if ink else text for text, ink in line), end="")


def _cells(voice: Voice, listing: Listing, width: int) -> list[Line]:
    stage = [voice.line(listing.stage, "warning" if listing.problem else "")]
    stage += [voice.line(_("in use"), "warning")] if listing.in_use else []
    return [
        _named(listing),
        voice.line(listing.game if len(voice(listing.game)) <= width // 7 else _short_name(listing.system)),
        strung(stage, (", ", "dim")),
        voice.line(", ".join(listing.party), "heroes"),
        voice.line(_when(listing.modified), "dim"),
    ]


def _named(listing: Listing) -> Line:
    """Its title, then whatever the file's name adds to that, which tells copies apart."""
    title = listing.title or listing.name
    more = listing.name.removeprefix(safe_name(title)).strip(" -") if listing.name != title else ""
    mark = "+" if listing.kind == "campaign" else "  -" if listing.campaign else ""
    return strung([[(mark, "key")], [(title, "strong")], [(more, "dim")]], (" ", ""))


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
