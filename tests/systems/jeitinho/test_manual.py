import re
from pathlib import Path

from tests.fights import Fight

MANUAL = Path(__file__).parents[3] / "docs" / "jeitinho.md"


def test_the_manuals_commands_play_one_after_another():
    blocks = re.findall(r"```text\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    played = Fight("".join(blocks), "jeitinho")
    assert played.state.step == sum(block.count("\n") for block in blocks) > 15
