"""The home screen: saves, what was prepared, examples, and what was deleted."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ultenor_tui.core.text.words import Words, _
from ultenor_tui.store import save_list
from ultenor_tui.store.paths import saves_folder
from ultenor_tui.ui.drawing.lines import Line
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.home import errands
from ultenor_tui.ui.home.banner import draw_banner
from ultenor_tui.ui.home.listing_pane import Tab, draw_listings, draw_tabs
from ultenor_tui.ui.home.listings import Kind, Listing, examples, own_setups, read_listing, unread
from ultenor_tui.ui.home.preview import Preview
from ultenor_tui.ui.screen import Screen
from ultenor_tui.ui.shell import Shell

_AFTER_FIRST_PAINT_SECONDS = 0.03
_READ_AT_ONCE = 12
_SIDE_BY_SIDE_WIDTH = 130
_MOVES = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -(10**9), "end": 10**9}
_TURNS = {"right": 1, "tab": 1, "left": -1, "shift+tab": -1}
_HOW_TO_PREPARE = _(
    "Encounters and parties that you keep wait here: type keep-encounter or keep-party in a fight."
)


class Errand(NamedTuple):
    key: str
    label: Words
    run: Callable[["HomeScreen", Listing], None]


_DELETE = Errand("d", _("delete"), errands.delete)
_REPLAY = Errand("v", _("replay"), errands.replay)
_RENAME = Errand("r", _("rename"), errands.rename)
_FOR_DAMAGED = (Errand("enter", _("recover"), errands.rescue), _RENAME, _DELETE)
_FOR_KIND: dict[Kind, tuple[Errand, ...]] = {
    "save": (
        Errand("enter", _("resume"), errands.resume),
        _REPLAY,
        _RENAME,
        Errand("c", _("copy"), errands.copy),
        _DELETE,
        Errand("f", _("sequel"), errands.bring_the_party),
    ),
    "deleted": (Errand("enter", _("restore"), errands.restore), _REPLAY),
    "demo": (Errand("enter", _("try it, with a guide"), errands.start_example),),
    "prepared": (Errand("enter", _("play a fresh copy"), errands.start_example),),
    "party": (Errand("enter", _("new encounter"), errands.bring_the_party),),
    "recorded": (Errand("enter", _("watch"), errands.replay), _REPLAY),
}
_ANYWHERE: dict[str, tuple[Words, Callable[["HomeScreen"], None]]] = {
    "n": (_("new encounter"), errands.new_encounter),
    "L": (_("library"), errands.open_library),
    "l": ("", errands.open_library),
    "o": (_("language"), errands.choose_language),
    "u": ("", errands.undo_deletion),
    "q": (_("quit"), lambda home: home.shell.close()),
}


class HomeScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.saves = Tab(_("Your saves"), _("No saves yet. Press n for a new encounter, or try an example."))
        self.prepared = Tab(_("Prepared"), _HOW_TO_PREPARE, own_setups)
        self.examples = Tab(_("Examples"), "", examples)
        self.deleted = Tab(_("Deleted"), _("Saves that you delete wait here, and can be restored."))
        self.tabs = (self.saves, self.prepared, self.examples, self.deleted)
        self.just_deleted: list[Path] = []
        self._preview = Preview(shell)
        self._reloads = 0
        self._list_files()
        self.tab = self.saves if self.saves.listings else self.examples

    def opened(self) -> None:
        self.shell.host.later(_AFTER_FIRST_PAINT_SECONDS, partial(self.reload, with_examples=True))

    def resumed(self) -> None:
        """A save that has just been played is the one to go on with."""
        before = self.saves.listings[:1]
        self.reload()
        if [each.path for each in self.saves.listings[:1]] != [each.path for each in before]:
            self.tab, self.saves.cursor = self.saves, 0

    def reload(self, with_examples: bool = False) -> None:
        """Names are listed at once, and the rest follows as the files are read."""
        self._list_files()
        self._reloads += 1
        self._read_on(self._reloads, [*self.saves.listings, *self.deleted.listings])
        for tab in (self.examples, self.prepared) if with_examples else (self.prepared,):
            if tab.read:
                self.shell.host.in_background(partial(tab.read, self.voice.language), tab.show)

    def point_at(self, path: Path) -> None:
        self.reload()
        paths = [each.path for each in self.saves.listings]
        self.tab, self.saves.cursor = self.saves, paths.index(path) if path in paths else 0

    def press(self, key: str) -> None:
        if self.tab.read and not self.tab.has_arrived:  # A key typed ahead must not be lost.
            self.tab.show(self.tab.read(self.voice.language))
        errand = next(
            (each for each in self._errands() if each.key == ("d" if key == "delete" else key)), None
        )
        if errand and self.tab.chosen:
            errand.run(self, self.tab.chosen)
        elif key in _MOVES:
            self.tab.move(_MOVES[key])
        elif key in _TURNS:
            self.tab = self.tabs[(self.tabs.index(self.tab) + _TURNS[key]) % len(self.tabs)]
        elif key in _ANYWHERE:
            _ANYWHERE[key][1](self)

    def draw(self, surface: Surface) -> None:
        voice, width, footer = self.voice, surface.width, self.footer(surface.width - 2)
        top = draw_banner(surface, voice)
        body = surface.part(0, top, width, surface.height - top - max(2, len(footer)) - 1)
        left = max(78, width // 2) if width >= _SIDE_BY_SIDE_WIDTH else width
        spare = body.height // 3 if body.height > 10 else 0
        upper = min(body.height - spare, 3 + max(5, *(len(tab.listings) for tab in self.tabs)))
        draw_tabs(body.part(0, 0, left, upper), voice, self.tabs, self.tab)
        draw_listings(body.part(0, 1, left, upper - 1), voice, self.tab)
        if self._reloads:
            self._preview.look_at(self.tab.chosen)
        self._preview.draw_story(body.part(0, upper, left, body.height))
        if left < width:
            body.divide(left)
            self._preview.draw_table(body.part(left + 1, 0, width, body.height))
        surface.write(0, top + body.height, "─" * width, "border")
        surface.lines(footer, 1, surface.height - len(footer))

    def idle_footer(self, width: int) -> list[Line]:
        own = self.voice.hints([(each.key, each.label) for each in self._errands()], width)
        always = [("←→", _("lists")), *((key, label) for key, (label, _run) in _ANYWHERE.items() if label)]
        return [*own, *self.voice.hints(always, width)]

    def _errands(self) -> tuple[Errand, ...]:
        chosen = self.tab.chosen
        if chosen is None:
            return ()
        return _FOR_DAMAGED if chosen.problem and chosen.kind == "save" else _FOR_KIND[chosen.kind]

    def _list_files(self) -> None:
        places: tuple[tuple[Tab, Kind, Path], ...] = (
            (self.saves, "save", saves_folder()),
            (self.deleted, "deleted", save_list.deleted_folder()),
        )
        for tab, kind, folder in places:
            known = {each.path: each for each in tab.listings}
            tab.show([known.get(path) or unread(kind, path) for path in save_list.saves_in(folder)])

    def _read_on(self, reload: int, waiting: list[Listing]) -> None:
        """A few at a time, and only while this screen is the one in use."""

        def read() -> dict[Path, Listing]:
            return {each.path: read_listing(each.kind, each.path) for each in waiting[:_READ_AT_ONCE]}

        def arrived(fresh: dict[Path, Listing]) -> None:
            if reload == self._reloads:
                for tab in (self.saves, self.deleted):
                    tab.show([fresh.get(each.path, each) for each in tab.listings])
                self._read_on(reload, waiting[_READ_AT_ONCE:])

        if waiting and self.shell.screens[-1:] == [self]:
            self.shell.host.in_background(read, arrived)
