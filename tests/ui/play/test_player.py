"""A player at the keys, and the narrator who answers them."""

import pytest

from tests.runner.seated import Table
from tests.runner.test_requests import ZED
from tests.viewers import AtKeys, AtScreen, at_table
from ultenor_tui.serve.ssh.controllers import controller_for


def fail(error):
    raise error


def at_seat(table, seat_view, person=AtKeys, **how):
    return person(lambda host: controller_for(host, table.runner, seat_view.seat, fail), **how)


@pytest.mark.parametrize("keys", ["x", "n", "a o", "D"])
def test_nothing_is_spent_until_enter(keys):
    table = Table()
    ana, before = at_seat(table, table.ana), table.state
    assert "do it" in ana.press(keys).footer
    assert ana.press("escape").fight.state is before
    assert not table.runner.pending
    ana.press(f"{keys} enter")
    assert table.state is not before or table.runner.pending


@pytest.mark.parametrize(
    "words",
    [
        "hello all",
        "next time",
        "xd",
        "quick, run",
        "attack the orc",
        "look out",
        "go on",
        "I agree",
        "move over",
    ],
)
def test_what_a_player_types_is_talk(words):
    table = Table()
    ana, before = at_seat(table, table.ana), table.state
    ana.press(f'"{words}" enter')
    assert table.read_by(table.bia)[-1] == f"Ana: “{words}”"
    assert table.state.combatants == before.combatants
    assert (table.state.step, ana.controller.gestures) == (before.step + 1, [])
    assert not ana.controller.board.table_alone


def test_talk_is_not_lost_in_a_form_that_its_first_letters_open():
    table = Table(system="5e")
    at_seat(table, table.ana).press('"too late" enter')
    assert table.read_by(table.bia)[-1] == "Ana: “too late”"


def test_talk_does_not_answer_a_question():
    table = Table()
    ana, pending = at_seat(table, table.ana), table.dodge_asked()
    ana.press("damn enter")
    assert (table.read_by(table.bia)[-1], pending.question.key) == ("Ana: “damn”", "react")
    ana.press("d enter")
    assert not table.runner.pending or pending.question.key != "react"


@pytest.mark.parametrize(
    ("system", "what", "key"),
    [
        ("ultenor", "agilidade", "4"),
        ("cof", "dex", "2"),
        ("jeitinho", "agi", "y"),
        ("5e", "dex", "3"),
        ("cairn", "dex", "y"),
    ],
)
def test_the_narrator_grants_or_turns_down_in_two_keys(system, what, key):
    table = Table(system=system)
    narrator, bia = at_table(runner=table.runner), at_seat(table, table.bia)
    asking = f'/ 4 "I climb" enter {what} enter'
    assert "Waiting for the narrator" in bia.press(asking).footer
    assert "Lia asks for a test: “I climb”" in narrator.footer
    narrator.press("y n")
    assert table.read_by(table.bia)[-1] == "The narrator turns down “I climb”"
    bia.press(asking)
    narrator.press(f"y {key}")
    bia.press("enter")
    assert [each.outcome.who.name for each in table.bia.view.latest if each.outcome] == ["Lia"]


def test_a_waiting_request_neither_hides_a_turn_nor_is_hidden_by_another():
    table = Table()
    table.ana.submit("ask I listen")
    table.bia.submit("ask I climb")
    footer = at_seat(table, table.ana).footer
    assert "Your turn: Mago" in footer and "Waiting for the narrator: I listen" in footer
    assert "Then: Lia asks for a test: “I climb”" in at_table(runner=table.runner).footer


def test_a_request_that_names_no_test_takes_one_key_more():
    table = Table()
    table.bia.submit("ask I climb the wall")
    at_table(runner=table.runner).press("y 2 4")
    assert [each.line for each in table.runner.pending] == ["grant Lia agilidade vs hard"]


def test_whispering_and_notes_by_keys():
    table = Table()
    at_seat(table, table.ana).press("/ 2 2 psst enter / 5 enter one enter enter two enter r ! enter")
    assert table.read_by(table.bia)[-1] == "Ana whispers to Bia: “psst”"
    assert table.ana.own()[0].sheet["jottings"] == "one · two!"


def test_a_pasted_character_is_admitted_in_two_keys():
    table = Table()
    at_seat(table, table.bia).paste(ZED).press("1")
    at_table(runner=table.runner).press("y y")
    assert "Zed" in [who.name for who in table.wall.view.lineup]


def test_a_narrow_screen_shows_a_ping_and_the_way_to_talk():
    table = Table()
    ana = at_seat(table, table.ana, AtScreen, size=(45, 30))
    assert "@" not in ana.text
    table.bia.submit("ping 50,25")
    assert "@" in ana.text
    assert "/ talk" in ana.text
