from tests.exchange.export.ambush import recorded
from tests.fights import Fight, english
from ultenor_tui.exchange.export.film import page


def test_a_step_costs_the_page_only_what_it_changed():
    fight = Fight("add 20 Orc | start")
    before = len(page(recorded(fight), english))
    fight.do("next\n" * 200)
    assert len(page(recorded(fight), english)) - before < 200 * 60
