"""The first step of a new save: from a prepared file, from the encounter before it, or from both."""

import os
from pathlib import Path
from typing import NamedTuple

from ultenor_tui.core.dice import SeededDice
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.game import Game
from ultenor_tui.core.state.events import Said, Step
from ultenor_tui.core.state.state import State
from ultenor_tui.core.text.spelling import shorten, with_suggestion
from ultenor_tui.core.text.words import _
from ultenor_tui.core.views.log import COME_ALONG
from ultenor_tui.exchange.games.finding import Wanted, chosen_game, game_of, game_with_id, is_game
from ultenor_tui.exchange.house_file import house_for_new_save
from ultenor_tui.exchange.keys_and_values import within
from ultenor_tui.exchange.prepared import Prepared, read_prepared
from ultenor_tui.runner.party_transfer import carried_over
from ultenor_tui.runner.prepared_setup import StepBuilder
from ultenor_tui.runner.sources import Sources
from ultenor_tui.store.campaign_index import Link
from ultenor_tui.store.paths import SAVE_SUFFIX, save_path, shipped_folder
from ultenor_tui.store.save import Save
from ultenor_tui.systems import BUILT_IN


class FirstStep(NamedTuple):
    """It is worked out in memory first, so that a mistake leaves no half-made save behind."""

    origin: State
    seed: int
    step: Step

    def begin(self, path: Path | None) -> Save:
        rehearsal = Save.in_memory(self.origin, self.seed)
        rehearsal.append(self.step)
        if path is None:
            return rehearsal
        save = Save.create(path, self.origin, self.seed)
        try:
            save.append(self.step)
        except Refusal:
            save.close()
            path.unlink(missing_ok=True)
            raise
        return save


def first_step_from(source: Path, system: Wanted, seed: int, language: str) -> FirstStep:
    source = _located(source, system)
    if _is_save(source):
        earlier = Save.read(source)
        require_game(source, earlier.timeline.state.system, system)
        with within(str(source)):
            game = game_of(earlier.timeline.state)
        return first_step(game, seed, None, with_fight_ended(game, earlier), "", language, Link.to(earlier))
    prepared = prepared_at(source, language)
    require_game(source, prepared.system, system)
    with within(str(source)):
        named = game_with_id(prepared.system) if prepared.system and not system else None
    return first_step(chosen_game(named or system), seed, prepared, language=language)


def first_step(
    game: Game,
    seed: int,
    prepared: Prepared | None = None,
    before: State | None = None,
    title: str = "",
    language: str = "en",
    follows: Link | None = None,
) -> FirstStep:
    """`before` is the state that the heroes come from, with no fight running, and `follows` is its save."""
    if prepared:
        require_game(prepared.file, prepared.system, game)
    house = before.house if before else house_for_new_save(game)
    origin = State(game.id, title or (prepared.title if prepared else ""), house, pack=game.embedded)
    builder = StepBuilder(
        Sources(game, Save.in_memory(origin, seed), False), origin, SeededDice(seed, "opening")
    )
    if before:
        heroes = [who for who in before.combatants.values() if who.is_hero]
        arrival = [Said(COME_ALONG(who=heroes, count=len(heroes)))] if heroes else []
        builder.happen(*carried_over(game, before), *arrival, *([follows.event] if follows else []))
    if prepared:
        builder.set_up(prepared, language)
    return FirstStep(origin, seed, Step("encounter", tuple(builder.events)))


def with_fight_ended(game: Game, save: Save) -> State:
    """The state that `end` would leave, with the tests that it makes owed. The save is not written to."""
    builder = StepBuilder(Sources(game, save, False), save.timeline.state, SeededDice(save.seed, "ending"))
    if builder.state.fighting:
        builder.command("end")
    return builder.state


def prepared_at(path: Path, language: str) -> Prepared:
    """What is shipped plays the same for everyone, whatever their library holds."""
    prepared = read_prepared(path, language)
    package = Path(__file__).resolve().parent.parent
    is_shipped = any(map(path.resolve().is_relative_to, (package, shipped_folder("saves"))))
    return prepared._replace(uses_library=False, is_shipped=True) if is_shipped else prepared


def require_game(source: Path, actual: str | None, wanted: Wanted) -> None:
    if actual and wanted and not is_game(wanted, actual):
        other = chosen_game(wanted).id
        raise Refusal(
            _("{path} is for {actual}, not {wanted}.", path=source, actual=shorten(actual), wanted=other)
        )


def _located(source: Path, system: Wanted) -> Path:
    name = str(source)
    if os.path.isfile(source) or source.name != name:  # noqa: PTH113 - Path.is_file raises for a long name
        return source
    if os.path.isfile(save_path(name)):  # noqa: PTH113
        return save_path(name)
    from ultenor_tui.exchange.library import setups

    known: list[setups.Setup] = []
    for game in map(chosen_game, [system] if system else BUILT_IN):
        known += setups.setups_of(game)
        if found := setups.named(known, name.removesuffix(".toml")):
            return found.path
    reason = _("There is no file, save, party or encounter called “{name}”.", name=shorten(name))
    raise Malformed(with_suggestion(reason, name, (setup.name for setup in known)))


def _is_save(path: Path) -> bool:
    """A save opens with a brace, which TOML never does."""
    try:
        if path.suffix != SAVE_SUFFIX and path.is_file():
            with path.open("rb") as file:
                return file.read(4).removeprefix(b"\xef\xbb\xbf").startswith(b"{")
    except (OSError, ValueError):
        pass
    return path.suffix == SAVE_SUFFIX
