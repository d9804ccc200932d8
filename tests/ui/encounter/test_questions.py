"""What is asked of the narrator, and what is not."""

from tests.fights import Fight
from tests.viewers import at_table

BRAWL = "add Ana side=heroes init=1 react=none | add 3 Orc init=9 group | start"


def test_a_hit_that_does_nothing_asks_nothing():
    for attackers in ("orc1", "orc*"):
        viewer = at_table(f"{BRAWL} | set Ana vigor=30").type(f"attack Ana by={attackers} result=hit")
        assert not viewer.controller.gestures
        assert "Ana is unharmed" in viewer.fight.log()


def test_enter_never_confirms_the_death_of_a_hero():
    for attack, key in (("Ana by=orc1", "2"), ("heroes by=orc*", "y")):
        viewer = at_table(f"{BRAWL} | add Bia side=heroes init=0 react=none | set Ana wounds=3")
        viewer.type("set orc* forca=30").type(f"attack {attack} result=hit").press("enter enter")
        assert "This would kill Ana" in viewer.footer
        assert viewer.fight.sheet("Ana")["wounds"] == 3
        assert viewer.press(key).fight.sheet("Ana")["wounds"] == 5


def test_enter_kills_a_foe_and_a_script_kills_a_hero():
    viewer = at_table(f"{BRAWL} | set orc1 wounds=3").type("harm orc1 30").press("enter")
    assert viewer.fight.sheet("Orc 1")["wounds"] == 5
    assert Fight(f"{BRAWL} | set Ana wounds=3 | harm Ana 30").sheet("Ana")["wounds"] == 5
