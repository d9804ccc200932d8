import pytest

from tests.fights import Fight
from ultenor_tui.commands.routes import plan
from ultenor_tui.core.table.work import TooMuchWork, limited_to
from ultenor_tui.runner.seats import Pace, Seat


def test_a_player_is_refused_a_search_that_the_narrator_may_make():
    walls = " | ".join(f"terrain wall {x},{x % 20} {x},{89 + x % 20}" for x in range(10, 140, 10))
    fight = Fight(f"resize 140x100 | terrain rough 0,0 139,99 | {walls} | add Ana side=heroes at=2,2")
    with pytest.raises(TooMuchWork):
        fight.runner.submit("move 135,50 toward", Seat("Bia", "player", ("Ana",), pace=Pace()))
    assert fight.who("Ana").at == (2, 2)
    assert fight.do("move 135,50 toward by=Ana").who("Ana").at != (2, 2)


def test_the_same_way_is_not_searched_twice():
    fight = Fight("terrain wall 21,0 21,33 | add Ana side=heroes at=12,7")
    spent = []
    for _time in range(2):
        with limited_to(10**6) as budget:
            assert plan(fight.state, fight.who("Ana"), [(29, 7)], 99)
        spent.append(budget.spent)
    assert spent[1] < spent[0] / 100
