"""Each guest's terminal is their own, and no guest's troubles are another's."""

import gc
import sys
import weakref

import pytest

from tests.serve.ssh.guests import serving, until
from ultenor_tui.serve.ssh import keyboard, visit
from ultenor_tui.serve.ssh import server as ssh_server
from ultenor_tui.serve.ssh.keyboard import Keyboard
from ultenor_tui.serve.ssh.terminal import LARGEST, RESTORE, TAKE_OVER


async def test_colours_language_and_size_are_each_guests_own(server):
    rich = await server.join("Ana", size=(100, 30), env={"COLORTERM": "truecolor", "LANG": "pt_BR.UTF-8"})
    usual, plain = await server.join("Bia"), await server.join("Wall", term="vt100")
    server.do("say Hello")
    for guest in (rich, usual, plain):
        await guest.sees("Hello")
    assert b"38;2;" in rich.received and "Rodada 1" in rich.text and b"\x1b[30;1H" in rich.received
    assert b"38;5;" in usual.received and b"38;2;" not in usual.received and "Round 1" in usual.text
    assert b"38;" not in plain.received and plain.received.isascii()


async def test_theme_language_and_keys_are_remembered_for_that_guest_alone(server, home):
    ana = await server.join("Ana")
    await ana.type("theme parchment").type("bind next f5").type("language fr").send("q").is_seen_off()
    await server.join("Ana", env={"LANG": "en_GB.UTF-8"})
    await server.join("Bia")
    anas, bias = server.screen_of("Ana"), server.screen_of("Bia")
    assert (anas.shell.theme.name, anas.voice.language, anas.keymap.key_of("next")) == (
        "parchment",
        "fr",
        "f5",
    )
    assert (bias.shell.theme.name, bias.voice.language, bias.keymap.key_of("next")) == ("ember", "en", "n")
    assert not (home / "settings.toml").exists()


async def test_a_window_may_change_but_only_up_to_a_limit(server):
    ana = await server.join("Ana")
    shell = server.screen_of("Ana").shell
    for asked, given in (((60_000, 60_000), LARGEST), ((0, 0), (80, 24)), ((20, 5), (20, 5))):
        ana.channel.change_terminal_size(*asked)
        await until(lambda size=given: shell.size == size)
    await ana.sees("This window")


async def test_a_lone_escape_arrives_and_accents_do_however_they_are_sent(server):
    ana = await server.join("Ana")
    await ana.send("?").sees("Search")
    await ana.send("escape").stops_seeing("Search")
    ana.send(":say Jo", b"\xc3").send(b"\xa3o Jo\xe3o Joa\xcc\x83o", "enter")
    await ana.sees("Ana: “João João João”")


@pytest.mark.parametrize(
    "noise", [b"", b"\x1b[1:2;3u", b"\x1b[99999999999999999999u", b"\x1b[48;9999;9999;1;1t"]
)
def test_noise_on_the_line_leaves_the_keyboard_working(noise):
    keys = Keyboard()
    keys.feed(noise)
    keys.read()
    keys.feed(b"n\x1b[A")
    assert keys.read() == ["n", "up"]


def test_a_keyboard_is_not_kept_alive_by_textuals_cache():
    keys = Keyboard()
    keys.feed(b"\x1b[A")
    keys.read()
    parser = weakref.ref(keys._parser)
    del keys
    gc.collect()
    assert parser() is None


async def test_an_endless_paste_ends_that_visit_only(server, monkeypatch):
    monkeypatch.setattr(keyboard, "MOST_UNREAD", 2000)
    ana, bia = await server.join("Ana"), await server.join("Bia")
    ana.send("\x1b[200~", "x" * 1500)
    await until(lambda: server.ssh.visits[0].terminal._keyboard._swallowed > 1400)
    assert "too much input" in await ana.send("x" * 1500).is_seen_off()
    await bia.sees("1 guest")


async def test_a_stalled_guest_holds_nobody_up_and_then_skips_to_the_present(server):
    stalled, bia = await server.join("Wall", session={"window": 1024}), await server.join("Bia")
    held = server.ssh.visits[0]
    held._channel.set_write_buffer_limits(1000)
    stalled.channel.pause_reading()
    for number in range(20):
        server.do(f"say {f'{number} ' * 20}")
        await bia.sees(f"{number} {number} ")
    assert 1000 < held._backlog() < 4000
    stalled.channel.resume_reading()
    await stalled.sees("19 19 19")


async def test_a_guest_whose_network_takes_nothing_is_dropped(server, monkeypatch):
    monkeypatch.setattr(visit, "MOST_BACKLOG", 100_000)
    stalled = await server.join("Wall", session={"window": 2**31})
    stalled.connection._transport.pause_reading()
    held = server.ssh.visits[0]
    await until(lambda: held.send("x" * 500_000) or not server.ssh.visits)


@pytest.mark.parametrize(
    ("where", "fault"),
    [("press", lambda key: 1 / 0), ("draw", lambda surface: sys.exit()), ("_take_in_change", lambda: 1 / 0)],
)
async def test_a_crash_ends_one_visit_and_reaches_nobody_else(where, fault, home):
    streams = sys.stdout, sys.stderr
    async with serving() as server:
        ana, bia = await server.join("Ana"), await server.join("Bia")
        assert (sys.stdout, sys.stderr) == streams
        setattr(server.screen_of("Bia"), where, fault)
        if where == "press":
            bia.send("tab")
        await ana.type("say Hello").sees("Ana: “Hello”")
        assert "Something went wrong with your screen" in await bia.is_seen_off()
        assert str(home).encode() not in bia.received and str(home / "crashes") in " ".join(server.reports)


async def test_stopping_restores_every_terminal(server):
    guests = [await server.join(name) for name in ("Mestre", "Ana", "Wall")]
    server.hosting.close()
    for guest in guests:
        assert await guest.is_seen_off() == "The table has closed. Everything is saved."
        assert guest.received.startswith(TAKE_OVER.encode()) and RESTORE.encode() in guest.received
    await server.hosting.wait_closed()
    with pytest.raises(ConnectionRefusedError):
        await server.connect("Ana")


async def test_nothing_of_a_guest_is_kept_once_they_have_left(server, monkeypatch):
    monkeypatch.setattr(ssh_server, "VISITS_A_SWEEP", 1)
    ana = await server.join("Ana")
    shell = weakref.ref(server.screen_of("Ana").shell)
    await ana.send("down", "q").is_seen_off()
    await until(lambda: shell() is None)
