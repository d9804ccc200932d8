"""What the library shows: its search, and the item that is lit."""

import re
from collections.abc import Callable

from ultenor_tui.core.game import Game
from ultenor_tui.core.text.words import Words, _, _n, joined
from ultenor_tui.exchange.library.catalogue import Catalogue, Item
from ultenor_tui.exchange.library.creatures import open_library
from ultenor_tui.runner.runner import Runner
from ultenor_tui.systems import DEFAULT_GAME, find_game
from ultenor_tui.ui.controller import Controller, Host, Prompting, Typing
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.library.importing import offer_creatures, pasted_creatures

_COUNTED = re.compile(r"([1-9][0-9]{0,2}) +(.*)")
_LONGEST_SEARCH = 40


class LibraryController(Controller):
    screen = "library"

    def __init__(
        self,
        host: Host,
        play: Callable[[Runner], Encounter],
        game: Game | None = None,
        encounter: Encounter | None = None,
        setups_only: bool = False,
    ) -> None:
        """`encounter` is the one beneath, to which things are added. `play` begins another."""
        super().__init__(host)
        self.play, self.encounter, self.setups_only = play, encounter, setups_only
        self._search = Typing(
            _("Search"), placeholder="" if setups_only else _("a name, or a number and a name: 4 orc")
        )
        self.lit = 0
        self.open_game(game or find_game(DEFAULT_GAME))

    @property
    def game(self) -> Game:
        return self.library.game

    @property
    def typing(self) -> Typing | None:
        return self.gesture.typing if self.gesture else self._search

    @property
    def item(self) -> Item | None:
        return self.found[self.lit] if self.found else None

    @property
    def wanted(self) -> tuple[int, str]:
        """How many, and of what: `4 orc` searches for orc."""
        counted = _COUNTED.fullmatch(self._search.text)
        return (int(counted[1]), counted[2].strip()) if counted else (1, self._search.text.strip())

    def open_game(self, game: Game) -> None:
        self.viewer.learn(game)
        self.library = open_library(game)
        self.library.refresh()
        self.reload()

    def reload(self, lit: str = "") -> None:
        """After a change to the library. It lights the user's own item of that name, if given."""
        self.catalogue = Catalogue(self.library, self.voice.language)
        self.revision += 1
        self._narrow()
        if lit and all(item.name != lit for item in self.found):
            self.search_for("")
        places = (place for place, item in enumerate(self.found) if item.name == lit)
        self.lit = next(places, self.lit)

    def search_for(self, text: str) -> None:
        self._search.set(text)
        self.lit = 0
        self._narrow()

    def light(self, place: int) -> None:
        self.lit = max(0, min(len(self.found) - 1, place))

    def is_text(self, key: str) -> bool:
        return super().is_text(key) if self.gesture else self._search.takes(key)

    def receive_edit(self) -> None:
        super().receive_edit()
        if self._search.text != self._sought:
            self.lit = 0
            self._narrow()

    def paste(self, text: str) -> None:
        if len(text.strip()) <= _LONGEST_SEARCH and len(text.strip().splitlines()) < 2:
            self.search_for(self._search.text + text.strip())
        elif self.viewer.is_local:
            offer_creatures(self, self.library, pasted_creatures(self.library, text), self.reload)

    def prompting(self, width: int) -> Prompting:
        shown = super().prompting(width)
        if self.gesture:
            return shown
        hints = [("enter", label)] if (label := self.usual_use()) else []
        hints += [("tab", _("more")), ("escape", _("close"))]
        return Prompting(shown.above, self._search, self.voice.hints(hints, width))

    def usual_use(self) -> Words:
        """What Enter does."""
        item, (count, name) = self.item, self.wanted
        if item is None:
            return _("create “{name}”", name=name) if name and self.viewer.is_local else ""
        if item.problem:
            return ""
        if item.is_creature:
            adding = _n("add to the encounter", "add {count} to the encounter", count=count)
            return adding if self.encounter else _("build an encounter with it")
        if item.kind == "parties":
            return _("bring the party in")
        return _("take the heroes there") if self.encounter else _("play it")

    def _narrow(self) -> None:
        found = self.catalogue.search(self.wanted[1])
        self.found = [item for item in found if not item.is_creature] if self.setups_only else found
        self._sought = self._search.text
        self.light(self.lit)

    def when_empty(self) -> Words:
        advice = _("To add many at once, paste a stat block or rows of a spreadsheet with their headings.")
        return joined(_("Nothing matches."), advice if self.viewer.is_local else "", by=" ")
