"""Being told to end, losing the terminal, and a shell's job control."""

import os
import shlex
import shutil
import signal

import pytest

from tests.shells import ultenor
from tests.terminals import PATIENCE, ULTENOR, Terminal

READY = "? help"
PLAY = (*ULTENOR, "play", "fight")


@pytest.fixture(autouse=True)
def fight():
    ultenor("run", "fight", given="add Ana\nstart")


@pytest.mark.parametrize(("number", "line"), [(signal.SIGHUP, "next"), (signal.SIGTERM, "host port=0")])
def test_a_signal_restores_the_terminal_and_ends_the_process(number, line):
    with Terminal(*PLAY) as terminal:
        terminal.send(":", line, "enter").wait_for("127.0.0.1" if "host" in line else "Round 2")
        assert not terminal.is_restored
        terminal.process.send_signal(number)
        assert terminal.wait_for_exit() == 128 + number
        assert terminal.is_restored
        assert b"Traceback" not in terminal.received
    assert ultenor("run", "fight", given="next").status == 0


def test_the_process_ends_when_its_terminal_vanishes_in_the_midst_of_drawing():
    with Terminal(*PLAY) as terminal:
        terminal.wait_for(READY).send("vq" * 20).wait_until(lambda: READY not in terminal.text).hang_up()
        assert terminal.process.wait(PATIENCE) == 128 + signal.SIGHUP


def test_the_screen_is_drawn_again_on_ctrl_l_and_after_any_stop():
    with Terminal(*PLAY) as terminal:

        def repaints(cause, *texts):
            terminal.cost(first=0.05)
            terminal.screen.reset()
            cause()
            terminal.wait_until(lambda: all(text in terminal.text for text in ("Round 1", *texts)))

        def stop_and_go_on():
            terminal.process.send_signal(signal.SIGSTOP)
            os.waitpid(terminal.process.pid, os.WUNTRACED)
            terminal.process.send_signal(signal.SIGCONT)

        terminal.wait_for(READY)
        repaints(lambda: terminal.send("\x0c"), READY)
        terminal.send(":say half").wait_for("half")
        repaints(lambda: terminal.send("\x0c"), "half")
        repaints(stop_and_go_on, "half")
        terminal.send("escape").wait_for(READY).send("\x10").wait_for("Search every")
        repaints(lambda: terminal.send("\x0c"), "Search every")
        repaints(lambda: terminal.send("\x1a"), "Search every")  # No shell could bring it back.
        assert terminal.send("\x03").wait_for_exit() == 0
        assert terminal.is_restored


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_ctrl_z_gives_the_shell_back_and_fg_the_fight():
    with Terminal("bash", "--norc", "-i", PS1="shell> ", HISTFILE=os.devnull) as terminal:
        terminal.wait_for("shell>").send(shlex.join(PLAY), "enter").wait_for(READY)
        for number, back in enumerate(("fg", "bg; sleep 0.2; fg"), 2):
            terminal.screen.reset()
            terminal.send("\x1a").wait_for("Stopped")
            terminal.screen.reset()
            terminal.send(back, "enter").wait_for(READY).send("n").wait_for(f"Round {number}")
        terminal.screen.reset()
        terminal.send("\x1a").wait_for("Stopped")
        terminal.send("pid=$(jobs -p); kill %1; while kill -0 $pid; do sleep 0.05; done; exit 7", "enter")
        assert terminal.wait_for_exit() == 7
        assert terminal.is_restored
