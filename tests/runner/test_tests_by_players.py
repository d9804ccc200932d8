"""A player cannot roll a test that nobody called for, again and again until it passes."""

import pytest

from tests.runner.seated import Table
from ultenor_tui.core.errors import Refusal


@pytest.mark.parametrize(
    ("system", "line"),
    [
        ("ultenor", "courage Lia"),
        ("ultenor", "fatigue Lia"),
        ("cof", "test Lia for vs 5"),
        ("jeitinho", "test Lia agi"),
    ],
)
def test_out_of_turn(system, line):
    table = Table(system=system)
    with pytest.raises(Refusal):
        table.bia.submit(line)
    assert table.do(line).roll["who"] == "Lia"
