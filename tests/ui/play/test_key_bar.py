"""The bar of keys and the line above it, at 80 columns."""

import pytest

from tests.viewers import at_demo, at_table
from ultenor_tui.core.state.events import Said, Step
from ultenor_tui.core.views.log import CANCELLED

FIGHT = "add Ana side=heroes init=12 | add Bia side=heroes init=10 | add Orc init=8 fearless=yes | start"


@pytest.mark.parametrize(
    ("script", "listed", "left_out"),
    [
        ("", ["i add", "L library", "o options"], ["start", "damage"]),
        ("add Orc", ["S start", "s sheet"], ["n next", "space"]),
        (FIGHT, ["c courage", "f fatigue", "u undo", "l log"], ["space", "who acts", "start"]),
        (FIGHT + " | act | act | act", ["space due"], ["w owed"]),
        (FIGHT + " | end", ["space due", "w owed", "M next encounter"], ["attack"]),
        ("add 2 Orc group | start", ["b who acts"], []),
    ],
)
def test_the_bar_lists_what_is_of_use_now(script, listed, left_out):
    footer = at_table(script).footer
    assert [hint for hint in listed if hint not in footer] == []
    assert [hint for hint in left_out if hint in footer] == []


def test_ending_comes_to_the_front_once_a_side_is_beaten():
    assert "E end" not in at_table(FIGHT).footer.splitlines()[0]
    assert "E end" in at_table(FIGHT + " | out orc fled").footer.splitlines()[0]


def test_the_alarm_is_listed_only_while_it_can_be_sounded():
    viewer = at_demo(guided=True)
    assert all(f"  {key} " in viewer.footer.splitlines()[-1] for key in "CYc")
    assert "  Y " not in viewer.press("Y").footer and "f fatigue" in viewer.footer


def test_a_notice_leaves_the_most_used_keys_in_sight():
    assert "n next" in at_table(FIGHT).press("y").footer


def test_an_offer_is_told_in_words_and_lapses_with_the_next_step():
    viewer = at_demo().type("attack sentinela2 result=miss")
    assert viewer.footer.startswith("y End the stealthy approach")
    assert "Nothing is on offer" in viewer.press("n y").footer


def test_each_of_several_offers_can_be_taken_once():
    viewer = at_table(FIGHT)
    offers = tuple(Said(CANCELLED(), offer=f"damage {name} 1") for name in ("Ana", "Bia", "Orc"))
    viewer.controller.runner.save.append(Step("note three", offers))
    assert "3 things are on offer" in viewer.footer
    viewer.press("y 2 y 2")
    assert [viewer.fight.sheet(name)["wounds"] for name in ("Ana", "Bia", "Orc")] == [0, 1, 1]
    assert viewer.press("y").fight.sheet("Ana")["wounds"] == 1
    assert "Nothing is on offer" in viewer.press("y").footer
    assert viewer.press("u y").fight.sheet("Ana")["wounds"] == 1
