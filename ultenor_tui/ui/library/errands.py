"""All that can be done from the library's list, to the item that is lit and besides."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import quote
from ultenor_tui.core.text.words import Words, _, _n
from ultenor_tui.core.values.kinds import NAME
from ultenor_tui.exchange.library import catalogue
from ultenor_tui.exchange.library.creature import Creature
from ultenor_tui.exchange.library.files import discard_file
from ultenor_tui.exchange.library.setups import Kind, copy_setup
from ultenor_tui.systems import find_game, game_ids
from ultenor_tui.ui.library import building
from ultenor_tui.ui.library.form import CreatureForm
from ultenor_tui.ui.library.importing import ask_for_file
from ultenor_tui.ui.modes.menu import Item, Menu
from ultenor_tui.ui.modes.prompt import Prompt

if TYPE_CHECKING:
    from ultenor_tui.ui.library.screen import LibraryScreen


def offered(screen: LibraryScreen) -> list[Item]:
    """The usual one is first, on Enter."""
    item = screen.item
    errands = list(_using(screen, item)) if item and not item.problem else []
    if screen.shell.is_local:
        if not item and (name := screen.wanted[1]):
            errands.append(Item("enter", _("create “{name}”", name=name), partial(_create, screen, name)))
        errands += _changing(screen, item) if item else ()
        errands += [
            Item("n", _("new creature"), partial(_ask, screen, _("Name"), partial(_create, screen))),
            Item("i", _("import a file"), partial(ask_for_file, screen, screen.library, screen.reload)),
        ]
    if screen.table:
        title = screen.table.view.state.title
        errands += [
            Item("s", _("keep a combatant"), partial(building.keep_someone, screen, screen.table)),
            Item("k", _("keep this encounter"), partial(_keep, screen, "keep-encounter", title)),
            Item("p", _("keep the party"), partial(_keep, screen, "keep-party", "")),
        ]
    else:
        errands.append(Item("g", _("another game"), partial(_choose_game, screen)))
    return errands


def show_menu(screen: LibraryScreen) -> None:
    errands = [each._replace(key="o") if each.key == "enter" else each for each in offered(screen)]
    screen.enter(Menu(screen, screen.item.shown if screen.item else _("Library"), errands))


def _using(screen: LibraryScreen, item: catalogue.Item) -> Iterator[Item]:
    if item.is_creature:
        count, add = screen.wanted[0], partial(building.add, screen, item)
        usual = _n("add to the encounter", "add {count} to the encounter", count=count)
        yield Item("enter", usual if screen.table else _("build an encounter with it"), add)
        if item.kind == "creature":
            yield Item("h", _("add hidden"), partial(add, "hidden"))
            yield Item("a", _("add as an ally"), partial(add, "side=heroes"))
        if count > 1:
            yield Item("t", _("add as one group"), partial(add, "group"))
    elif item.kind == "parties":
        yield Item("enter", _("bring the party in"), partial(building.bring_party, screen, item))
    else:
        label = _("take the heroes there") if screen.table else _("play it")
        yield Item("enter", label, partial(building.play, screen, item))
        yield Item("m", _("use its map"), partial(building.borrow_map, screen, item))


def _changing(screen: LibraryScreen, item: catalogue.Item) -> Iterator[Item]:
    if not item.problem:
        if item.is_creature:
            yield Item("e", _("edit"), lambda: _edit(screen, screen.catalogue.creature(item)))
        else:
            yield Item("e", _("edit"), partial(building.open_copy, screen, item))
        yield Item("c", _("copy"), partial(_ask, screen, _("Name of the copy"), partial(_copy, screen, item)))
    if not item.shipped:
        yield Item("x", _("delete"), partial(_confirm_delete, screen, item))


def _ask(screen: LibraryScreen, label: Words, accept: Callable[[str], None], text: str = "") -> None:
    screen.enter(Prompt(screen, label, lambda name: accept(NAME.read(name)), text))


def _create(screen: LibraryScreen, name: str) -> None:
    _edit(screen, _store_new(screen, Creature(NAME.read(name), {})))


def _edit(screen: LibraryScreen, creature: Creature) -> None:
    screen.enter(CreatureForm(screen, creature))


def _copy(screen: LibraryScreen, item: catalogue.Item, name: str) -> None:
    if item.is_creature:
        _edit(screen, _store_new(screen, replace(screen.catalogue.creature(item), name=name, imported="")))
    else:
        kind: Kind = "parties" if item.kind == "parties" else "encounters"
        screen.reload(copy_setup(screen.library.game.id, kind, screen.catalogue.path_of(item), name).stem)


def _store_new(screen: LibraryScreen, creature: Creature) -> Creature:
    if screen.library.path_of(creature.name):
        raise Refusal(_("The library already has “{name}”.", name=creature.name))
    stored = screen.library.store(creature)
    screen.reload(stored.name)
    return stored


def _confirm_delete(screen: LibraryScreen, item: catalogue.Item) -> None:
    def delete() -> None:
        kept = discard_file(screen.catalogue.path_of(item))
        screen.library.refresh()
        screen.reload()
        screen.tell(_("Deleted. The file is now {path}", path=kept))

    screen.enter(Menu(screen, _("Delete “{name}”?", name=item.shown), [Item("x", _("delete"), delete)]))


def _keep(screen: LibraryScreen, verb: str, name: str) -> None:
    def keep(name: str) -> None:
        assert screen.table is not None
        building.keeping(screen, screen.table, f"{verb} {quote(name)}", screen.reload)

    _ask(screen, _("Name"), keep, name)


def _choose_game(screen: LibraryScreen) -> None:
    games = [find_game(id_) for id_ in game_ids()]
    items = [Item(str(n), game.title, partial(screen.open_game, game)) for n, game in enumerate(games, 1)]
    screen.enter(Menu(screen, _("Game"), items))
