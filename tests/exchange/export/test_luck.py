import pytest

from tests.exchange.export.ambush import recorded
from tests.fights import Fight, english
from ultenor_tui.core.text.words import Name
from ultenor_tui.exchange.export.luck import Luck, luck_of

DUEL = "add Ana side=heroes | add Orc"


def test_luck_is_what_passed_beyond_the_sum_of_the_chances():
    fight, chances = Fight(DUEL), []
    for line in ("Ana vigor vs 5 result=pass", "Ana vigor vs 7 result=pass", "Orc vigor vs 5 result=fail"):
        chances.append(fight.do(f"test {line}").roll["chance"])
    ana, orc = luck_of(recorded(fight))
    assert (ana.who.name, ana.tests, ana.passed) == ("Ana", 2, 2)
    assert ana.surplus == pytest.approx(2 - chances[0] - chances[1], abs=1e-3)
    assert orc.surplus == pytest.approx(-chances[2], abs=1e-3)
    assert [luck.who.name for luck in luck_of(recorded(fight, "players"))] == ["Ana"]


def test_a_test_that_was_undone_or_taken_back_does_not_count():
    fight = Fight(f"{DUEL} | test Ana vigor vs 5 | retract 3 | test Ana vigor vs 5 | undo")
    assert luck_of(recorded(fight)) == []


@pytest.mark.parametrize(
    ("passed", "verdict"),
    [
        (13, "very good luck"),
        (11, "good luck"),
        (9, "about as expected"),
        (5, "bad luck"),
        (3, "very bad luck"),
    ],
)
def test_the_verdict_on_sixteen_tosses_of_a_coin(passed, verdict):
    assert english(Luck(Name(1, "Ana"), 16, passed, expected=8, variance=4).verdict) == verdict
