"""A whisper and a hero's notes reach those whom they are for, and nobody else in any form."""

import pytest

from tests.runner.seated import Table
from tests.secrecy.test_set_up import all_told
from ultenor_tui.exchange.export.show_json import snapshot

SECRET = 'the key = 6" under the mat'


def all_of(table, seat_view):
    return str([table.read_by(seat_view), snapshot(seat_view.view), seat_view.view.state])


@pytest.mark.parametrize(
    ("giver", "line", "readers"),
    [
        ("ana", f"whisper Bia {SECRET}", {"ana", "bia"}),
        ("ana", f"whisper narrator {SECRET}", {"ana"}),
        ("narrator", f"whisper bia {SECRET}", {"bia"}),
        ("ana", f"jot {SECRET}", {"ana"}),
        ("bia", f"rewrite Lia {SECRET}", {"bia"}),
        ("narrator", 'set Mago jottings="under the mat"', {"ana"}),
        ("narrator", 'set Mago vigor=2 jottings="under the mat"', {"ana"}),
        ("narrator", 'add Zed side=heroes jottings="under the mat"', set()),
    ],
)
def test_who_reads_it(giver, line, readers):
    table = Table()
    getattr(table, giver).submit(line)
    table.settle()
    table.do("next")
    knowing = {
        name
        for name in ("narrator", "ana", "bia", "wall")
        if "the mat" in all_of(table, getattr(table, name))
    }
    assert knowing == {"narrator", *readers}
    assert "Mago" in (told := all_told(table))
    assert "the mat" not in told


@pytest.mark.parametrize("line", [f"whisper narrator {SECRET}", f"jot {SECRET}"])
def test_the_others_cannot_tell_that_anything_was_said(line):
    table = Table()
    table.ana.submit("ping 12,12")
    before = [all_of(table, table.bia), all_of(table, table.wall), all_told(table)]
    table.ana.submit(line)
    assert SECRET in table.read_by(table.ana)[-1]
    assert [all_of(table, table.bia), all_of(table, table.wall), all_told(table)] == before
    assert table.wall.view.ping == (12, 12)
    table.do("next")
    assert table.wall.view.ping is None


def test_notes_are_written_by_their_player_and_go_with_the_hero():
    table = Table()
    assert table.refusal(table.bia.submit, "rewrite Mago mine now") == "You do not play Mago."
    table.ana.submit("jot one")
    table.ana.submit("jot two")
    assert table.ana.own()[0].sheet["jottings"] == "one · two"
    table.ana.seat.plays = ()
    assert not [who for who in table.ana.view.lineup if "jottings" in who.sheet]


def test_the_notes_field_of_a_hero_is_for_all_to_read_as_in_the_first_release():
    table = Table()
    table.narrator.submit('set Mago notes="Left-handed" jottings="under the mat"')
    table.ana.submit("jot and a spare")
    sheet = snapshot(table.wall.view)["combatants"]["Mago"]["sheet"]
    assert sheet["notes"] == "Left-handed" and not sheet.get("jottings")
