"""The app as a process in a pseudo-terminal, the way an SSH login has it."""

import signal
import sys

import pytest

from tests.shells import ultenor
from tests.terminals import ULTENOR, Terminal

READY = "? help"
LEAVES_ALTERNATE_SCREEN = b"\x1b[?1049l"


def playing(script="", **how):
    ultenor("run", "fight", given=script)
    return Terminal(*ULTENOR, "play", "fight", **how).wait_for(READY)


def state():
    return ultenor("show", "fight", "--json").json


@pytest.mark.parametrize("term", ["xterm", "screen", "linux"])
def test_a_plain_terminal_in_the_c_locale_gets_plain_ascii(term):
    with playing("add João\nstart", size=(80, 24), TERM=term, LANG="C", COLORTERM="") as terminal:
        terminal.send("n").wait_for("Round 2").send("q")
        assert terminal.wait_for_exit() == 0
        assert terminal.received.isascii()
        assert b"38;" not in terminal.received
        assert b"Joao" in terminal.received
        assert LEAVES_ALTERNATE_SCREEN in terminal.received


def test_keys_typed_ahead_are_all_applied_in_order():
    ultenor("run", "fight", given="add Ana init=9\nadd Orc init=5\nstart")
    with Terminal(*ULTENOR, "play", "fight") as terminal:
        terminal.send("nnn", "do1", "enter", "nu", "ea", "wet 3", "enter", "q")
        assert terminal.wait_for_exit() == 0
    after = state()
    assert (after["round"], after["active"]) == (2, "Orc")
    assert after["combatants"]["Orc"]["sheet"]["wounds"] == 1
    assert after["combatants"]["Ana"]["effects"] == ["wet"]


def test_accents_arrive_however_the_terminal_sends_them():
    with playing() as terminal:
        terminal.send("iJo", b"\xe3o", "enter", "iZe\u0301", "enter", "a", b"\x1bq")
        assert terminal.wait_for_exit() == 0
    assert list(state()["combatants"]) == ["João", "Zé"]


def test_an_idle_screen_writes_nothing_and_survives_resizing():
    with playing("add Ana\nstart") as terminal:
        while terminal.read(0.3):
            pass
        assert terminal.read(0.8) == b""
        terminal.resize((20, 5))
        terminal.wait_for("too")
        terminal.resize((80, 24))
        assert READY in terminal.send("n").wait_for("Round 2").wait_for(READY).text.splitlines()[-1]


def test_after_a_dropped_line_the_save_is_taken_from_the_hanging_login():
    with playing("add Ana\nstart") as old:
        old.send("n").wait_for("Round 2")
        old.process.send_signal(signal.SIGSTOP)
        with Terminal(*ULTENOR, "play", "fight") as new:
            new.wait_for("take it over").send("enter", "n").wait_for("Round 3")
            old.process.send_signal(signal.SIGCONT)
            old.wait_for("read-only").wait_for("Round 3")
    assert state()["round"] == 3


def test_an_unexpected_error_restores_the_terminal_and_names_its_report():
    program = (
        "from ultenor_tui.ui.encounter.encounter import Encounter as S; S.press = lambda self, key: 1 / 0;"
        "from ultenor_tui.cli.main import main; raise SystemExit(main(['play', 'fight']))"
    )
    with Terminal(sys.executable, "-c", program) as terminal:
        assert terminal.wait_for(READY).send("n").wait_for_exit() == 1
        afterwards = terminal.received.partition(LEAVES_ALTERNATE_SCREEN)[2].decode()
    assert "Your save is safe" in afterwards
    assert "crashes" in afterwards
    assert "Traceback" not in afterwards


def test_keys_cost_few_bytes():
    script = "add Ana side=heroes init=9 at=10,10\nadd 4 Orc init=5 at=14,10\noption real_dice=none\nstart"
    with playing(script) as terminal:
        terminal.cost("right", first=30)
        assert 0 < terminal.cost("right", first=30)[1] <= 600
        for keys in ("aa", "enter", "escape", "n", "u"):
            assert terminal.cost(keys, first=0.5)[1] <= 12_000
        assert "Undone" in terminal.wait_for("Undone").text
