"""Commands that wait, while the encounter goes on around them."""

import pytest

from tests.fights import english
from tests.runner.seated import SKIRMISH, Table
from ultenor_tui.core.rules.questions import Throw
from ultenor_tui.runner.pending import Pending
from ultenor_tui.runner.runner import Done

SURE_HIT = SKIRMISH + "set Mago agilidade=9 forca=12 | set Orc agilidade=3"


def attack_awaiting_the_narrator(table):
    pending = table.ana.submit("attack orc")
    assert pending.question.who is None or pending.question.who.name == "Orc"
    assert pending.has_thrown
    return pending


def first_throw(pending):
    return pending.answers.given[0][1]


@pytest.mark.parametrize(
    "meanwhile",
    [
        "say hold on",
        "damage Lia 1",
        "add Mago2 side=heroes init=1",
        "add Magog init=1",
        "note x | undo",
        "place Lia 30,30",
    ],
)
def test_a_waiting_command_outlives_what_does_not_touch_it(meanwhile):
    table = Table()
    table.do("turn Orc")
    pending = table.narrator.submit("attack mag dice=4,4")
    question = pending.question
    table.do(meanwhile)
    assert table.runner.pending == [pending] and pending.question is question
    table.settle()
    assert table.roll == table.roll | {"who": "Orc", "total": 8}


@pytest.mark.parametrize(
    "meanwhile", ["next", "remove Mago", "out Mago", "remove Orc", "set Mago agilidade=9"]
)
def test_it_is_dropped_when_its_actor_its_target_or_an_answered_question_changes(meanwhile):
    table = Table()
    pending = table.dodge_asked()
    table.do(meanwhile)
    assert table.runner.pending == []
    assert "“attack Mago dice=4,4” was not done. The encounter has changed" in english(
        table.narrator.take_notice()
    )
    assert "has changed" in table.refusal(table.runner.answer, pending, "dodge")


def test_a_question_not_yet_answered_is_brought_up_to_date():
    table = Table()
    pending = table.narrator.submit("test Mago vigor vs 7")
    needed = pending.question.odds.needed
    table.do("set Mago vigor=8")
    assert pending.question.odds.needed == needed - 2
    table.ana.answer(pending, None)
    assert table.roll["needed"] == needed - 2


def test_a_players_command_is_dropped_when_its_target_is_hidden_again():
    table = Table(SURE_HIT)
    attack_awaiting_the_narrator(table)
    table.do("hide Orc")
    assert table.runner.pending == []


def test_a_player_has_one_waiting_command_but_may_still_talk():
    table = Table(SURE_HIT)
    attack_awaiting_the_narrator(table)
    for line in ("attack orc", "next", "act"):
        assert table.refusal(table.ana.submit, line) == "Your last command is still waiting for an answer."
    assert isinstance(table.ana.submit("say well?"), Done)


def test_once_dice_have_fallen_only_the_narrator_cancels_and_the_log_says_so():
    table = Table(SURE_HIT)
    pending = attack_awaiting_the_narrator(table)
    assert "only the narrator can cancel" in table.refusal(table.ana.give_up, pending)
    table.runner.cancel(pending)
    assert table.log("players") == "The narrator cancels a command whose dice had fallen"


def test_a_bare_result_that_is_cancelled_is_not_said_to_be_dice():
    table = Table()
    pending = table.runner.submit("courage Mago result=fail", asking=True)
    table.runner.cancel(pending)
    assert table.log("players") == "The narrator cancels a command whose result had been given"


def test_before_they_fall_a_player_may_think_again_but_not_drop_anothers_command():
    table = Table()
    table.ana.seat.trusted = True
    table.ana.give_up(table.ana.submit("attack orc"))
    assert table.runner.pending == []
    assert "waiting for your answer" in table.refusal(table.ana.give_up, table.dodge_asked())


def test_the_dice_of_a_dropped_command_come_up_again():
    table = Table(SURE_HIT)
    throws = set()
    for _attempt in range(6):
        throws.add(first_throw(attack_awaiting_the_narrator(table)))
        table.do("out Orc | undo")
        table.ana.submit("roll 2d6")
    assert len(throws) == 1


def test_commands_that_are_carried_out_each_have_their_own_dice():
    table = Table(SURE_HIT)
    throws = set()
    for _attempt in range(6):
        throws.add(first_throw(attack_awaiting_the_narrator(table)))
        table.settle()
        table.do("undo")
    assert len(throws) > 1


def test_a_players_pasted_line_cannot_take_the_narrators_defaults():
    table = Table(SURE_HIT)
    assert isinstance(table.runner.submit("attack orc", table.ana.seat, asking=False), Pending)


def test_a_player_is_not_told_why_the_narrators_command_failed():
    table = Table()
    table.do("turn Orc")
    pending = table.narrator.submit("attack Mago dice=4,4,1,1,1,1,1,1,1,1,1 wounds=1")
    assert table.refusal(table.ana.answer, pending, "none") == "That command has been dropped."
    assert "Dice left over" in english(table.narrator.take_notice())


def test_listeners_hear_of_each_change_once():
    table, heard = Table(), []
    stop = table.runner.listen(lambda: heard.append(len(table.runner.pending)))
    table.ana.seat.trusted = True
    table.ana.answer(table.narrator.submit("test Mago vigor vs 7"), Throw(total=9))
    stop()
    table.do("act")
    assert heard == [1, 0]
