"""The encounter screen when others sit at the same table."""

from tests.viewers import see_table
from ultenor_tui.runner.seats import Seat

FIGHT = "add Orc init=9 agilidade=30 | add Ana side=heroes init=2 | add Bia side=heroes init=1 | start"


def with_a_player(script):
    narrator, seat = see_table(script), Seat("Rui", "player", ("Bia",))
    runner = narrator.controller.runner
    runner.seats.append(seat)
    return narrator, see_table(runner=runner, seat=seat)


def test_the_narrator_sees_the_roll_while_a_player_is_asked():
    narrator, player = with_a_player(FIGHT)
    narrator.press("a b")
    assert "?− Orc hits Bia" in narrator.text
    assert "Waiting for Rui" in narrator.footer
    assert "no reaction" in player.footer
    assert "cancel" not in player.footer


def test_a_player_is_told_of_a_turn_that_their_group_shares():
    narrator, player = with_a_player(FIGHT + " | group ana,bia")
    narrator.press("n")
    assert "Your turn: Bia" in player.footer
    assert player.rings == 1


def test_leaving_asks_first_only_when_it_would_turn_guests_out():
    narrator, _player = with_a_player(FIGHT)
    assert not narrator.press("q q enter").has_left
    assert narrator.press("y").has_left
    assert see_table(FIGHT).press("q").has_left


def test_the_headline_gives_way_to_the_badge():
    top = see_table(FIGHT, size=(48, 24)).text.splitlines()[0]
    assert top.endswith("…  real dice: heroes · saved")
