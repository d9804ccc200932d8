"""The app as a process in a pseudo-terminal, the way an SSH login has it."""

import re
import shutil
import signal
import sys

from tests.shells import ultenor
from tests.terminals import ULTENOR, Terminal

READY = "? help"
LEAVES_ALTERNATE_SCREEN = b"\x1b[?1049l"
CTRL_L, CTRL_P = "\x0c", "\x10"


def playing(script="", **how):
    ultenor("run", "fight", given=script)
    return Terminal(*ULTENOR, "play", "fight", **how).wait_for(READY)


def state(save="fight"):
    return ultenor("show", save, "--json").json


def test_a_burst_typed_before_the_first_screen_gives_the_same_save_as_slow_typing(home):
    keys = [
        *"nnndo1\rnuea", *"wet 3\r", *"vq", *"Lorc\x1b", *"?\x1b", CTRL_P, *"next\r", *"K\x1b",
        "m", "left", "down", "down", "enter", CTRL_P, *"und", "escape", *"ao\r", *":say done\r", "q",
    ]  # fmt: skip
    script = "option real_dice=none\nadd Ana side=heroes init=9 at=10,10\nadd Orc init=5 at=14,10\nstart"
    ultenor("run", "fast", "--seed", "1", given=script)
    shutil.copy(home / "saves" / "fast.jsonl", home / "saves" / "slow.jsonl")
    with Terminal(*ULTENOR, "play", "fast") as fast, Terminal(*ULTENOR, "play", "slow") as slow:
        fast.send(*keys)
        slow.wait_for(READY)
        for key in keys:
            slow.cost(key, quiet=0.01, first=0.25)
        assert (fast.wait_for_exit(), slow.wait_for_exit()) == (0, 0)
    after = state("fast")
    assert (after["round"], after["active"]) == (3, "Ana")
    assert after["combatants"]["Ana"]["effects"] == ["wet"]
    assert after["combatants"]["Ana"]["at"] != [10, 10]
    fast_save, slow_save = ((home / "saves" / f"{name}.jsonl").read_text() for name in ("fast", "slow"))
    assert "say done" in fast_save and fast_save == slow_save


def test_text_arrives_however_the_terminal_sends_it():
    commit = "\x1b[0;;" + ":".join(str(ord(each)) for each in "竜の巣を守る古い赤竜") + "u"
    with playing() as terminal:
        terminal.send("iJo", b"\xe3o", "enter", "iZe\u0301", "enter", "i", commit, "enter")
        terminal.send("iO\x1b[99999999u\x1b[57453;1:1ur\x1b[?1;2cc", "enter")
        terminal.send("iRed Wolf\x1b[1;3D\x1b[1;3A").wait_for("Red Wolf").send("\x1b\x1b[D", "Old ")
        terminal.wait_for("Old Red").send("\x1bf", "Dire ", "enter")
        terminal.send("\x1b[200~add Ana\r\nadd Bia\r\n\x1b[201~").wait_for("2 pasted lines")
        assert terminal.send("r", "a", "escape", "q").wait_for_exit() == 0
        assert terminal.is_restored
    names = ["João", "Zé", "竜の巣を守る古い赤竜", "Orc", "Old Red Dire Wolf", "Ana", "Bia"]
    assert list(state()["combatants"]) == names


def test_an_idle_screen_writes_nothing_and_survives_resizing():
    with playing("add Ana\nstart") as terminal:
        for keys, word in (("", READY), (":say hush", "hush"), (f"\x1b{CTRL_P}", "Search every")):
            terminal.send(keys).wait_for(word).wait_for_silence(0.8)  # A caret would blink every half second.
        terminal.send("escape").wait_until(lambda: "Search every" not in terminal.text)
        terminal.resize((20, 5))
        terminal.wait_for("too")
        terminal.resize((80, 24))
        terminal.send("n").wait_for("Round 2").wait_until(lambda: READY in terminal.screen.display[-1])


def test_the_mouse_is_left_to_the_terminal_while_the_setting_is_off(home):
    def reports_mouse():
        return re.findall(rb"\x1b\[\?1000([hl])", terminal.received)[-1:] == [b"h"]

    home.mkdir()
    (home / "settings.toml").write_text("mouse = false\n")
    with playing("add Ana\nstart") as terminal:
        assert b"?1000h" not in terminal.received
        terminal.send(":mouse on", "enter").wait_until(reports_mouse).wait_for("n next")
        y, x = next((y, row.find("next")) for y, row in enumerate(terminal.screen.display) if "n next" in row)
        terminal.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m").wait_for("Round 2")
        terminal.send(":mouse off", "enter").wait_until(lambda: not reports_mouse())
        assert terminal.send(":mouse on", "enter", "q").wait_for_exit() == 0
        assert terminal.is_restored


def test_a_users_own_theme_and_keys_hold_even_on_ctrl_p_and_ctrl_l(home):
    (home / "themes").mkdir(parents=True)
    (home / "themes" / "mine.toml").write_text('base = "parchment"\n[inks]\nheroes = "bold #005f87"\n')
    settings = 'theme = "mine"\nascii = false\nguide = true\n[keys]\nnext = "ctrl+p"\nundo = "ctrl+l"\n'
    (home / "settings.toml").write_text(settings)
    with playing("add Ana side=heroes\nstart") as terminal:
        assert terminal.send(CTRL_P * 3, CTRL_L, "q").wait_for_exit() == 0
        assert b"38;2;0;95;135" in terminal.received
    assert state()["round"] == 3
    assert (home / "settings.toml").read_text() == settings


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
        "from ultenor_tui.ui.play.controller import PlayController as C; C.press = lambda self, key: 1 / 0;"
        "from ultenor_tui.cli.main import main; raise SystemExit(main(['play', 'fight']))"
    )
    with Terminal(sys.executable, "-c", program) as terminal:
        assert terminal.wait_for(READY).send("n").wait_for_exit() == 1
        assert terminal.is_restored
        afterwards = terminal.received.partition(LEAVES_ALTERNATE_SCREEN)[2].decode()
    assert "Your save is safe" in afterwards
    assert "crashes" in afterwards
    assert "Traceback" not in afterwards


def test_keys_cost_few_bytes():
    script = "add Ana side=heroes init=9 at=10,10\nadd 4 Orc init=5 at=14,10\noption real_dice=none\nstart"
    with playing(script) as terminal:
        terminal.cost("right", first=30, quiet=0.3)
        assert 0 < terminal.cost("right", first=30)[1] <= 1_500
        for keys in ("aa", "enter", "escape", "n", "u"):
            assert terminal.cost(keys, first=0.5)[1] <= (25_000 if keys == "aa" else 12_000)
        terminal.wait_for("Undone")
