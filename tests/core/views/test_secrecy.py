import pytest

from tests.fights import Fight, english
from ultenor_tui.commands.completion import complete
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.secret_stamps import stamped
from ultenor_tui.core.state.events import Rolled
from ultenor_tui.core.state.state import Odds, Outcome, Term
from ultenor_tui.core.text.words import joined, private
from ultenor_tui.core.views.descriptions import effect_words
from ultenor_tui.core.views.log import entries
from ultenor_tui.runner.seats import Seat

PLAYER = Seat("ana", "player", ("Ana",))


@pytest.fixture
def fight():
    return Fight("add Ana side=heroes init=15 | add Lurker hidden init=10 | add Orc init=5 | start")


def test_nothing_that_a_hidden_foe_does_names_it(fight):
    fight.do(
        "next | attack Ana total=12 wounds=1 | effect Ana wet until=start:Lurker | out Lurker | remove Lurker"
    )
    assert "Lurker" not in fight.log("players", last=0) + str(fight.players)
    assert fight.players["combatants"]["Ana"]["sheet"]["wounds"] == 1


def test_nobody_is_active_for_players_in_a_hidden_turn(fight):
    fight.do("next")
    assert (fight.players["active"], fight.players["order"]) == (None, ["Ana", "Orc"])
    assert fight.log("players") == ""


def test_a_visible_member_stands_for_a_group_whose_leader_is_hidden():
    fight = Fight("add 2 Orc group init=5 | hide orc1 | start")
    assert fight.players["active"] == "Orc 2"
    assert "Orc 1" not in fight.log("players")


def test_players_count_only_the_steps_that_they_saw(fight):
    seen = fight.players
    fight.do(
        "note an ambush | set Orc agilidade=9 | damage Lurker 1 | roll 1d6 secret | effect Orc cursed secret"
    )
    assert fight.players == seen
    assert fight.log("players", last=5) == ""


def test_a_player_can_neither_name_nor_complete_nor_be_told_of_the_hidden(fight):
    offers = complete(fight.runner.vocabulary, "attack ", fight.runner.context(PLAYER)).suggestions
    assert "Orc" in str(offers)
    assert "Lurker" not in str(offers)
    for typed in ("Lurke", "Lurkers", fight["Lurker"]["label"]):
        with pytest.raises(Refusal) as refusal:
            fight.runner.submit(f"attack {typed}", PLAYER)
        assert english(refusal.value.reason) == f"Nobody here is called “{typed}”."


def test_players_see_their_own_number_but_not_the_terms_of_a_foe(fight):
    fight.do("attack Orc total=2")
    assert fight.players["rolls"][0]["needed"] == 6
    assert "Agilidade" in fight.log()
    assert "Agilidade" not in fight.log("players")
    assert "sheet" not in fight.players["combatants"]["Orc"]


@pytest.mark.parametrize("script", ["attack Ana by=Orc total=2", "option odds=hidden | attack Orc total=2"])
def test_withheld_odds_show_only_the_dice_and_the_result(fight, script):
    (roll,) = fight.do(script).players["rolls"]
    assert (roll["needed"], roll["chance"], roll["total"], roll["success"]) == (None, None, 2, False)


@pytest.mark.parametrize("wrap", [joined, private])
def test_a_term_never_names_the_hidden(fight, wrap):
    terms = (Term(6), Term(1, wrap(fight.who("Lurker"))))
    outcome = Outcome(fight.who("Ana").mention, Odds(joined("Aim"), 7, 0.5, terms), True)
    (entry,) = entries((stamped(fight.state, Rolled(outcome)),), "players")
    assert "needs 7+" in english(entry.words)
    assert "Lurker" not in english(entry.words)


def test_a_timer_on_a_hidden_turn_counts_the_same_for_players(fight):
    fight.do("next | effect Ana wet 2")
    for _turn in range(5):
        views = [fight.runner.view(audience) for audience in ("narrator", "players")]
        told, seen = (effect_words(view, view.lineup[0].effects[0]) for view in views)
        assert told == seen
        fight.do("next")


def test_revealing_tells_nothing_of_the_past(fight):
    fight.do("damage Lurker 1 | reveal Lurker")
    assert [line for line in fight.log("players", last=0).splitlines() if "Lurker" in line] == [
        "Lurker comes into view"
    ]


def test_a_trail_outlasts_a_secret_step_and_is_never_a_hidden_ones(fight):
    fight.do("place Ana 10,10 | place Lurker 50,50 | move 15,10 | move 55,50 by=Lurker")
    assert fight.runner.view("players").trails == [((10, 10), (15, 10))]
    assert fight.runner.view().trails == [((50, 50), (55, 50))]
