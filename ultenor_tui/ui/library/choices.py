"""All that can be done from the library's list, to the item that is lit and besides."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.text.words import Words, _
from ultenor_tui.core.values.kinds import NAME
from ultenor_tui.exchange.games.finding import playable_games
from ultenor_tui.exchange.library import catalogue
from ultenor_tui.exchange.library.creature import Creature
from ultenor_tui.exchange.library.files import discard_file
from ultenor_tui.exchange.library.setups import Kind, copy_setup
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.dialogs.prompt import Prompt
from ultenor_tui.ui.library import building
from ultenor_tui.ui.library.controller import LibraryController
from ultenor_tui.ui.library.form import CreatureForm
from ultenor_tui.ui.library.importing import ask_for_file


def offered(browser: LibraryController) -> list[Item]:
    """The usual one is first, on Enter."""
    item = browser.item
    choices = list(_using(browser, item)) if item and not item.problem else []
    if browser.viewer.is_local:
        if not item and (name := browser.wanted[1]):
            choices.append(Item("enter", browser.usual_use(), partial(_create, browser, name)))
        choices += _changing(browser, item) if item else ()
        choices += [
            Item("n", _("new creature"), partial(_ask, browser, _("Name"), partial(_create, browser))),
            Item("i", _("import a file"), partial(ask_for_file, browser, browser.library, browser.reload)),
        ]
    if browser.encounter:
        title = browser.encounter.view.state.title
        choices += [
            Item("s", _("keep a combatant"), partial(building.keep_someone, browser, browser.encounter)),
            Item("k", _("keep this encounter"), partial(_keep, browser, "keep-encounter", title)),
            Item("p", _("keep the party"), partial(_keep, browser, "keep-party", "")),
        ]
    else:
        choices.append(Item("g", _("another game"), partial(_choose_game, browser)))
    return choices


def use_item(browser: LibraryController) -> None:
    if (first := offered(browser)[0]).key == "enter":
        first.choose()
    else:
        show_menu(browser)


def show_menu(browser: LibraryController) -> None:
    choices = [each._replace(key="o") if each.key == "enter" else each for each in offered(browser)]
    browser.enter(Menu(browser, browser.item.shown if browser.item else _("Library"), choices))


def _using(browser: LibraryController, item: catalogue.Item) -> Iterator[Item]:
    if item.is_creature:
        count, add = browser.wanted[0], partial(building.add, browser, item)
        yield Item("enter", browser.usual_use(), add)
        if item.kind == "creature":
            yield Item("h", _("add hidden"), partial(add, hidden=True))
            yield Item("a", _("add as an ally"), partial(add, side="heroes"))
        if count > 1:
            yield Item("t", _("add as one group"), partial(add, group=True))
    elif item.kind == "parties":
        yield Item("enter", browser.usual_use(), partial(building.bring_party, browser, item))
    else:
        yield Item("enter", browser.usual_use(), partial(building.play, browser, item))
        yield Item("m", _("use its map"), partial(building.borrow_map, browser, item))


def _changing(browser: LibraryController, item: catalogue.Item) -> Iterator[Item]:
    if not item.problem:
        if item.is_creature:
            yield Item("e", _("edit"), lambda: _edit(browser, browser.catalogue.creature(item)))
        else:
            yield Item("e", _("edit"), partial(building.open_copy, browser, item))
        yield Item(
            "c", _("copy"), partial(_ask, browser, _("Name of the copy"), partial(_copy, browser, item))
        )
    if not item.shipped:
        yield Item("x", _("delete"), partial(_confirm_delete, browser, item))


def _ask(browser: LibraryController, label: Words, accept: Callable[[str], None], text: str = "") -> None:
    browser.enter(Prompt(browser, label, lambda name: accept(NAME.read(name)), text))


def _create(browser: LibraryController, name: str) -> None:
    _edit(browser, _store_new(browser, Creature(NAME.read(name), {})))


def _edit(browser: LibraryController, creature: Creature) -> None:
    browser.enter(CreatureForm(browser, creature))


def _copy(browser: LibraryController, item: catalogue.Item, name: str) -> None:
    if item.is_creature:
        _edit(browser, _store_new(browser, replace(browser.catalogue.creature(item), name=name, imported="")))
    else:
        kind: Kind = "parties" if item.kind == "parties" else "encounters"
        browser.reload(copy_setup(browser.game.id, kind, browser.catalogue.path_of(item), name).stem)


def _store_new(browser: LibraryController, creature: Creature) -> Creature:
    if browser.library.path_of(creature.name):
        raise Refusal(_("The library already has “{name}”.", name=creature.name))
    stored = browser.library.store(creature)
    browser.reload(stored.name)
    return stored


def _confirm_delete(browser: LibraryController, item: catalogue.Item) -> None:
    def delete() -> None:
        kept = discard_file(browser.catalogue.path_of(item))
        browser.library.refresh()
        browser.reload()
        browser.tell(_("Deleted. The file is now {path}", path=kept))

    browser.enter(Menu(browser, _("Delete “{name}”?", name=item.shown), [Item("x", _("delete"), delete)]))


def _keep(browser: LibraryController, verb: str, name: str) -> None:
    def keep(name: str) -> None:
        assert browser.encounter is not None
        building.keeping(browser, browser.encounter, Command(verb, name).line, browser.reload)

    _ask(browser, _("Name"), keep, name)


def _choose_game(browser: LibraryController) -> None:
    games = playable_games()
    items = [
        Item(str(n), game.shown_title, partial(browser.open_game, game)) for n, game in enumerate(games, 1)
    ]
    browser.enter(Menu(browser, _("Game"), items))
