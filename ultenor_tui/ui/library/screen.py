"""The library: a list that narrows as one types, beside whatever is lit."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ultenor_tui.core.game import Game
from ultenor_tui.core.text.words import Words, _, joined
from ultenor_tui.exchange.library.catalogue import Catalogue, Item
from ultenor_tui.exchange.library.creatures import open_library
from ultenor_tui.systems import DEFAULT_GAME, find_game
from ultenor_tui.ui.drawing.cache import Kept, scrolled
from ultenor_tui.ui.drawing.lines import Line, clipped, padded, text_width, width_of, wrapped
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.library import errands
from ultenor_tui.ui.library.details import draw_details, head_count
from ultenor_tui.ui.library.importing import offer_creatures, pasted_creatures
from ultenor_tui.ui.modes.editor import Editor
from ultenor_tui.ui.screen import Screen
from ultenor_tui.ui.shell import Shell

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen

_STEPS = {"down": 1, "up": -1, "pagedown": 10, "pageup": -10}
_COUNTED = re.compile(r"([1-9][0-9]{0,2}) +(.*)")
_LONGEST_SEARCH = 40
_FOOTER_HEIGHT = 2
_LEAST_KIND = 4


class LibraryScreen(Screen):
    def __init__(
        self,
        shell: Shell,
        game: Game | None = None,
        table: EncounterScreen | None = None,
        setups_only: bool = False,
    ) -> None:
        """`table` is the encounter beneath, to which things are added."""
        super().__init__(shell)
        self.table, self.setups_only = table, setups_only
        self._search, self._details = Editor(), Kept()
        self._lit = self._offset = 0
        self.open_game(game or find_game(DEFAULT_GAME))

    @property
    def item(self) -> Item | None:
        return self._found[self._lit] if self._found else None

    @property
    def wanted(self) -> tuple[int, str]:
        """How many, and of what: `4 orc` searches for orc."""
        counted = _COUNTED.fullmatch(self._search.text)
        return (int(counted[1]), counted[2].strip()) if counted else (1, self._search.text.strip())

    def open_game(self, game: Game) -> None:
        self.shell.learn(game)
        self.library = open_library(game)
        self.library.refresh()
        self.reload()

    def reload(self, lit: str = "") -> None:
        """After a change to the library. It lights the user's own item of that name, if given."""
        self.catalogue = Catalogue(self.library, self.voice.language)
        self.revision += 1
        self._narrow()
        if lit and all(item.name != lit for item in self._found):
            self.search_for("")
        places = (place for place, item in enumerate(self._found) if item.name == lit)
        self._lit = next(places, self._lit)

    def search_for(self, text: str) -> None:
        self._search.set(text)
        self._lit = 0
        self._narrow()

    def press(self, key: str) -> None:
        if key in _STEPS:
            self._lit = max(0, min(len(self._found) - 1, self._lit + _STEPS[key]))
        elif key == "enter" and (first := errands.offered(self)[0]).key == "enter":
            first.choose()
        elif key in ("tab", "enter", "f1"):
            errands.show_menu(self)
        elif key == "escape" or (key == "backspace" and not self._search.text):
            self.shell.close()
        else:
            before = self._search.text
            self._search.press(key)
            if self._search.text != before:
                self._lit = 0
                self._narrow()

    def paste(self, text: str) -> None:
        if len(text.strip()) <= _LONGEST_SEARCH and len(text.strip().splitlines()) < 2:
            self.search_for(self._search.text + text.strip())
        elif self.shell.is_local:
            offer_creatures(self, self.library, pasted_creatures(self.library, text), self.reload)

    def draw(self, surface: Surface) -> None:
        footer = self.footer(surface.width - 2)[3 - surface.height :]
        self._draw_bar(surface)
        body = surface.part(0, 1, surface.width, surface.height - 1 - max(_FOOTER_HEIGHT, len(footer)) - 1)
        if cover := self.covering():
            cover.draw(body)
        else:
            left = max(28, min(48, surface.width * 2 // 5))
            self._draw_list(body.part(0, 0, left, body.height))
            body.divide(left)
            self._draw_details(body.part(left + 1, 0, body.width, body.height))
        surface.part(0, 1 + body.height, surface.width, 1).titled("")
        surface.lines(footer, 1, surface.height - len(footer))

    def idle_footer(self, width: int) -> list[Line]:
        label = self.voice(_("Search")) + " › "
        typed = self._search.line(width - text_width(label))
        advice = "" if self._search.text or self.setups_only else _("a name, or a number and a name: 4 orc")
        hints = [(each.key, each.label) for each in errands.offered(self)[:1] if each.key == "enter"]
        hints += [("tab", _("more")), ("escape", _("close"))]
        return [[(label, "title"), *typed, *self.voice.line(advice, "dim")], *self.voice.hints(hints, width)]

    def _narrow(self) -> None:
        found = self.catalogue.search(self.wanted[1])
        self._found = [item for item in found if not item.is_creature] if self.setups_only else found
        self._lit = max(0, min(self._lit, len(self._found) - 1))

    def _draw_bar(self, surface: Surface) -> None:
        title = [(self.voice(_("Library")), "bar title"), (" · " + self.library.game.title, "bar")]
        here = self.voice.line(head_count(self.table.view.state) if self.table else "", "bar dim")
        here = clipped(here, surface.width - width_of(title) - 5)
        surface.write(0, 0, " " * surface.width, "bar")
        surface.line(0, title, 1)
        surface.line(0, here, surface.width - width_of(here) - 1)

    def _draw_list(self, surface: Surface) -> None:
        total = len(self._found)
        body = surface.titled(self.voice(_("Found: {count}", count=total)))
        self._offset = scrolled(self._offset, self._lit, self._lit, total, body.height)
        for y, item in enumerate(self._found[self._offset : self._offset + body.height]):
            is_lit = self._offset + y == self._lit
            kind = self.voice.line(item.description, "warning" if item.problem else "dim")
            name = self.voice.line(item.shown, "heroes" if item.kind == "hero" else "")
            room = body.width - width_of(name) - 3
            if item.problem:
                kind = clipped(kind, max(_LEAST_KIND, room))
            elif width_of(kind) > min(room, body.width // 3):  # the details say it too
                kind = []
            line = [
                ("▶" if is_lit else " ", "key"),
                *padded(name, body.width - width_of(kind) - 3),
                (" ", ""),
            ]
            body.line(y, line + kind, 0, "selected" if is_lit else "")

    def _draw_details(self, surface: Surface) -> None:
        def paint(picture: Surface) -> None:
            if self.item:
                draw_details(picture, self.voice, self.catalogue, self.item)
            else:
                lines = wrapped(self.voice.line(self._when_empty(), "dim"), picture.width - 2)
                picture.titled("").lines(lines, 1)

        self._details.draw(surface, (self.item, self.revision, self.voice), paint)

    def _when_empty(self) -> Words:
        advice = _("To add many at once, paste a stat block or rows of a spreadsheet with their headings.")
        return joined(_("Nothing matches."), advice if self.shell.is_local else "", by=" ")
