import re
from pathlib import Path

import ultenor_tui
from ultenor_tui.contract.suite import GameContract

PACKAGE = Path(ultenor_tui.__file__).parent
# The app shares its name with one game, so that one is known by its package, its terms and tests of its id.
GAME_WORDS = re.compile(
    r"\bcof\b|jeitinho|chroniques|contos|systems\.ultenor|agilidade|[=!]= .ultenor.", re.I
)


class TestUltenor(GameContract):
    game_id = "ultenor"


class TestCof(GameContract):
    game_id = "cof"


class TestJeitinho(GameContract):
    game_id = "jeitinho"


def test_nothing_outside_the_games_names_one():
    sources = [path for path in PACKAGE.rglob("*.py") if PACKAGE / "systems" not in path.parents]
    lines = [(path.name, line) for path in sources for line in path.read_text(encoding="utf-8").splitlines()]
    assert len(sources) > 100
    assert [(name, line) for name, line in lines if GAME_WORDS.search(line)] == []
