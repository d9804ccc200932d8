"""Building an encounter from the library: add, put down on the map, and come back for more."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ultenor_tui.commands.verbs.moving import free_spot
from ultenor_tui.core.rules.command import naming, quote
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.values.fields import TABLE
from ultenor_tui.exchange.library.catalogue import Item
from ultenor_tui.exchange.library.files import file_stem
from ultenor_tui.exchange.library.setups import AlreadyThere, named, setups_of
from ultenor_tui.runner.opening import create_save
from ultenor_tui.store.paths import saves_folder, unused_path
from ultenor_tui.ui.drawing.voice import Hint
from ultenor_tui.ui.encounter.picker import Picker
from ultenor_tui.ui.encounter.screen import EncounterScreen
from ultenor_tui.ui.modes import menu
from ultenor_tui.ui.screen import Screen
from ultenor_tui.ui.table.placing import Placing

if TYPE_CHECKING:
    from ultenor_tui.ui.library.screen import LibraryScreen


def add(screen: LibraryScreen, item: Item, how: str = "") -> None:
    side = "" if how.startswith("side=") else f"side={screen.catalogue.creature(item).side}"
    like = f"like={quote(item.name)}" if item.shipped else ""
    _join(screen, adding(item.name, like, side, how, count=screen.wanted[0]))


def adding(name: str, *arguments: str, count: int = 1) -> str:
    """With the count always given, since a name may be a number."""
    return " ".join(filter(None, ("add", str(count), quote(name), *arguments)))


def bring_party(screen: LibraryScreen, item: Item) -> None:
    _join(screen, f"party {quote(item.name)}")


def borrow_map(screen: LibraryScreen, item: Item) -> None:
    # Otherwise the table would close in on the first to be put down, and lose the rest of the map.
    _run(screen, f"map {quote(_reference(screen, item))}").run("zoom fit")
    screen.search_for("")
    screen.tell(_("The map is on the table. Now add those who stand on it."))


def play(screen: LibraryScreen, item: Item) -> None:
    table = screen.table
    if table is None:
        open_copy(screen, item)
        return

    def go_on() -> None:
        table.run(f"encounter {quote(_reference(screen, item))}")
        screen.shell.close()

    if table.view.state.fighting and not screen.setups_only:
        going = menu.Item("g", _("take the heroes there"), go_on)
        screen.enter(menu.Menu(screen, _("This ends the fight."), [going], default=None))
    else:
        go_on()


def open_copy(screen: LibraryScreen, item: Item) -> None:
    """On a table of its own, where it can be played, or changed and kept again."""
    shell, source = screen.shell, screen.catalogue.path_of(item)
    path = unused_path(saves_folder(), file_stem(item.name))
    table = EncounterScreen(
        shell, create_save(path, screen.library.game.id, source, None, shell.voice.language)
    )
    shell.open(table)
    verb = "keep-party" if item.kind == "parties" else "keep-encounter"
    if not item.shipped:
        table.tell(
            _("This is a copy. To keep your changes: {line}", line=f"{verb} {quote(item.name)} replace")
        )


def keeping(
    screen: Screen, table: EncounterScreen, line: str, then: Callable[[], object] = lambda: None
) -> None:
    """Gives a line that stores something, and asks before it writes over anything."""

    def keep(line: str) -> None:
        table.run(line)
        table.notice, screen.notice = None, table.notice
        then()

    try:
        keep(line)
    except AlreadyThere as there:
        question = _("The library already has “{name}”.", name=there.name)
        replacing = menu.Item("r", _("write over it"), partial(keep, line + " replace"))
        screen.enter(menu.Menu(screen, question, [replacing], default=None))


def keep_someone(screen: LibraryScreen, table: EncounterScreen) -> None:
    """The choice is made on the table, and the library then shows what was kept."""

    def chosen(whom: list[Combatant]) -> None:
        screen.shell.open(screen)
        name = whom[0].name if whom[0].is_hero else whom[0].kind
        keeping(screen, table, f"keep {naming(*whom)}", partial(screen.reload, name))

    first = table.board.in_focus(table.view)
    candidates = sorted(table.view.lineup, key=lambda who: who is not first)
    table.enter(Picker(table, _("Keep in the library"), chosen, many=True, candidates=candidates))
    screen.shell.close()


def put_down(
    table: EncounterScreen, whom: list[Combatant], then: Callable[[], object] = lambda: None
) -> None:
    """One after another by the cursor, unless the miniatures are real."""
    if whom and TABLE.of(table.view.state) != "physical":
        table.enter(PlacingEach(table, whom, then))
    else:
        then()


class PlacingEach(Placing):
    """Cancelling leaves those who remain off the table."""

    def __init__(
        self,
        screen: EncounterScreen,
        whom: list[Combatant],
        then: Callable[[], object],
        near: Point | None = None,
    ) -> None:
        pane, state = screen.board.table, screen.view.state
        mates = [who.at for who in state.combatants.values() if who.at and who.side == whom[0].side]
        middle = (state.table.width // 2, state.table.height // 2)
        pane.cursor = free_spot(state, whom[0], near or pane.cursor or (mates[-1] if mates else middle))
        super().__init__(screen, whom[:1])
        self._waiting, self._then = whom, then

    def use(self, key: str) -> bool:
        if key not in ("enter", " "):
            return False
        self._whom, here = self._waiting if key == " " else self._waiting[:1], self.cursor
        super().use("enter")
        if rest := self._waiting[len(self._whom) :]:
            self.screen.enter(PlacingEach(self.screen, rest, self._then, here))
        else:
            self._then()
        return True

    def readout(self) -> tuple[Words, Sequence[Cell], Sequence[Hint]]:
        title, cells, hints = super().readout()
        together = [(" ", _("all {count} here", count=len(self._waiting)))] * (len(self._waiting) > 1)
        return title, cells, [hints[0], *together, *hints[2:]]


def _join(screen: LibraryScreen, line: str) -> None:
    before = screen.table.view.state.combatants if screen.table else {}
    table, shell = _run(screen, line), screen.shell
    state = table.view.state
    shell.close()
    screen.search_for("")
    newcomers = [who for who in state.combatants.values() if who.id not in before]
    # Before the fight, the narrator is building, and most likely wants someone else next.
    put_down(table, newcomers, (lambda: None) if state.fighting else partial(shell.open, screen))


def _run(screen: LibraryScreen, line: str) -> EncounterScreen:
    """On the encounter beneath the library, which is begun if there is none."""
    shell = screen.shell
    if screen.table is None:
        path = unused_path(saves_folder(), file_stem(shell.voice(_("encounter"))))
        screen.table = EncounterScreen(
            shell, create_save(path, screen.library.game.id, language=shell.voice.language)
        )
        # Closing first would leave the app if the library were its only screen.
        shell.screens.remove(screen)
        shell.open(screen.table)
        shell.open(screen)
    screen.table.run(line)
    return screen.table


def _reference(screen: LibraryScreen, item: Item) -> str:
    """By name, unless the name would find something else first."""
    first = named(setups_of(screen.library.game), item.name)
    is_meant = first and first.path == screen.catalogue.path_of(item) and "." not in item.name
    return item.name if is_meant or not screen.shell.is_local else item.file
