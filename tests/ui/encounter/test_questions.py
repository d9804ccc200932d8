"""What is asked of the narrator, and what is not."""

import pytest

from tests.fights import Fight, english
from tests.runner.seated import Table
from tests.viewers import at_table
from ultenor_tui.systems.ultenor.panels.cowardice import PANEL

BRAWL = "add Ana side=heroes init=1 react=none | add 3 Orc init=9 group | start"


def test_a_hit_that_does_nothing_asks_nothing():
    for attackers in ("orc1", "orc*"):
        viewer = at_table(f"{BRAWL} | set Ana vigor=30").type(f"attack Ana by={attackers} result=hit")
        assert not viewer.controller.gestures
        assert "Ana is unharmed" in viewer.fight.log()


def test_enter_never_confirms_the_death_of_a_hero():
    for attack, key in (("Ana by=orc1", "2"), ("heroes by=orc*", "y")):
        viewer = at_table(f"{BRAWL} | add Bia side=heroes init=0 react=none | set Ana wounds=3")
        viewer.type("set orc* forca=30").type(f"attack {attack} result=hit").press("enter space n enter")
        assert "This would kill Ana" in viewer.footer
        assert viewer.fight.sheet("Ana")["wounds"] == 3
        assert viewer.press(key).fight.sheet("Ana")["wounds"] == 5


def test_enter_kills_a_foe_and_a_script_kills_a_hero():
    viewer = at_table(f"{BRAWL} | set orc1 wounds=3").type("harm orc1 30").press("enter")
    assert viewer.fight.sheet("Orc 1")["wounds"] == 5
    assert Fight(f"{BRAWL} | set Ana wounds=3 | harm Ana 30").sheet("Ana")["wounds"] == 5


def test_one_who_is_hit_several_times_chooses_which_blows_to_answer():
    viewer = at_table(f"{BRAWL} | set Ana vigor=30 | option real_dice=none")
    viewer.type("attack Ana by=orc* result=hit react=ask")
    assert "the blow from Orc 1" in viewer.footer
    assert "the blow from Orc 2" in viewer.press("t").footer
    assert "the blow from Orc 3" in viewer.press("d").footer
    rollers = [roll["who"] for roll in viewer.press("enter").fight.rolls]
    assert rollers == ["Orc 1", "Orc 2", "Ana", "Orc 3"]
    assert viewer.fight["Ana"]["actions_used"] == 1


SURROUNDED = """
option real_dice=none
add 2 Orc init=9 group vigor=30
add Ana side=heroes init=2 at=10,10 | add Bia side=heroes init=1 at=16,10
place orc1 13,10 | place orc2 13,12 | place Ana 10,11 | place Bia 16,11
start
"""


@pytest.mark.parametrize(
    ("keys", "attackers"),
    [("enter", []), ("y", ["Ana", "Bia", "Ana", "Bia"]), ("2 l", ["Bia"]), ("l a", ["Ana", "Bia"])],
)
def test_attacks_of_opportunity_on_a_group_are_one_question(keys, attackers):
    viewer = at_table(SURROUNDED).type("move 13,25 by=orc*").press(keys)
    assert not viewer.controller.gestures
    assert [roll["who"] for roll in viewer.fight.rolls] == attackers


def test_each_player_answers_for_their_own_attacks_of_opportunity():
    table = Table(SURROUNDED.replace("Ana", "Mago").replace("Bia", "Lia"))
    table.do("place orc1 7,11 | place orc2 19,11")
    pending = table.narrator.submit("move 13,25 by=orc*")
    first, second = sorted((table.ana, table.bia), key=lambda seat: not seat.is_mine(pending))
    first.answer(pending, "no")
    assert second.is_mine(pending) and pending in table.runner.pending


def test_the_cowardice_screen_shows_the_number_and_chance_of_everyone():
    fight = Fight(f"{BRAWL} | set Ana fibra=7 | add Golem fearless=yes init=0")
    rows = PANEL.build(fight.runner.view(), {}).sections[0].rows
    assert {english(row.cells[0].words): english(row.cells[1]) for row in rows} == {
        "Orc ×3": "6+ 72%",
        "Ana": "4+ 92%",
        "Golem": "–",
    }
