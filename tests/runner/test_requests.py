"""What a player asks of the narrator, and the doors that they open by themselves."""

import pytest

from tests.runner.seated import SKIRMISH, Table
from ultenor_tui.core.rules.requests import Attempt
from ultenor_tui.runner.bringing import LONGEST_CHARACTER

TESTS = [
    ("ultenor", "agilidade", "vs hard"),
    ("cof", "dex", "vs 15"),
    ("jeitinho", "agi", "vs bom"),
    ("5e", "dex", "vs 15"),
    ("cairn", "dex", ""),
]
ZED = 'name = "Zed"\nvigor = 4\nnotes = "owes the guild"\n'


def test_a_player_rolls_a_packs_test_but_picks_no_difficulty_and_no_death_save():
    table = Table(system="5e")
    table.bia.submit("test Lia stealth")
    table.settle()
    assert table.roll["who"] == "Lia"
    assert table.refusal(table.bia.submit, "test Mago stealth") == "You do not play Mago."
    assert "Only the narrator" in table.refusal(table.bia.submit, "test Lia stealth vs 1")
    assert table.refusal(table.bia.submit, "test Lia death").endswith("this test: death save.")


@pytest.mark.parametrize(("system", "what", "against"), TESTS)
def test_a_test_is_asked_for_out_of_turn_and_granted_in_one_step(system, what, against):
    table = Table(system=system)
    table.do("turn Orc")
    table.bia.submit(f"ask I climb the wall with={what}")
    asked = [Attempt(table.bia.own()[0].id, "I climb the wall", what)]
    assert (table.narrator.requests(), table.bia.requests(), table.ana.requests()) == (asked, asked, [])
    assert "Only the narrator" in table.refusal(table.bia.submit, f"grant Lia {what}")
    steps = table.state.step
    pending = table.narrator.submit(f"grant Lia {what} {against}")
    assert not table.narrator.requests()
    table.bia.answer(pending, None)
    table.settle()
    assert table.state.step == steps + 1
    assert [each.outcome.who.name for each in table.wall.view.latest if each.outcome] == ["Lia"]
    assert "no test" in table.refusal(table.narrator.submit, f"grant Lia {what} {against}")
    table.do("undo")
    assert table.narrator.requests() == asked


def test_a_request_is_turned_down_with_a_reason():
    table = Table()
    assert "You do not play" in table.refusal(table.bia.submit, "ask I jump by=Mago")
    table.bia.submit("ask I fly")
    table.narrator.submit('decline Lia it is 10" too high')
    assert not table.narrator.requests()
    assert table.read_by(table.bia)[-1] == 'The narrator turns down “I fly”: it is 10" too high'


@pytest.mark.parametrize("text", [ZED, "\ufeff" + ZED.replace("\n", "\r\n"), "name;vigor\nZed;4\n"])
def test_a_character_joins_only_once_the_narrator_admits_it(text):
    table = Table()
    table.bia.bring(text)
    assert "Zed" not in [who.name for who in table.narrator.view.lineup]
    assert "Only the narrator" in table.refusal(table.bia.submit, "admit Zed")
    table.do("admit Zed")
    (zed,) = (who for who in table.narrator.view.lineup if who.name == "Zed")
    assert (zed.side, zed.sheet["vigor"], table.narrator.requests()) == ("heroes", 4, [])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("x" * (LONGEST_CHARACTER + 1), "longer than"),
        ("name,vigor\nZed,4\nYan,2\n", "one at a time"),
        ('name = "Mago"', "already called"),
        ('name = "Zed"\nvigor = "much"', "vigor"),
        ('name = "Zed', "not valid TOML"),
        (" ", "empty"),
    ],
    ids=range(6),
)
def test_a_character_that_will_not_do_is_refused_with_the_cause(text, reason):
    table = Table()
    assert reason in table.refusal(table.bia.bring, text)


def test_a_hidden_namesake_is_left_to_the_narrator():
    table = Table()
    assert "Only a player" in table.refusal(table.wall.bring, ZED)
    table.bia.bring('name = "Lurker"')
    assert "already called" in table.refusal(table.narrator.submit, "admit Bia")
    table.do("admit Bia as=Shade")
    assert "Shade" in [who.name for who in table.wall.view.lineup]


def test_a_player_works_only_a_plain_door_within_reach_on_their_turn():
    doors = "terrain door 10,7 11,7\nterrain door 30,7 31,7\nterrain secret 7,10 7,11\n"
    table = Table(doors + SKIRMISH)
    assert "not your turn" in table.refusal(table.bia.submit, "door")
    for line in ("door 30,7", "door 7,11", "door 3,15"):
        assert table.refusal(table.ana.submit, line) == "No door is within reach of Mago."
    for line in ("door 10,7 secret", "door all open"):
        table.refusal(table.ana.submit, line)
    table.ana.submit("door")
    assert table.read_by(table.bia)[-1] == "The door at 10,7 opens"
