import tomllib

import msgspec
import pytest

from tests.viewers import at_demo
from ultenor_tui.contract.suite import GameContract
from ultenor_tui.systems import PACKS, find_game
from ultenor_tui.systems.packs.checking.slips import slips_in
from ultenor_tui.systems.packs.loading import load_pack


class TestBasic(GameContract):
    game_id = "basic"
    random_fights = 1


class Test5e(GameContract):
    game_id = "5e"
    random_fights = 2


class TestCairn(GameContract):
    game_id = "cairn"
    random_fights = 2


@pytest.mark.parametrize("id_", PACKS)
def test_a_shipped_pack_has_no_mistake_and_reads_back_from_json(id_):
    game = find_game(id_)
    assert load_pack(tomllib.loads((game.folder / "pack.toml").read_text(encoding="utf-8"))).pack == game.pack
    assert not list(slips_in(game.pack))
    assert load_pack(msgspec.json.decode(msgspec.json.encode(game.pack))).pack == game.pack


@pytest.mark.parametrize("id_", PACKS)
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_guides_first_attack_finds_a_target_in_the_demo(id_, seed):
    assert at_demo(id_, seed).press("a enter").fight.runner.save.timeline.steps[-1].line.startswith("attack")
