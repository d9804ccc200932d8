"""Secrets are looked for in the bytes that a guest receives."""

import pytest
from textual.events import Key

from tests.runner.seated import SKIRMISH
from tests.serve.ssh.guests import serving, until
from ultenor_tui.runner.opening import open_save
from ultenor_tui.store.invitations import editing_book
from ultenor_tui.ui.terminal.keys import textual_name

WIDE = (110, 44)
SECRETS = """
set Orc notes=Xyzzy agilidade=4 mobility=37
effect Mago Plugh secret
note Frobozz
rewrite Lia Rezrov
label 30,30 Grue secret
turn Lurker
attack Lia dice=6,6 wounds=1
move 20,14
test Lurker vigor vs 7
turn Mago
"""
TELLING = ("Lurker", "Xyzzy", "Plugh", "Frobozz", "Grue", "4 Agilidade", "Rezrov", "Gnusto")
CLEAR = (b"\x15", "backspace", "backspace")


async def look_everywhere(server, name):
    """A frame is sent after each key. They are kept whole too, since a word may be sent in pieces."""
    server.do("whisper Bia Gnusto")
    guest = await server.join(name, size=WIDE)
    app, encounter, frames = server.visit_of(name).app, server.controller_of(name), []

    async def press(*keys):
        for key in keys:
            app.post_message(Key(textual_name(key), key if len(key) == 1 else None))
            await server.settle(name)
            await guest.hears_a_bell_from(app)
            frames.append(guest.text)
        while app.screen.is_modal or len(app.controllers) > 1:
            guest.send("backspace" if app.screen.is_modal else "q")
            await until(lambda: len(app.screen_stack) == 1)
        encounter.gestures.clear()

    await press(*["tab"] * 5, "pageup")
    await press("a", "tab", "tab")
    await press("l", "home")
    await press("v", "home", *["right"] * 12, "end", "P", "tab")
    await press("w")
    await press("s", "o")
    await press("s", "m")
    await press("s", "l", "end")
    await press(":", "up", "up")
    await press("ctrl+p", "pagedown", "pagedown", "pagedown")
    for line in ("attack L", "move Lur", "sheet Lu", "attack orc "):
        encounter.edit(line)
        await press("tab", "tab", "enter")
    for pending in list(server.runner.pending):
        server.runner.cancel(pending)
    guest.send("\x11")  # Ctrl+Q
    await guest.is_seen_off()
    return bytes(guest.received).decode() + "\n".join(frames)


@pytest.mark.parametrize("name", ["Ana", "Wall"])
async def test_no_secret_reaches_a_player_or_a_spectator(name):
    async with serving(SKIRMISH + SECRETS) as server:
        received = await look_everywhere(server, name)
    assert "Orc" in received
    assert not [word for word in TELLING if word in received]


async def test_the_same_search_finds_them_on_a_narrators_line():
    async with serving(SKIRMISH + SECRETS) as server:
        received = await look_everywhere(server, "Mestre")
    assert all(word in received for word in TELLING)


async def test_secret_doings_send_a_player_no_byte_at_all(server):
    server.do("terrain wall 40,0 40,89 | option fog=on")
    ana, narrator = await server.join("Ana", size=WIDE), await server.join("Mestre", size=WIDE)
    await ana.sees("2 guests")
    await server.settle("Ana")
    await ana.hears_a_bell_from(server.visit_of("Ana").app)
    before = len(ana.received)
    server.do("add 3 Ghoul hidden init=1 | add Troll at=60,10 init=2 | terrain water 50,4 70,8 | note Soon")
    server.do("set Orc vigor=9 | effect Orc Cursed secret | damage Lurker 1")
    await narrator.sees("Cursed")
    await server.settle("Ana")
    await ana.hears_a_bell_from(server.visit_of("Ana").app)
    assert ana.received[before:] == b"\a"


async def test_a_demoted_narrator_keeps_nothing_open(server):
    narrator = await server.join("Mestre")
    await narrator.type("sheet Lurker").sees("Lurker")
    with editing_book() as book:
        book.require("Mestre").role = "spectator"
    await until(lambda: not server.runner.seats[0].narrates)
    await server.settle("Mestre")
    await narrator.stops_seeing("Lurker")
    assert server.controller_of("Mestre").history == [] and server.controller_of("Mestre").gestures == []
    assert b"\x1b[?1049l" not in narrator.received
    await narrator.type("next").sees("A spectator only watches.")


async def test_what_a_guest_types_stays_text_on_anothers_screen(server):
    ana, wall = await server.join("Ana"), await server.join("Wall")
    ana.send(":say ", "\x1b[200~[red]a[/] \x1b]0;title\x07 \x9b2J \u202e end\x1b[201~", "enter")
    await wall.sees("end")
    assert "[red]a[/]" in wall.text
    assert not [code for code in ("\x1b]", "\x07", "\x9b", "\u202e") if code.encode() in wall.received]


async def test_no_guest_names_a_path(tmp_path, home):
    (tmp_path / "private.toml").write_text('title = "Private"')
    (tmp_path / "game").mkdir()
    runner = open_save(tmp_path / "game" / "fight.jsonl")
    async with serving(runner=runner) as server:
        narrator = await server.join("Mestre")
        for verb in ("map ", "house ", "party ", "encounter ", "invite Eva key="):
            await narrator.type(f"{verb}{tmp_path}/private.toml").sees("Guests cannot name files")
            await narrator.send(*CLEAR).stops_seeing("Guests cannot")
        for line in ("keep-party ../../../../out", "keep Orc as=../../../../out", "encounter title=../out"):
            narrator.type(line)
        narrator.type("invite ../out").send(*CLEAR)
        await narrator.type("say Done").sees("“Done”")
    runner.save.close()
    made = {path.parent for path in tmp_path.rglob("*out*")}
    assert made and all(
        folder == tmp_path / "game" or folder.is_relative_to(home / "library") for folder in made
    )
    assert not list(tmp_path.parent.glob("out*"))
