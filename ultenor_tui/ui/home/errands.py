"""What the home screen's keys do. The screens that they open are imported only then, for a quick start."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ultenor_tui.core.game import Game
from ultenor_tui.core.text.language import LANGUAGES
from ultenor_tui.core.text.words import Words, _, joined
from ultenor_tui.runner.opening import create_save, origin_of
from ultenor_tui.runner.runner import Runner
from ultenor_tui.store import save_list
from ultenor_tui.store.checking import recover
from ultenor_tui.store.save import Save, new_seed
from ultenor_tui.systems import MissingGame, game_ids, game_or_stand_in
from ultenor_tui.ui.home.listings import Listing
from ultenor_tui.ui.home.naming import ask_for_name
from ultenor_tui.ui.modes.menu import Item, Menu
from ultenor_tui.ui.modes.prompt import Prompt

if TYPE_CHECKING:
    from ultenor_tui.ui.home.screen import HomeScreen


def resume(home: HomeScreen, listing: Listing) -> None:
    from ultenor_tui.ui.encounter import opening

    home.shell.open(opening.resume(home.shell, listing.path))


def replay(home: HomeScreen, listing: Listing) -> None:
    from ultenor_tui.ui.replay.screen import ReplayScreen

    home.shell.open(ReplayScreen(home.shell, Save.read(listing.path)))


def start_example(home: HomeScreen, listing: Listing) -> None:
    path = save_list.named(save_list.free_name(listing.path.stem))
    runner = create_save(path, listing.system or None, listing.path, language=home.voice.language)
    _play(home, runner, guided=listing.kind == "demo")


def bring_the_party(home: HomeScreen, listing: Listing) -> None:
    """To a new encounter, with its wounds and fatigue."""

    def create(path: Path) -> None:
        from ultenor_tui.runner.first_step import first_step_from

        opening = first_step_from(listing.path, listing.system or None, new_seed(), home.voice.language)
        titled = opening._replace(origin=replace(opening.origin, title=path.stem))
        _play(home, Runner(titled.begin(path), home.voice.language))

    ask_for_name(home, _("Name"), home.voice(_("Encounter")), create)


def rename(home: HomeScreen, listing: Listing) -> None:
    def accept(name: str) -> None:
        home.point_at(save_list.move_save(listing.path, save_list.named(name)))

    home.enter(Prompt(home, _("New name"), accept, listing.name))


def copy(home: HomeScreen, listing: Listing) -> None:
    ask_for_name(
        home,
        _("Name of the copy"),
        listing.name,
        lambda new: home.point_at(save_list.copy_save(listing.path, new)),
    )


def delete(home: HomeScreen, listing: Listing) -> None:
    """It asks nothing, because it can be undone."""
    home.just_deleted.append(save_list.delete_save(listing.path))
    home.reload()
    home.tell(_("“{name}” is deleted. u brings it back.", name=listing.name))


def undo_deletion(home: HomeScreen) -> None:
    if home.just_deleted:
        _restore(home, home.just_deleted[-1])
    else:
        home.tell(_("There is nothing to undo."))


def restore(home: HomeScreen, listing: Listing) -> None:
    _restore(home, listing.path)


def rescue(home: HomeScreen, listing: Listing) -> None:
    def accept(new: Path) -> None:
        report = recover(listing.path, new)
        home.point_at(new)
        home.tell(joined(*report.recovery(new.stem), by=" "))

    ask_for_name(home, _("Copy what is sound to"), listing.name, accept)


def new_encounter(home: HomeScreen) -> None:
    def named(game: Game) -> None:
        def create(path: Path) -> None:
            save = Save.create(path, origin_of(game, path.stem), new_seed())
            _play(home, Runner(save, home.voice.language))

        ask_for_name(home, _("Name"), home.voice(_("Encounter")), create)

    _ask_for_game(home, _("A new encounter, in which game?"), named)


def open_library(home: HomeScreen) -> None:
    from ultenor_tui.ui.library.screen import LibraryScreen

    home.shell.open(LibraryScreen(home.shell))


def choose_language(home: HomeScreen) -> None:
    def speak(language: str) -> None:
        home.shell.settings.language = language
        home.shell.speak(language)
        home.reload(with_examples=True)
        home.shell.remember()

    items = [Item(language[0], name, partial(speak, language)) for language, name in LANGUAGES.items()]
    home.enter(Menu(home, _("Language"), items, list(LANGUAGES).index(home.voice.language)))


def _ask_for_game(home: HomeScreen, question: Words, then: Callable[[Game], object]) -> None:
    games = [game for game in map(game_or_stand_in, game_ids()) if not isinstance(game, MissingGame)]
    items = [Item(str(number), game.title, partial(then, game)) for number, game in enumerate(games, 1)]
    home.enter(Menu(home, question, items))


def _restore(home: HomeScreen, deleted: Path) -> None:
    home.just_deleted = [path for path in home.just_deleted if path != deleted]
    path = save_list.restore_save(deleted)
    home.point_at(path)
    home.tell(_("“{name}” is back.", name=path.stem))


def _play(home: HomeScreen, runner: Runner, guided: bool = False) -> None:
    from ultenor_tui.ui.encounter.screen import EncounterScreen

    home.shell.open(EncounterScreen(home.shell, runner, guided=guided))
