"""The form for tests, which has the same keys in every game."""

import pytest

from tests.viewers import at_table
from ultenor_tui.systems import BUILT_IN

HEROES = ["Ana", "Bia", "Caio", "Dora", "Edu"]
PARTY = " | ".join(f"add {name} side=heroes" for name in HEROES) + " | add Orc"


def rolled(viewer, key):
    return [roll[key] for roll in viewer.fight.rolls]


@pytest.mark.parametrize(
    ("system", "sought", "what"),
    [("ultenor", "fu", "Furtividade"), ("cof", "", "SAG"), ("jeitinho", "ag", "AGI")],
)
def test_a_test_for_the_whole_party_takes_at_most_eight_keys_with_the_apps_dice(system, sought, what):
    viewer = at_table(PARTY, system)
    viewer.press(f"t h / {sought} enter + a" if sought else "t h end up + a")
    assert rolled(viewer, "who") == HEROES
    assert viewer.fight.log().count(what) >= len(HEROES)
    assert not viewer.controller.gestures
    assert viewer.keys <= 8


@pytest.mark.parametrize(("system", "to_who"), [("ultenor", ""), ("cof", "shift+tab"), ("jeitinho", "tab")])
def test_any_few_are_ticked_and_their_totals_typed_in_turn(system, to_who):
    viewer = at_table(PARTY, system).press(f"t {to_who} space down down down space")
    assert "Totals of Ana, Caio" in viewer.press("1").footer
    viewer.press("'1 9' enter")
    while viewer.controller.runner.pending:
        viewer.press("enter")
    assert list(zip(rolled(viewer, "who"), rolled(viewer, "total"), strict=True)) == [
        ("Ana", 11),
        ("Caio", 9),
    ]


@pytest.mark.parametrize("system", BUILT_IN)
def test_a_mistyped_total_changes_nothing_and_keeps_the_form(system):
    viewer = at_table(PARTY, system)
    before = viewer.fight.state
    viewer.press("t 777 enter escape")
    assert (viewer.fight.state, len(viewer.controller.gestures)) == (before, 1)


@pytest.mark.parametrize("system", BUILT_IN)
def test_plus_makes_it_harder_and_minus_easier(system):
    usual, harder, back = (
        at_table(PARTY, system).press(f"t {keys} a").fight.roll["chance"] for keys in ("", "+", "+ -")
    )
    assert harder < usual == back
