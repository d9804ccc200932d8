"""Whose question it is, and what each seat is shown of it."""

import pytest

from tests.fights import english
from tests.runner.seated import SKIRMISH, Table
from ultenor_tui.commands.completion import complete
from ultenor_tui.core.rules.questions import Throw
from ultenor_tui.runner.runner import Done
from ultenor_tui.systems import BUILT_IN


def test_a_reaction_is_the_players_and_anyone_sees_who_is_awaited():
    table = Table()
    pending = table.dodge_asked()
    assert [seat.is_mine(pending) for seat in (table.ana, table.bia, table.narrator)] == [True, False, False]
    assert table.wall.waiting() == [pending] and table.wall.awaited_player(pending) is table.ana.seat
    assert table.refusal(table.bia.answer, pending, "none") == "That question is not yours to answer."


def test_the_narrator_may_answer_for_a_player_or_step_back():
    table = Table()
    pending = table.dodge_asked()
    table.narrator.give_up(pending)
    assert table.runner.pending == [pending]
    table.narrator.answer(pending, "none")
    assert pending.question.key == "wounds" and table.narrator.is_mine(pending)


def test_a_player_presses_enter_for_a_test_that_another_called_for():
    table = Table()
    pending = table.narrator.submit("test Mago vigor vs 7")
    assert table.ana.is_mine(pending)
    assert "The app rolls" in table.refusal(table.ana.answer, pending, Throw((6, 6), 12))
    assert isinstance(table.ana.answer(pending, None), Done)
    assert table.roll["who"] == "Mago"


def test_one_key_is_enough_for_a_dodge_and_its_dice():
    table = Table()
    table.ana.answer(table.dodge_asked(), "dodge")
    assert not any(map(table.ana.is_mine, table.runner.pending))


def test_a_trusted_player_types_their_dice():
    table = Table()
    table.ana.seat.trusted = True
    table.ana.answer(table.narrator.submit("test Mago vigor vs 7"), Throw((6, 5), 11))
    assert table.roll["total"] == 11


def test_a_test_of_all_waits_on_each_player_at_once():
    table = Table()
    table.narrator.submit("test heroes,orc vigor vs 7")
    assert table.roll["who"] == "Orc"
    anas, bias = table.runner.pending
    table.bia.answer(bias, None)
    assert table.roll["who"] == "Lia" and table.runner.pending == [anas]
    assert "already waiting for Ana" in table.refusal(table.narrator.submit, "test heroes,orc vigor vs 7")


def test_owed_tests_go_only_to_those_who_owe():
    table = Table(SKIRMISH + "act | act | act | next | next | next | next")
    table.narrator.submit("due heroes now")
    assert [table.narrator.awaited_player(each).name for each in table.runner.pending] == ["Ana"]


def test_standing_answers_are_given_without_asking():
    table = Table()
    table.ana.seat.standing = {"react": "dodge", "roll": "yes"}
    assert isinstance(table.narrator.submit("test Mago vigor vs 7"), Done)
    table.do("turn Orc")
    table.narrator.submit("attack Mago dice=4,4")
    assert not any(map(table.ana.is_mine, table.runner.pending))
    table.settle()
    assert [roll["who"] for roll in table.rolls] == ["Orc", "Mago"]


def test_a_standing_answer_settles_a_question_that_is_already_open():
    table = Table()
    pending = table.dodge_asked()
    table.ana.seat.standing = {"react": "none"}
    table.runner.reconsider_all()
    assert pending.question.key == "wounds"


def test_a_question_waits_for_a_player_whose_line_has_dropped():
    table = Table()
    pending = table.narrator.submit("test Mago vigor vs 7")
    table.runner.seats.remove(table.ana.seat)
    table.do("say meanwhile")
    assert not table.narrator.is_mine(pending)
    table.runner.seats.append(table.ana.seat)
    assert isinstance(table.ana.answer(pending, None), Done)


def test_a_question_that_arises_while_a_player_is_away_is_still_theirs():
    table = Table()
    table.runner.away.append(table.runner.seats.pop(0))
    table.narrator.submit("test heroes vigor vs 7")
    assert list(map(english, table.wall.awaited_names())) == ["Ana (away)", "Bia"]
    table.ana.seat.standing = {"react": "none"}
    table.do("turn Orc")
    assert table.narrator.submit("attack Mago dice=4,4").question.key == "wounds"


def test_players_follow_a_command_from_when_one_of_them_is_asked():
    table = Table(SKIRMISH + "turn Orc | option real_dice=foes")
    pending = table.narrator.submit("attack Mago")
    assert table.wall.waiting() == []
    table.narrator.answer(pending, Throw((4, 4), 8))
    table.ana.answer(pending, "none")
    assert table.wall.waiting() == [pending] and table.wall.awaited_names() == []
    (so_far,) = table.wall.unsettled()
    assert english(so_far.words).endswith(": 4+4 = 8, hit") and "Agilidade" not in english(so_far.words)


def test_a_groups_turn_is_that_of_each_of_its_players():
    table = Table(SKIRMISH + "group Mago,Lia")
    assert [[who.name for who in each.in_turn()] for each in (table.ana, table.bia)] == [["Mago"], ["Lia"]]
    table.do("next")
    assert table.ana.in_turn() == [] and [who.name for who in table.ana.own()] == ["Mago"]


def test_a_question_follows_its_combatant_to_another_player_or_to_nobody():
    table = Table()
    pending = table.dodge_asked()
    table.ana.seat.plays, table.bia.seat.plays = (), ("Mago",)
    assert table.bia.is_mine(pending) and not table.ana.may_answer(pending)
    table.bia.seat.plays = ()
    assert table.narrator.is_mine(pending)


def test_a_pause_keeps_an_open_question_and_gives_new_ones_to_the_narrator():
    table = Table()
    pending = table.dodge_asked()
    table.runner.players_locked = True
    assert "paused" in table.refusal(table.ana.answer, pending, "dodge")
    assert isinstance(table.narrator.submit("test Lia vigor vs 7"), Done)
    table.runner.players_locked = False
    table.ana.answer(pending, "none")
    assert pending.question.key == "wounds"


def test_players_know_nothing_of_a_hidden_foes_roll_but_still_dodge_its_blow():
    table = Table(SKIRMISH + "turn Lurker | option real_dice=all")
    pending = table.narrator.submit("attack Lia")
    assert table.narrator.is_mine(pending) and table.bia.waiting() == []
    table.narrator.answer(pending, Throw((4, 4), 8))
    assert table.bia.is_mine(pending) and table.bia.so_far(pending) == []
    assert "Lurker" not in repr(table.bia.question(pending))


def test_a_question_that_names_someone_unseen_is_the_narrators():
    table = Table(SKIRMISH + "hide Lia | option real_dice=all")
    pending = table.narrator.submit("test Lia vigor vs 7")
    assert table.narrator.is_mine(pending) and table.bia.waiting() == []


def test_a_preview_holds_the_number_needed_but_no_term_of_a_foe():
    table = Table()
    own, seen = table.narrator.odds_of("attack orc"), table.ana.odds_of("attack orc")
    assert own.terms and (seen.needed, seen.terms) == (own.needed, ())
    table.do("option odds=hidden")
    assert table.ana.odds_of("attack orc").needed is None


def test_the_giver_is_told_once_when_their_command_is_cancelled():
    table = Table(SKIRMISH + "option real_dice=all")
    table.ana.seat.trusted = True
    table.runner.cancel(table.ana.submit("attack orc"))
    assert english(table.ana.take_notice()) == "“attack orc” was not done. The narrator cancelled it."
    assert table.ana.take_notice() is None


def test_a_standing_grapple_does_not_answer_a_missile():
    table = Table().do("place Orc 30,10 | weapon Orc bow | turn Orc")
    table.ana.seat.standing = {"react": "grapple"}
    question = table.ana.question(table.narrator.submit("attack Mago dice=4,4"))
    assert [each.id for each in question.choices] == ["none", "dodge", "block"]


@pytest.mark.parametrize("system", BUILT_IN)
def test_a_player_is_offered_only_the_weapons_that_they_carry(system):
    table = Table(system=system).do("weapon Mago Ferrão")

    def offered(seat):
        completion = complete(table.runner.vocabulary, "attack Orc with=", table.runner.context(seat))
        return [each.text.strip() for each in completion.suggestions]

    assert offered(table.ana.seat) == ["Ferrão"]
    assert offered(table.narrator.seat)[0] == "Ferrão"
    assert (len(offered(table.narrator.seat)) > 1) == bool(table.runner.game.known_weapons(table.state))
