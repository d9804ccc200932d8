"""Guests' apps share a process, and none of them acts on it or outlasts its visit."""

import gc
import io
import os
import weakref
import webbrowser

from textual.widget import Widget

from tests.serve.ssh.guests import until
from ultenor_tui.serve.ssh import server as ssh_server
from ultenor_tui.store.invitations import editing_book


async def test_nothing_of_a_guest_is_kept_once_they_have_left(server, monkeypatch):
    # At every poll, since a timer of the palette may outlast the first sweep after the visit.
    monkeypatch.setattr(ssh_server, "VISITS_A_SWEEP", 0)
    await server.join("Mestre")
    guests, kept = [await server.join(name) for name in ("Ana", "Bia")], weakref.WeakSet()
    await guests[0].send("down", "\x10").sees("Search every action")
    for name in ("Ana", "Bia"):
        app = server.visit_of(name).app
        kept |= {app, app.terminal, *app.controllers, *app.screen.query(Widget)}
    del app
    guests[0].send("\x11")  # Ctrl+Q, from within the palette
    guests[1].connection.abort()
    await until(lambda: not kept, lambda: list(kept))


async def test_an_app_that_begins_within_anothers_command_keeps_nothing_of_it(server):
    narrator, ana = await server.join("Mestre"), await server.join("Ana")
    await narrator.type("assign Ana role=narrator").sees("narrat")
    await ana.sees("Lurker")
    app = weakref.ref(server.visit_of("Mestre").app)
    with editing_book() as book:
        book.guests.remove(book.require("Mestre"))
    await narrator.is_seen_off()
    await until(lambda: len(server.ssh._running) == 1)
    await ana.type("say Mine").sees("“Mine”")
    await until(lambda: gc.collect() is None or app() is None)


async def test_no_key_or_action_reaches_the_server_or_a_clipboard(server, monkeypatch, tmp_path):
    done = []
    monkeypatch.setattr(os, "kill", lambda *args: done.append("signal"))
    monkeypatch.setattr(webbrowser, "open", lambda *args: done.append("browser"))
    narrator = await server.join("Mestre")
    app, parcel = server.visit_of("Mestre").app, io.StringIO("text")
    app.call_later(app.action_suspend_process)
    app.call_later(app.open_url, "about:blank")
    app.call_later(app.copy_to_clipboard, "text")
    app.call_later(app.deliver_text, parcel, save_directory=tmp_path, save_filename="delivered")
    await narrator.send("\x1a").type("say Still here").sees("“Still here”")  # Ctrl+Z
    assert not done and not (tmp_path / "delivered").exists() and b"\x1b]" not in narrator.received


async def test_a_guests_palette_offers_nothing_that_acts_on_the_server(server):
    narrator = await server.join("Mestre")
    offered = {command.typed for command in server.visit_of("Mestre").app.screen.commands()}
    assert "attack" in offered and not offered & {"host", "map", "house"}
    await narrator.send("\x10", "screenshot").sees("Nothing matches.")
