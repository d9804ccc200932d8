"""The whole notation: as it is typed, as it is thrown, and its odds."""

import icepool
import pytest
from icepool import d

from tests.fights import Fight
from ultenor_tui.core.dice import Expression, parse_dice
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.questions import Throw
from ultenor_tui.core.rules.rolls.rolling import roll_dice, roll_test
from ultenor_tui.core.state.state import Odds
from ultenor_tui.core.text.words import joined
from ultenor_tui.exchange.export.show_json import snapshot

FUDGE = icepool.Die([-1, 0, 1])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("4d6kh3 dice=1,4,5,6", "4d6kh3: [(1) 4 5 6] = 15"),
        ("4D6DL dice=4,1,5,1", "4d6dl1: [4 1 5 (1)] = 10"),
        ("3d6dh1 dice=6,2,3", "3d6dh1: [(6) 2 3] = 5"),
        ("2d20kl1 + 2 mod=1 dice=15,7", "2d20kl1+3: [(15) 7]+3 = 10"),
        ("3d6! dice=6,2,3,6,4", "3d6!: [6!6!4 2 3] = 21"),
        ("2d6r1 dice=1,3,1", "2d6r1: [1→1 3] = 4"),
        ("d6rr<3 dice=1,2,5", "1d6rr<3: [1→2→5] = 5"),
        ("5d10>=8 dice=8,9,1,3,10", "5d10>=8: [8* 9* 1 3 10*] = 3"),
        ("2d10! >= 8 dice=10,2,8", "2d10!>=8: [10*!8* 2] = 2"),
        ("3d6=6 dice=6,5,6", "3d6=6: [6* 5 6*] = 2"),
        ("4dF+1 dice=-,0,+,-1", "4dF+1: [− 0 + −]+1 = 0"),
        ("(1d6+2)*2 dice=3", "(1d6+2)*2: (3+2)*2 = 10"),
        ("2d6/2 dice=3,4", "2d6/2: (3+4)/2 = 3"),
        ("max(d8, d6) dice=2,5", "max(1d8,1d6): max(2,5) = 5"),
        ("d20 + 3 spot the door dice=10", "1d20+3 spot the door: 10+3 = 13"),
        ("d20 # d6 next dice=10", "1d20 d6 next: 10 = 10"),
    ],
)
def test_the_working_shows_every_die(line, said):
    assert Fight(f"roll {line}").log() == f"Roll {said}"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1d1!", "explode on every face"),
        ("d6rr<7", "rolled again on every face"),
        ("4d6 kh3", "“kh3” is not expected"),
        ("2d6 x2", "Did you mean “*”?"),
        ("2d6 + luck", "is not a roll"),
        ("(d6+2", "“)” is missing"),
        ("d6/0", "divides by zero"),
        ("1d6/1d8", "is not a roll"),
        ("0d6kh1", "at least one die"),
        ("600d6!+600d6!", "at most 1000 dice"),
        ("(d4)d6", "fixed value"),
        ("4dF dice=2", "A dF shows"),
        ("(" * 30 + "d6" + ")" * 30, "brackets deep"),
    ],
)
def test_a_bad_roll_is_refused_with_its_cause(line, message):
    assert message in Fight().refused(f"roll {line}", Malformed)


def test_explosions_come_to_an_end():
    assert Fight(f"roll d6! dice={','.join('6' * 21)}").log().endswith("= 126")


@pytest.mark.parametrize("line", ["d6 secret ambush", "d6 ambush secret"])
def test_a_roll_with_a_comment_can_be_secret(line):
    runner = Fight(f"roll {line} dice=4").runner
    assert [snapshot(runner.view(audience))["totals"] for audience in ("narrator", "players")] == [[4], []]


@pytest.mark.parametrize("system", ["cof", "jeitinho"])
def test_damage_takes_the_whole_notation(system):
    fight = Fight("add Orc pv=30 | damage Orc 3d6kh2*2 dice=1,4,5", system)
    assert fight.runner.state.combatants[1].sheet["pv"] == 12


def test_code_that_knows_only_plain_dice_loses_nothing():
    dice, bonus = parse_dice("4d6kh3+1")
    assert str(Expression(dice, bonus + 2)) == "4d6kh3+3"
    assert [tuple(each) for each in dice] == [(4, 6)]
    assert parse_dice("4d6") != parse_dice("4d6kh3") != parse_dice("4d6kl3")


def test_a_roll_is_doubled_enlarged_or_given_advantage():
    assert str(parse_dice("2d6r1+2d8kh1+3").doubled()) == "4d6r1+2d8kh1+2d8kh1+3"
    assert str(parse_dice("2d6!+d4").with_sides({6: 8})) == "2d8!+1d4"
    assert str(parse_dice("d20+d4").with_advantage(1)) == "2d20kh1+1d4"
    assert str(parse_dice("2d6").with_advantage(-1)) == "3d6kl2"
    assert str(parse_dice("2d20kh1").with_advantage(-1)) == "1d20"


def called_out(rule, *calls):
    """The dice that the rule asks for, and its result."""
    asked, answer = [], None
    for call in calls:
        asked.append(rule.send(answer))
        answer = asked[-1].read(call)
    with pytest.raises(StopIteration) as end:
        rule.send(answer)
    return [roll.dice for roll in asked], end.value.value


@pytest.mark.parametrize(
    ("text", "calls", "asked", "total"),
    [
        ("3d6r1!", ["1 6 2", "6", "3 6", "1"], ["3d6", "1d6", "2d6", "1d6"], 24),
        ("d6!", ["6", "2"], ["1d6", "1d6"], 8),
        ("5d10>=8", ["3"], ["5d10"], 3),
        ("1d10>=8", ["1"], ["1d10"], 0),
        ("4dF", ["+ + 0 -"], ["4dF"], 1),
        ("4dF", ["-2"], ["4dF"], -2),
    ],
)
def test_real_dice_are_asked_for_as_they_are_needed(text, calls, asked, total):
    questions, result = called_out(roll_dice(None, parse_dice(text), ""), *calls)
    assert (questions, result.total) == (asked, total)


def test_a_test_takes_faces_its_first_total_or_a_result():
    who, odds = Fight("add Ana").runner.state.combatants[1], Odds(joined("Aim"), 12, 0.5)

    def result(*calls):
        return called_out(roll_test(who, parse_dice("2d20kh1+d4+2"), odds), *calls)[1]

    assert (result("3 20", "1").natural, result("3 20", "1").throw) == (20, Throw((3, 20), 23))
    assert (result("9", "4").natural, result("9", "4").total) == (9, 15)
    assert result("miss").throw == Throw(success=False)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("2d6-d4+1", lambda: 2 @ d(6) - d(4) + 1),
        ("4d6kh3", lambda: d(6).highest(4, 3)),
        ("5d8dh2", lambda: d(8).lowest(5, 3)),
        ("2d20kl1+2", lambda: d(20).lowest(2) + 2),
        ("2d6r<=2", lambda: 2 @ d(6).reroll([1, 2], depth=1)),
        ("2d4rr1", lambda: 2 @ d(4).reroll([1], depth=20)),
        ("2d6!", lambda: 2 @ d(6).explode(depth=20)),
        ("2d4!3kh1", lambda: d(4).explode([3, 4], depth=20).highest(2)),
        ("5d10>=8", lambda: 5 @ (d(10) >= 8)),
        ("4d6kl2<3", lambda: d(6).pool(4).lowest(2).keep_outcomes([1, 2]).size()),
        ("4dF", lambda: 4 @ FUDGE),
        ("(d6+2)*d4/3", lambda: (d(6) + 2) * d(4) // 3),
        ("max(d8,d6,3)", lambda: icepool.highest(d(8), d(6), 3)),
    ],
)
def test_odds_agree_with_icepool(text, die):
    expression, expected = parse_dice(text), die()
    chances = {total: float(expected.probability(total)) for total in expected}
    assert dict(expression.odds().chances) == pytest.approx(chances, rel=1e-9, abs=0)
    assert (expression.least, expression.most) == (min(chances), max(chances))


def test_only_what_is_certain_has_a_chance_of_one():
    odds = parse_dice("30d6").odds()
    assert (odds.at_least(30), odds.at_most(29)) == (1, 0)
    assert odds.at_least(31) < 1


def test_odds_that_are_too_much_work_are_refused():
    with pytest.raises(Malformed, match="too many outcomes"):
        parse_dice("1000d1000").odds()
