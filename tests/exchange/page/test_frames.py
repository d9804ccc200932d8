import pytest

from tests.fights import Fight, english
from ultenor_tui.exchange.page.frames import Painter
from ultenor_tui.systems import BUILT_IN


def test_only_what_changed_is_given_again():
    fight, painter = Fight("add Orc at=5,5 | add Wolf at=20,5"), Painter(english)
    assert painter.changes(fight.runner.view())["at1"] == (20, 5)
    assert painter.changes(fight.runner.view()) == {}
    assert painter.changes(fight.do("place Wolf 30,5").runner.view()) == {"at1": (30, 5)}
    assert painter.changes(fight.do("remove Wolf").runner.view())["who1"] is None


def test_the_numbers_leave_no_gap_for_the_hidden():
    fight = Fight("add Lurker hidden | add Orc")
    assert Painter(english).changes(fight.runner.view("players"))["lineup"] == [0]


@pytest.mark.parametrize("system", BUILT_IN)
def test_players_are_drawn_a_heros_sheet_and_nothing_of_a_foes(system):
    fight, painter = (
        Fight("add Lia side=heroes | add Orc | effect Lia hexed secret", system),
        Painter(english),
    )
    view = fight.runner.view("players")
    hero, foe = (painter.sheet(view, view.state.combatants[fight.who(name).id]) for name in ("Lia", "Orc"))
    assert hero.parts and "hexed" not in repr(hero)
    assert foe.parts == foe.vitals == []
