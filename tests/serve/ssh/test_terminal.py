"""Each guest's terminal is their own, and no guest's troubles are another's."""

import asyncio
import sys

import pytest

from tests.serve.ssh.guests import serving, until
from ultenor_tui.serve.ssh import terminal, visit
from ultenor_tui.serve.ssh.terminal import LARGEST, MOUSE_OFF, MOUSE_ON, RESTORE, TAKE_OVER
from ultenor_tui.ui.widgets.lines import Lines


async def test_colours_language_and_size_are_each_guests_own(server, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    rich = await server.join("Ana", size=(100, 30), env={"COLORTERM": "truecolor", "LANG": "pt_BR.UTF-8"})
    usual, plain = await server.join("Bia"), await server.join("Wall", term="vt100")
    late = await server.join("Mestre", env={"COLORTERM": "truecolor"})
    server.do("say Hello")
    for guest in (rich, usual, plain, late):
        await guest.sees("Hello")
    assert b"38;2;" in rich.received and "Rodada 1" in rich.text and b"\x1b[30;1H" in rich.received
    assert b"38;5;" in usual.received and b"38;2;" not in usual.received and "Round 1" in usual.text
    assert b"38;2;" in late.received and b"38;5;" not in late.received + rich.received
    assert b"38;" not in plain.received and plain.received.isascii()


async def test_theme_language_and_keys_are_remembered_for_that_guest_alone(server, home):
    ana = await server.join("Ana")
    await (
        ana.type("theme parchment").type("bind next f5").type("language fr").send("q", "enter").is_seen_off()
    )
    await server.join("Ana", env={"LANG": "en_GB.UTF-8"})
    await server.join("Bia")
    anas, bias = server.controller_of("Ana"), server.controller_of("Bia")
    assert (anas.viewer.theme.name, anas.voice.language, anas.keymap.key_of("next")) == (
        "parchment",
        "fr",
        "f5",
    )
    assert (bias.viewer.theme.name, bias.voice.language, bias.keymap.key_of("next")) == ("ember", "en", "n")
    assert not (home / "settings.toml").exists()


async def test_a_window_may_change_but_only_up_to_a_limit(server):
    ana = await server.join("Ana")
    app = server.visit_of("Ana").app
    for asked, given in (((60_000, 60_000), LARGEST), ((0, 0), (80, 24)), ((20, 5), (20, 5))):
        ana.channel.change_terminal_size(*asked)
        await until(lambda size=given: app.size == size)
    await ana.sees("This window")


async def test_a_lone_escape_arrives_and_accents_do_however_they_are_sent(server):
    ana = await server.join("Ana")
    await ana.send("?").sees("Search")
    await ana.send("escape").stops_seeing("Search")
    ana.send(":say Jo", b"\xc3").send(b"\xa3o Jo\xe3o Joa\xcc\x83o", "enter")
    await ana.sees("Ana: “João João João”")


async def test_noise_on_the_line_is_ignored(server):
    ana = await server.join("Ana")
    ana.send(":say a", b"\x1b[1:2;3u\x1b[99999999999999999999u\x1b[48;9999;9999;1;1t\x1b[<0;99999;99999M")
    await ana.send(b"\x1b[" + b"1;" * 100 + b"z", "b", "enter").sees("Ana: “ab”")
    assert server.visit_of("Ana").app.size == (80, 24)


async def test_the_mouse_works_for_a_guest_until_they_turn_it_off(server):
    narrator, ana = await server.join("Mestre"), await server.join("Ana")
    await narrator.sees("Lia")
    x, y = next((row.index("Lia"), y) for y, row in enumerate(narrator.text.split("\n")) if "Lia" in row)
    narrator.send(*(f"\x1b[<0;{x + 1};{y + 1}{end}" for end in "Mm"))
    await until(lambda: server.controller_of("Mestre").board.focus == server.who("Lia").id)
    narrator.type("mouse off")
    await until(lambda: MOUSE_OFF.encode() in narrator.received)
    assert MOUSE_ON.encode() in ana.received and MOUSE_OFF.encode() not in ana.received
    assert MOUSE_ON.encode() not in (await server.join("Mestre")).received


async def test_a_flood_of_keys_holds_nobody_up(server):
    ana, bia = await server.join("Ana"), await server.join("Bia")
    ana.send("\x1b[B" * 7000)
    await bia.type("say Hello").sees("Bia: “Hello”")
    assert server.visit_of("Ana").app.terminal._keyboard.backlog > 19_000


async def test_whoever_acts_is_drawn_first(server):
    guests, order = [await server.join(name) for name in ("Wall", "Bia", "Mestre")], []
    await guests[-1].sees("3 guests")
    for each in server.hosting.server.visits:
        await server.settle(each.guest.name)
    for each in server.hosting.server.visits:
        each.app._show = lambda name=each.guest.name, show=each.app._show: order.append(name) or show()
    guests[-1].send("n")
    await guests[0].sees("Turn: Lia")
    assert order[0] == "Mestre"


async def test_an_endless_paste_ends_that_visit_only(server, monkeypatch):
    monkeypatch.setattr(terminal, "MOST_UNREAD", 2000)
    ana, bia = await server.join("Ana"), await server.join("Bia")
    ana.send("\x1b[200~", "x" * 1500)
    await until(lambda: server.hosting.server.visits[0].app.terminal._keyboard.backlog > 1400)
    assert "too much input" in await ana.send("x" * 1500).is_seen_off()
    await bia.sees("1 guest")


async def test_a_stalled_guest_holds_nobody_up_and_then_skips_to_the_present(server):
    stalled, bia = await server.join("Wall", session={"window": 1024}), await server.join("Bia")
    held = server.hosting.server.visits[0]
    held._channel.set_write_buffer_limits(1000)
    stalled.channel.pause_reading()
    for number in range(8):
        backlog = held._backlog()
        server.do(f"say {f'{number} ' * 20}")
        await bia.sees(f"{number} {number} ")
        await server.settle("Wall")
    assert held._backlog() == backlog > 1000
    stalled.channel.resume_reading()
    await stalled.sees("7 7 7")


async def test_a_guest_whose_network_takes_nothing_is_dropped(server, monkeypatch):
    monkeypatch.setattr(visit, "MOST_BACKLOG", 100_000)
    stalled = await server.join("Wall", session={"window": 2**31})
    stalled.connection._transport.pause_reading()
    held = server.hosting.server.visits[0]
    await until(lambda: held.send("x" * 500_000) or not server.hosting.server.visits)


@pytest.mark.parametrize("fault", [lambda *args: 1 / 0, lambda *args: sys.exit()], ids=["error", "exit"])
@pytest.mark.parametrize("where", ["receive", "_take_in_change", "render_line"])
async def test_a_crash_ends_one_visit_and_reaches_nobody_else(where, fault, home):
    async with serving() as server:
        ana, bia = await server.join("Ana"), await server.join("Bia")
        drawing = server.visit_of("Bia").app.screen.query(Lines)
        for victim in drawing if where == "render_line" else [server.controller_of("Bia")]:
            setattr(victim, where, fault)
        if where == "receive":
            bia.send("n")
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


async def test_a_guest_who_is_seen_off_before_their_first_screen_leaves_nothing_running(server):
    await server.join("Wall")
    listeners, start = list(server.runner._listeners), server.ssh.launch
    for turns in (0, 1, 3, 10):

        async def hang_up(turns=turns):
            for _turn in range(turns):
                await asyncio.sleep(0)
            server.visit_of("Ana").hang_up()

        server.ssh.launch = lambda running: (start(hang_up()), start(running))
        await (await server.open("Ana")).is_seen_off()
        await until(lambda: len(server.ssh._running) == 1)
    assert server.runner._listeners == listeners
