import pytest

from tests.fights import english
from tests.runner.seated import SKIRMISH, Table
from ultenor_tui.commands.params import all_params
from ultenor_tui.commands.vocabulary import vocabulary_of
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.events import Owed, Step
from ultenor_tui.core.state.state import OwedEntry
from ultenor_tui.core.text.words import _, joined, private
from ultenor_tui.runner.permissions import as_told_to
from ultenor_tui.systems import BUILT_IN, find_game


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("undo", "undo"),
        ("set Mago wounds=0", "set"),
        ("heal Mago 1", "heal"),
        ("attack orc force", "force"),
        ("attack orc free", "free"),
        ("attack orc mod=3", "mod"),
        ("attack orc mod=0", "mod"),
        ("attack orc wounds=0", "wounds"),
        ("attack orc react=none", "react"),
        ("due skip", "skip"),
        ("roll 1d6 secret", "secret"),
    ],
)
def test_what_only_the_narrator_may_use(line, word):
    table = Table()
    assert table.refusal(table.ana.submit, line) == f"Only the narrator may use “{word}”."


@pytest.mark.parametrize("system", BUILT_IN)
def test_no_game_lets_a_player_pick_a_difficulty_or_answer_for_a_target(system):
    verbs = [verb for verb in vocabulary_of(find_game(system)).verbs if verb.for_players]
    open_to_all = {param.name for verb in verbs for param in all_params(verb) if not param.narrator_only}
    assert "target" in open_to_all
    assert not open_to_all & {"vs", "difficulty", "wounds", "react", "force", "free", "mod", "secret"}


def test_a_player_acts_only_with_their_own_and_on_their_turn():
    table = Table()
    assert table.refusal(table.bia.submit, "act") == "It is not your turn."
    assert table.refusal(table.bia.submit, "next") == "It is not your turn."
    assert table.refusal(table.bia.submit, "act by=Lia") == "It is not the turn of Lia."
    assert table.refusal(table.bia.submit, "act by=Mago") == "You do not play Mago."
    assert table.ana.submit("act").step.by == "Ana"
    table.ana.submit("next")
    assert table.active == "Lia"


def test_outside_a_fight_a_player_need_not_say_who_moves():
    table = Table(SKIRMISH + "end")
    table.bia.submit("move 20,10")
    assert table["Lia"]["at"] == [20, 10]
    table.bia.seat.plays = ("Mago", "Lia")
    assert table.refusal(table.bia.submit, "move 24,10") == "Say which of yours it is: Mago, Lia."


def test_a_spectator_changes_nothing():
    table = Table()
    assert table.refusal(table.wall.submit, "say hello") == "A spectator only watches."
    assert table.wall.seat.may_use(Verb("quit", _("quit"), for_players=True))


def test_dice_are_typed_only_by_the_trusted_and_only_their_own():
    table = Table()
    assert "The app rolls your dice" in table.refusal(table.ana.submit, "attack orc dice=6,6")
    table.ana.seat.trusted = True
    table.do("set Orc react=dodge reflexos=9")
    assert "Dice left over: 1, 1" in table.refusal(table.ana.submit, "attack orc dice=4,4,1,1")
    table.ana.submit("attack orc dice=4,4")
    table.settle()
    assert table.roll["total"] == 8 and table.rolls[1]["who"] == "Orc"


def test_a_pause_stops_players_and_not_the_narrator():
    table = Table()
    table.runner.players_locked = True
    assert "paused" in table.refusal(table.ana.submit, "act")
    assert table.narrator.submit("act").step


def test_a_hidden_name_is_refused_just_as_an_unknown_one_is():
    with_one, without = Table(), Table(SKIRMISH + "remove Lurker")
    for line in ("attack Lurker", "attack Lurk", "attack Lurkes", "attack z", "move Lurker", "attack l*r"):
        assert with_one.refusal(with_one.ana.submit, line) == without.refusal(without.ana.submit, line)


def test_a_reason_of_the_rules_gives_no_secret_away():
    table = Table()

    def told(reason):
        return english(as_told_to(table.ana.seat, Refusal(reason), table.state).reason)

    assert (
        told(_("{who} is in the way.", who=table.who("Lurker"))) == "That cannot be done. Ask the narrator."
    )
    assert told(joined("Too strong", private("Vigor 9"))) == "Too strong"


def test_a_players_bare_due_is_their_own_first_test():
    table = Table(SKIRMISH + "act | act | act | next | act | act | act | next | next | next")
    assert [who for who, _test in table.due] == ["Mago", "Lia"]
    table.bia.submit("due")
    table.settle()
    assert table.roll["who"] == "Lia" and ("Lia", "fatigue") not in table.due
    table.do("due skip Lia" if len(table.due) > 1 else "")
    assert table.refusal(table.bia.submit, "due") == "No such test is owed."
    assert table.refusal(table.bia.submit, "due Mago") == "You do not play Mago."


def test_a_player_cannot_roll_a_test_that_is_owed_in_secret():
    table = Table()

    entry = OwedEntry(table.state.last_id + 1, table.who("Mago").id, "fatigue", "poison", secret=True)
    table.runner.save.append(Step("", (Owed(entry),), secret=True))
    for line in ("due", "due Mago", f"due Mago only={table.state.due[0].id}"):
        assert table.refusal(table.ana.submit, line) == "No such test is owed."


def test_a_players_words_carry_their_name():
    table = Table()
    table.bia.submit("say You all find a sword")
    assert table.log("players") == "Bia: “You all find a sword”"
