"""What the home screen's keys do. The screens that they open are imported only then, for a quick start."""

from collections.abc import Callable
from functools import partial
from itertools import chain, repeat
from pathlib import Path

from msgspec.structs import replace

from ultenor_tui.core.game import Game
from ultenor_tui.core.text.language import LANGUAGES
from ultenor_tui.core.text.words import Words, _, joined
from ultenor_tui.exchange.games.finding import game_ids, playable_games
from ultenor_tui.runner.opening import create_save, origin_of
from ultenor_tui.runner.runner import Runner
from ultenor_tui.store import save_list
from ultenor_tui.store.checking import recover
from ultenor_tui.store.save import Save, new_seed
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.dialogs.prompt import Prompt
from ultenor_tui.ui.dialogs.save_name import ask_for_name
from ultenor_tui.ui.home.listings import Listing
from ultenor_tui.ui.home.lists import Home

_GAME_KEYS = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def resume(home: Home, listing: Listing) -> None:
    play(home, listing.path)


def play(home: Home, path: Path) -> None:
    from ultenor_tui.ui.play import opening

    home.host.open(opening.resume(home.host, path))


def replay(home: Home, listing: Listing) -> None:
    from ultenor_tui.ui.play.opening import watch

    home.host.open(watch(home.host, Save.read(listing.path)))


def start_example(home: Home, listing: Listing) -> None:
    path = save_list.named(save_list.free_name(listing.name))
    runner = create_save(path, listing.system or None, listing.path, language=home.voice.language)
    _begin(home, runner, guided=listing.kind == "demo")


def bring_the_party(home: Home, listing: Listing) -> None:
    """To a new encounter, with its wounds and fatigue."""

    def create(path: Path) -> None:
        from ultenor_tui.runner.first_step import first_step_from

        opening = first_step_from(listing.path, listing.system or None, new_seed(), home.voice.language)
        titled = opening._replace(origin=replace(opening.origin, title=path.stem))
        _begin(home, Runner(titled.begin(path), home.voice.language))

    ask_for_name(home, _("Name"), home.voice(_("Encounter")), create)


def rename(home: Home, listing: Listing) -> None:
    def accept(name: str) -> None:
        home.point_at(save_list.move_save(listing.path, save_list.named(name)))

    home.enter(Prompt(home, _("New name"), accept, listing.name))


def copy(home: Home, listing: Listing) -> None:
    ask_for_name(
        home,
        _("Name of the copy"),
        listing.name,
        lambda new: home.point_at(save_list.copy_save(listing.path, new)),
    )


def delete(home: Home, listing: Listing) -> None:
    """It asks nothing, because it can be undone."""
    home.just_deleted.append(save_list.delete_save(listing.path))
    home.reload()
    home.tell(_("“{name}” is deleted. u brings it back.", name=listing.name))


def undo_deletion(home: Home) -> None:
    if home.just_deleted:
        _restore(home, home.just_deleted[-1])
    else:
        home.tell(_("There is nothing to undo."))


def restore(home: Home, listing: Listing) -> None:
    _restore(home, listing.path)


def rescue(home: Home, listing: Listing) -> None:
    def accept(new: Path) -> None:
        report = recover(listing.path, new)
        home.point_at(new)
        home.tell(joined(*report.recovery(new.stem), by=" "))

    ask_for_name(home, _("Copy what is sound to"), listing.name, accept)


def new_encounter(home: Home) -> None:
    def named(game: Game) -> None:
        def create(path: Path) -> None:
            save = Save.create(path, origin_of(game, path.stem), new_seed())
            _begin(home, Runner(save, home.voice.language))

        ask_for_name(home, _("Name"), home.voice(_("Encounter")), create)

    _ask_for_game(home, _("A new encounter, in which game?"), named)


def open_library(home: Home) -> None:
    from ultenor_tui.ui.library.controller import LibraryController
    from ultenor_tui.ui.play.controller import PlayController

    home.host.open(LibraryController(home.host, partial(PlayController, home.host)))


def choose_language(home: Home) -> None:
    def speak(language: str) -> None:
        home.viewer.settings.language = language
        home.viewer.speak(language)
        home.reload(with_examples=True)
        home.viewer.remember()

    items = [Item(language[0], name, partial(speak, language)) for language, name in LANGUAGES.items()]
    home.enter(Menu(home, _("Language"), items, list(LANGUAGES).index(home.voice.language)))


def _ask_for_game(home: Home, question: Words, then: Callable[[Game], object]) -> None:
    games = playable_games()
    keys = chain(_GAME_KEYS, repeat(""))
    items = [Item(key, game.shown_title, partial(then, game)) for game, key in zip(games, keys, strict=False)]
    items.append(Item("g", _("A game of your own…"), partial(_make_game, home, then)))
    missing = [id_ for id_ in game_ids() if id_ not in {game.id for game in games}]
    why = _("Left out: {games}. “ultenor games” says what is wrong.", games=missing)
    home.enter(Menu(home, question, items, details=[why] if missing else []))


def _make_game(home: Home, then: Callable[[Game], object]) -> None:
    from ultenor_tui.ui.home.new_game import NewGameForm

    home.enter(NewGameForm(home, then))


def _restore(home: Home, deleted: Path) -> None:
    home.just_deleted = [path for path in home.just_deleted if path != deleted]
    path = save_list.restore_save(deleted)
    home.point_at(path)
    home.tell(_("“{name}” is back.", name=path.stem))


def _begin(home: Home, runner: Runner, guided: bool = False) -> None:
    from ultenor_tui.ui.play.controller import PlayController

    home.host.open(PlayController(home.host, runner, guided=guided))
