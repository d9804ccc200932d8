"""Opening a save for play, or making a new one."""

from pathlib import Path

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import Game
from ultenor_tui.core.state.state import State
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.games.finding import Wanted, chosen_game, game_of, is_game
from ultenor_tui.exchange.house_file import house_for_new_save
from ultenor_tui.runner.runner import Runner
from ultenor_tui.store.paths import saves_folder, shipped_folder, unused_path
from ultenor_tui.store.save import Save, new_seed


def open_save(
    path: Path,
    system: str | None = None,
    source: Path | None = None,
    seed: int | None = None,
    language: str = "en",
    take_over: bool = False,
) -> Runner:
    """The save at that path as its writer, made first if there is none. May raise `SaveInUse`."""
    if not is_taken(path):
        return create_save(path, system, source, seed, language)
    save = Save.read(path)
    game = game_of(save.timeline.state)
    if system and not is_game(system, game.id):
        raise Refusal(
            _("{path} is a save of {actual}, not {wanted}.", path=str(path), actual=game.id, wanted=system)
        )
    if source:
        raise Refusal(_("{path} already exists, and --from only makes a new save.", path=str(path)))
    save.claim(take_over)
    if seed is not None:
        save.reseed(seed)
    return Runner(save, language)


def create_save(
    path: Path,
    system: Wanted = None,
    source: Path | None = None,
    seed: int | None = None,
    language: str = "en",
) -> Runner:
    """`source` is a prepared file, an earlier save, or the bare name of either."""
    seed = new_seed() if seed is None else seed
    if source is None:
        return Runner(Save.create(path, origin_of(chosen_game(system)), seed), language)
    from ultenor_tui.runner.first_step import first_step_from

    return Runner(first_step_from(source, system, seed, language).begin(path), language)


def open_demo(system: Wanted = None, seed: int | None = None, language: str = "en") -> Runner:
    game = chosen_game(system)
    source = demo_file(game)
    return create_save(unused_path(saves_folder(), source.stem), game, source, seed, language)


def demo_file(game: Game) -> Path:
    if not game.demo:
        raise Refusal(_("{game} has no demo.", game=game.title))
    own = game.folder / game.demo if game.folder else None
    return own if own and own.is_file() else shipped_folder("saves") / game.demo


def origin_of(game: Game, title: str = "") -> State:
    return State(game.id, title, house_for_new_save(game), pack=game.embedded)


def is_taken(path: Path) -> bool:
    """An empty file, as `mktemp` leaves, is no save yet."""
    try:
        return path.stat().st_size > 0 or not path.is_file()
    except (OSError, ValueError):
        return False
