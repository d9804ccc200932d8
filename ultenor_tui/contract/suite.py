"""The contract as a pytest class. It needs pytest, which the app itself never imports."""

from collections.abc import Iterable
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from ultenor_tui.contract import declarations
from ultenor_tui.contract.display import check_display
from ultenor_tui.contract.random_fight import RandomFight
from ultenor_tui.core.game import Game
from ultenor_tui.runner.opening import open_demo, origin_of
from ultenor_tui.runner.runner import Runner
from ultenor_tui.store.save import Save
from ultenor_tui.systems import find_game

MOST_TACTICAL_LINES = 2000


class GameContract:
    """Subclass it under a name that starts with `Test`, and set `game_id` to that of an installed game."""

    game_id = ""
    random_fights = 6
    lines_a_fight = 60

    @pytest.fixture
    def game(self, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Game:
        monkeypatch.setenv("ULTENOR_HOME", str(tmp_path / "home"))
        return find_game(self.game_id)

    def test_no_two_things_share_a_name_or_a_key(self, game: Game) -> None:
        _require_none(declarations.clashes(game))

    def test_every_default_reads_back(self, game: Game) -> None:
        _require_none(declarations.unreadable_defaults(game))

    def test_every_example_parses(self, game: Game) -> None:
        _require_none(declarations.unreadable_examples(game))

    def test_the_demo_opens_in_its_first_round(self, game: Game) -> None:
        runner = open_demo(game.id, seed=1)
        with runner.save:
            assert runner.state.fighting and runner.state.round == 1, "the demo is not in round 1"
            check_display(runner)

    def test_all_can_be_shown_in_every_phase_and_with_nobody_there(self, game: Game) -> None:
        runner = Runner(Save.in_memory(origin_of(game), 1))
        check_display(runner)
        for line in (
            "add Ana side=heroes",
            "add 2 Orc",
            "start",
            "end",
            "start",
            "out all",
            "remove all",
            "end",
        ):
            runner.submit(line)
            check_display(runner)

    def test_the_tactic_plays_the_demo_to_an_end(self, game: Game) -> None:
        if not game.tactic_summary:
            pytest.skip("the game has no tactic")
        demo = open_demo(game.id, seed=1)
        demo.save.close()
        runner = Runner(Save.in_memory(demo.state, 1))
        for _line in range(MOST_TACTICAL_LINES):
            if not {"heroes", "foes"} <= {who.side for who in runner.state.standing()}:
                return
            runner.submit(_tactical_line(runner))
        pytest.fail(f"both sides still stand in round {runner.state.round}")

    def test_random_fights(self, game: Game) -> None:
        for seed in range(self.random_fights):
            with TemporaryDirectory() as folder:
                RandomFight(game, Random(seed), Path(folder)).play(self.lines_a_fight)


def _require_none(faults: Iterable[str]) -> None:
    if found := list(dict.fromkeys(faults)):
        pytest.fail("\n".join(found))


def _tactical_line(runner: Runner) -> str:
    state, game = runner.state, runner.game
    for who in state.group_of(state.current) if state.current else ():
        if game.can_act(who) and (line := game.tactic(state, who)):
            return line
    return "next"
