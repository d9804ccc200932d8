"""Building an encounter from the library: add, put down on the map, and come back for more."""

from collections.abc import Callable, Sequence
from functools import partial

from ultenor_tui.commands.verbs.table.moving import free_spot
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.values.fields import TABLE
from ultenor_tui.exchange.library.catalogue import Item
from ultenor_tui.exchange.library.files import file_stem
from ultenor_tui.exchange.library.setups import AlreadyThere, named, setups_of
from ultenor_tui.runner.opening import create_save
from ultenor_tui.store.paths import saves_folder, unused_path
from ultenor_tui.ui.controller import Controller
from ultenor_tui.ui.dialogs import menu
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.picker import Picker
from ultenor_tui.ui.encounter.table.placing import Placing
from ultenor_tui.ui.library.controller import LibraryController
from ultenor_tui.ui.text.voice import Hint


def add(browser: LibraryController, item: Item, **how: str | bool) -> None:
    # The count is always given, since a name may be a number.
    usual = Command(
        "add",
        browser.wanted[0],
        item.name,
        like=item.shipped and item.name,
        side=browser.catalogue.creature(item).side,
    )
    _join(browser, usual.plus(**how).line)


def bring_party(browser: LibraryController, item: Item) -> None:
    _join(browser, Command("party", item.name).line)


def borrow_map(browser: LibraryController, item: Item) -> None:
    # Otherwise the table would close in on the first to be put down, and lose the rest of the map.
    _run(browser, Command("map", _reference(browser, item)).line).run("zoom fit")
    browser.search_for("")
    browser.tell(_("The map is on the table. Now add those who stand on it."))


def play(browser: LibraryController, item: Item) -> None:
    encounter = browser.encounter
    if encounter is None:
        open_copy(browser, item)
        return

    def go_on() -> None:
        encounter.run(Command("encounter", _reference(browser, item)).line)
        browser.host.close()

    if encounter.view.state.fighting and not browser.setups_only:
        going = menu.Item("g", _("take the heroes there"), go_on)
        browser.enter(menu.Menu(browser, _("This ends the fight."), [going], default=None))
    else:
        go_on()


def open_copy(browser: LibraryController, item: Item) -> None:
    """In a save of its own, where it can be played, or changed and kept again."""
    path, source = unused_path(saves_folder(), file_stem(item.name)), browser.catalogue.path_of(item)
    encounter = browser.play(create_save(path, browser.game, source, None, browser.voice.language))
    browser.host.open(encounter)
    verb = "keep-party" if item.kind == "parties" else "keep-encounter"
    if not item.shipped:
        encounter.tell(
            _(
                "This is a copy. To keep your changes: {line}",
                line=Command(verb, item.name, replace=True).line,
            )
        )


def keeping(
    browser: Controller, encounter: Encounter, line: str, then: Callable[[], object] = lambda: None
) -> None:
    """Gives a line that stores something, and asks before it writes over anything."""

    def keep(line: str) -> None:
        encounter.run(line)
        encounter.notice, browser.notice = None, encounter.notice
        then()

    try:
        keep(line)
    except AlreadyThere as there:
        question = _("The library already has “{name}”.", name=there.name)
        replacing = menu.Item("r", _("write over it"), partial(keep, Command(line, replace=True).line))
        browser.enter(menu.Menu(browser, question, [replacing], default=None))


def keep_someone(browser: LibraryController, encounter: Encounter) -> None:
    """The choice is made on the table, and the library then shows what was kept."""

    def chosen(whom: list[Combatant]) -> None:
        browser.host.open(browser)
        name = whom[0].name if whom[0].is_hero else whom[0].kind
        keeping(browser, encounter, Command("keep", whom).line, partial(browser.reload, name))

    first = encounter.board.in_focus(encounter.view)
    candidates = sorted(encounter.view.lineup, key=lambda who: who is not first)
    encounter.enter(Picker(encounter, _("Keep in the library"), chosen, many=True, candidates=candidates))
    browser.host.close()


def put_down(encounter: Encounter, whom: list[Combatant], then: Callable[[], object] = lambda: None) -> None:
    """One after another by the cursor, unless the miniatures are real."""
    if whom and TABLE.of(encounter.view.state) != "physical":
        encounter.enter(PlacingEach(encounter, whom, then))
    else:
        then()


class PlacingEach(Placing):
    """Cancelling leaves those who remain off the table."""

    def __init__(
        self,
        encounter: Encounter,
        whom: list[Combatant],
        then: Callable[[], object],
        near: Point | None = None,
    ) -> None:
        pane, state = encounter.board.table, encounter.view.state
        mates = [who.at for who in state.combatants.values() if who.at and who.side == whom[0].side]
        middle = (state.table.width // 2, state.table.height // 2)
        pane.cursor = free_spot(state, whom[0], near or pane.cursor or (mates[-1] if mates else middle))
        super().__init__(encounter, whom[:1])
        self._waiting, self._then = whom, then

    def use(self, key: str) -> bool:
        if key not in ("enter", " "):
            return False
        self._whom, here = self._waiting if key == " " else self._waiting[:1], self.cursor
        super().use("enter")
        if rest := self._waiting[len(self._whom) :]:
            self.owner.enter(PlacingEach(self.owner, rest, self._then, here))
        else:
            self._then()
        return True

    def readout(self) -> tuple[Words, Sequence[Cell], Sequence[Hint]]:
        title, cells, hints = super().readout()
        together = [(" ", _("all {count} here", count=len(self._waiting)))] * (len(self._waiting) > 1)
        return title, cells, [hints[0], *together, *hints[2:]]


def _join(browser: LibraryController, line: str) -> None:
    before = browser.encounter.view.state.combatants if browser.encounter else {}
    encounter, host = _run(browser, line), browser.host
    state = encounter.view.state
    browser.search_for("")
    newcomers = [who for who in state.combatants.values() if who.id not in before]
    # Before the fight, the narrator is building, and most likely wants someone else next.
    if state.fighting or (newcomers and TABLE.of(state) != "physical"):
        host.close()
        put_down(encounter, newcomers, (lambda: None) if state.fighting else partial(host.open, browser))


def _run(browser: LibraryController, line: str) -> Encounter:
    """On the encounter beneath the library, which is begun if there is none."""
    if browser.encounter is None:
        voice = browser.voice
        path = unused_path(saves_folder(), file_stem(voice(_("encounter"))))
        browser.encounter = browser.play(create_save(path, browser.game, language=voice.language))
        browser.host.replace(browser.encounter)
        browser.host.open(browser)
    browser.encounter.run(line)
    return browser.encounter


def _reference(browser: LibraryController, item: Item) -> str:
    """By name, unless the name would find something else first."""
    first = named(setups_of(browser.game), item.name)
    is_meant = first and first.path == browser.catalogue.path_of(item) and "." not in item.name
    return item.name if is_meant or not browser.viewer.is_local else item.file
