from tests.fights import Fight
from ultenor_tui.systems.ultenor.game import GAME


def whole_turn(fight):
    lines = []
    while line := GAME.tactic(fight.state, fight.state.current):
        lines.append(line.split()[0])
        fight.do(line)
    return lines


def test_it_closes_in_and_attacks_within_the_standard_actions():
    fight = Fight("add Ana side=heroes init=9 at=10,10 | add Orc init=1 at=25,10 | start stealth")
    assert whole_turn(fight) == ["discovered", "move", "attack"]
    assert fight.due == []


def test_it_strikes_the_most_hurt_of_those_in_range():
    fight = Fight("add Ana side=heroes init=9 | add 2 Orc init=1 | set orc2 wounds=2 | start")
    assert GAME.tactic(fight.state, fight.who("Ana")) == 'attack "Orc 2" by=Ana'


def test_one_who_lost_heart_leaves():
    fight = Fight("add Ana side=heroes init=9 | add Orc init=1 | start | courage Ana result=fail")
    assert whole_turn(fight) == ["out"]
    assert fight["Ana"]["why_out"] == "fled"
