"""All that `ultenor games check` asks of a pack that loads: the contract, without pytest."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from ultenor_tui.contract import declarations
from ultenor_tui.contract.display import check_display
from ultenor_tui.contract.random_fight import RandomFight
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import Game
from ultenor_tui.core.state.state import Values
from ultenor_tui.core.text.words import Text, _, joined
from ultenor_tui.core.values.power import POWERS
from ultenor_tui.exchange.games.reading import placed
from ultenor_tui.exchange.library.creature import shipped_creatures
from ultenor_tui.runner.first_step import first_step_from
from ultenor_tui.runner.runner import Runner
from ultenor_tui.systems.packs.checking.slips import misspelled_effects, slips_in
from ultenor_tui.systems.packs.loading import MOST_MISTAKES
from ultenor_tui.systems.packs.mistakes import Mistake
from ultenor_tui.systems.packs.rulebook import book_of

FIGHTS, LINES_A_FIGHT = 3, 60
_NAMING = ("verbs", "tables", "fields", "weapon", "conditions", "exits", "circumstances", "tests")


def faults_in(game: Game, path: Path) -> Iterator[Text]:
    """Fights are played only once all else is right, and stop at the first that goes wrong."""
    found = placed(path, list({each.path: each for each in _clashes(game)}.values()))
    found += _fault_of(lambda: list(shipped_creatures(game).values()))
    found += _fault_of(game.powers.ready_made)
    if game.demo:
        found += _fault_of(partial(_open_demo, game, path.parent / game.demo))
    yield from found
    for seed in range(0 if found else FIGHTS):
        if fault := _fault_in_fight(game, seed):
            yield fault
            return


def remarks_on(game: Game, path: Path) -> list[Text]:
    """What is likely a slip, but stops nothing."""
    pack = book_of(game).pack
    remarks = placed(path, list(islice(slips_in(pack), MOST_MISTAKES)))
    with suppress(Refusal):  # A file that cannot be read is among the faults.
        for where, powers in _powers_beside(game):
            remarks += (joined(where, each, by=": ") for each in misspelled_effects(pack, powers))
    return remarks


def _powers_beside(game: Game) -> Iterator[tuple[str, Mapping[str, Values]]]:
    yield "powers.toml", game.powers.ready_made()
    for creature in shipped_creatures(game).values():
        yield creature.name, creature.sheet.get(POWERS.id, {})


def _clashes(game: Game) -> Iterator[Mistake]:
    pack = book_of(game).pack
    for clash in declarations.clashing(game):
        message = _("“{text}” stands for several things: {names}.", text=clash.key, names=clash.names)
        fix = _("Choose another key.") if clash.what == "keys" else _("Give yours another name or label.")
        places = (
            (part, name) for part in _NAMING for name in clash.names[::-1] if name in getattr(pack, part)
        )
        yield Mistake(next(places, ()), message, fix)


def _open_demo(game: Game, path: Path) -> None:
    check_display(Runner(first_step_from(path.absolute(), game, 1, "en").begin(None)))


def _fault_of(attempt: Callable[[], object]) -> list[Text]:
    try:
        attempt()
    except Refusal as refusal:
        return [refusal.reason]
    except Exception as error:
        return [joined(repr(error))]
    return []


def _fault_in_fight(game: Game, seed: int) -> Text | None:
    with TemporaryDirectory() as folder:
        fight = RandomFight(game, Random(seed), Path(folder))
        faults = _fault_of(partial(fight.play, LINES_A_FIGHT))
    if not faults:
        return None
    return _("A random fight went wrong at “{line}”: {cause}", line=fight.lines[-1], cause=faults[0])
