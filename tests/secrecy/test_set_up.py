"""Of the set-up, players look back only on what was still public when the fight began."""

import pytest

from tests.exchange.export.ambush import recorded
from tests.fights import Fight, english
from ultenor_tui.exchange.export.formats import FORMATS
from ultenor_tui.exchange.export.show_json import snapshot

CRYPT = "terrain wall 30,0 33,89 | label 50,20 Altar | add Ana side=heroes at=10,10 | add Lich at=50,15"


def log_of(fight):
    view = fight.runner.view("players")
    return [english(entry.words) for number in range(view.length) for entry in view.log(number + 1)]


def all_told(fight):
    recording = recorded(fight, "players")
    exports = [export(recording, english) for export in FORMATS.values()]
    return str([log_of(fight), exports, [snapshot(view) for view in recording.views()]])


@pytest.mark.parametrize("then", ["", "start", "start | next | undo | undo"])
@pytest.mark.parametrize(
    ("script", "secrets"),
    [
        ("option fog=on", ["Lich", "Altar"]),
        ("hide Lich", ["Lich"]),
        ("remove Lich", ["Lich"]),
        ("set Lich name=Stranger", ["Lich"]),
        ("label 50,20 Altar secret", ["Altar"]),
        ("title Betrayal | title Supper", ["Betrayal"]),
        ("effect Ana doomed | clear Ana doomed | effect Ana doomed secret", ["doomed"]),
    ],
)
def test_what_is_hidden_afterwards_was_never_there(script, secrets, then):
    told = all_told(Fight(CRYPT).do(script).do(then))
    assert "Ana" in told
    assert [secret for secret in secrets if secret in told] == []


def test_no_step_shows_the_ground_that_fog_came_to_cover():
    views = recorded(Fight(CRYPT).do("option fog=on | start"), "players").views()
    assert [view.state.table.ground((50, 15)) for view in views if view.state.step] == [" "] * 6


def test_steps_keep_their_numbers():
    fight = Fight(CRYPT).do("hide Lich | start")
    assert [view.state.step for view in recorded(fight, "players").views()] == list(range(7))
    assert fight.players["step"] == 6


def test_revealing_in_the_fight_does_not_open_the_set_up():
    told = log_of(Fight(CRYPT).do("hide Lich | start | reveal Lich"))
    assert [line for line in told if "Lich" in line] == ["Lich comes into view"]


def test_one_who_hides_in_the_fight_was_seen_before():
    assert "Lich" in log_of(Fight(CRYPT).do("start | hide Lich"))[1]


def test_the_next_fight_is_set_up_as_discreetly_and_the_last_is_not_forgotten():
    fight = Fight(CRYPT).do("start | end | add Ghoul at=60,60 | hide Ghoul | hide Lich | start")
    assert "Ghoul" not in all_told(fight)
    assert "Lich is no longer in view" in log_of(fight)


def test_the_narrator_keeps_it_all():
    recording = recorded(Fight(CRYPT).do("option fog=on | start"))
    assert "Lich" in snapshot(recording.view(4))["combatants"]
