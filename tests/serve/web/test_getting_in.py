"""Links, origins and limits."""

import asyncio
import base64
import socket

import pytest

from tests.fights import Fight
from tests.serve.ssh.guests import until
from tests.serve.web.browsers import Browser, serving
from ultenor_tui.cli.main import main
from ultenor_tui.core.errors import Refusal
from ultenor_tui.serve import links
from ultenor_tui.serve.hosting import TableHosting
from ultenor_tui.serve.server import MOST_SCREENS
from ultenor_tui.serve.web import server, visit
from ultenor_tui.store.invitations import Invitation, book_file, editing_book, read_book, revoke
from ultenor_tui.ui.hosting import Address

UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec_WebSocket_Version": "13",
    "Sec_WebSocket_Key": base64.b64encode(bytes(16)).decode(),
}


async def test_a_link_holds_128_bits_after_the_mark_and_is_stored_only_as_a_hash(site):
    url, _mark, secret = site.link("Ana").partition("#")
    assert url == f"http://127.0.0.1:{site.port}/"
    assert len(base64.urlsafe_b64decode(secret + "==")) == 16
    assert secret not in book_file().read_text()


@pytest.mark.parametrize("secret", ["", "A" * 22, "é\U0001f3b2"])
async def test_a_wrong_link_is_told_so_and_is_sent_nothing_else(site, secret):
    site.link("Ana")
    stranger = await site.follow("#" + secret)
    assert (stranger.first["type"], stranger.first["retry"]) == ("bye", False)
    await stranger.is_dropped()
    assert len(stranger.frames) == 1


async def test_a_revoked_link_does_nothing_more_even_before_the_server_has_looked(site):
    link = site.link("Ana")
    ana, before = await site.follow(link), site.fight.state
    revoke("Ana")
    await ana.send(type="do", id=1, line="next")
    assert await ana.receive() == {
        "type": "bye",
        "reason": "The narrator has withdrawn your invitation.",
        "retry": False,
    }
    assert site.fight.state is before and not site.runner.seats
    assert (await site.follow(link)).first["type"] == "bye"


async def test_no_link_gives_a_narrators_seat(site):
    with pytest.raises(Refusal):
        site.link("Mestre", ("narrator", ()))
    link = site.link("Ana")
    ana = await site.follow(link)
    with editing_book() as book:
        guest = book.require("Ana")
        guest.role, guest.plays = "narrator", ()
    site.hosting.sync()
    assert (await ana.receive())["type"] == (await site.follow(link)).first["type"] == "bye"


async def test_the_link_that_a_phone_uses_outlasts_those_that_were_only_shown(site):
    link = site.link("Ana")
    for _evening in range(2):
        for _shown in range(links.MOST_LINKS - 1):
            links.add_link(read_book().require("Ana"), replacing=False)
        assert (await site.follow(link)).first["type"] == "view"


async def test_a_link_from_the_shell_replaces_the_last_and_leaves_the_rest_alone(site, capsys):
    book_file().write_text(
        '{"guests": [{"name": "Ana", "role": "player", "plays": ["Mago"], "passphrase_hash": "kept"}]}'
    )
    old = await site.join("Ana")
    assert main(["invite", "ana", "--link", "--url", "HTTPS://Table.example.org:443"]) == 0
    printed = capsys.readouterr().out
    link = next(line.removeprefix("Link: ") for line in printed.splitlines() if line.startswith("Link: "))
    assert link.startswith("https://table.example.org/#") and "█" in printed
    assert (await site.follow(link)).shown["turn"]["mine"]
    assert (await old.until("bye"))["retry"] is False
    assert read_book().require("Ana").passphrase_hash == "kept"


async def test_the_page_has_a_strict_policy_and_the_language_asked_for(site):
    status, headers, body = await site.get(Accept_Language="de, pt-BR;q=0.8, en;q=0.5")
    policy = headers["Content-Security-Policy"]
    assert status == 200 and 'lang="pt-BR"' in body and len(body.encode()) < 150_000
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert f"ws://127.0.0.1:{site.port}" in policy
    assert 'lang="fr"' in (await site.get("/?lang=fr", Accept_Language="en"))[2]
    assert (await site.get("/../hosting/guests.json"))[0] == 404


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("192.168.1.20:8222", "http://192.168.1.20:8222", 101),
        ("[::1]:8222", "http://[::1]:8222", 101),
        ("localhost:9000", "http://localhost:9000", 101),
        ("table.example.org", "https://table.example.org", 101),
        ("127.0.0.1:8222", "https://table.example.org", 101),
        ("127.0.0.1:8222", "https://other.example.org", 403),
        ("127.0.0.1:8222", "http://127.0.0.1:3000", 403),
        ("127.0.0.1:8222", "null", 403),
        ("127.0.0.1:8222", "", 403),
        ("other.example.org:8222", "http://other.example.org:8222", 403),
        ("127.0.0.1; script-src *", "http://127.0.0.1; script-src *", 403),
    ],
)
async def test_only_our_own_page_opens_the_socket_with_or_without_a_proxy(host, origin, status):
    """These are only headers: every request goes to the test's own server."""
    async with serving(Fight(), url="https://table.example.org") as site:
        assert (await site.get("/socket", Host=host, Origin=origin, **UPGRADE))[0] == status


@pytest.mark.parametrize("sent", ["", "[]", '{"type": "do"}', "[" * 60_000, b"\xff", '{"type": "hello"}'])
async def test_what_is_not_understood_ends_only_that_visit(site, sent):
    ana, stranger = await site.join("Ana"), await Browser.open(site.port)
    for browser in (ana, stranger):
        await browser.socket.send(sent)
        assert "does not understand" in (await browser.until("bye"))["reason"]
    assert (await site.join("Bia")).shown


async def test_a_message_past_the_limit_closes_the_socket(site):
    ana = await site.join("Ana")
    await ana.send(type="do", id=1, line="say " + "a" * server.LARGEST_MESSAGE)
    assert await ana.is_dropped() in (1006, 1009)
    await until(lambda: not site.runner.seats)


async def test_messages_that_come_too_fast_are_refused_and_then_end_the_visit(site, monkeypatch):
    monkeypatch.setattr(visit, "BURST", 3)
    monkeypatch.setattr(visit, "SECONDS_EACH", 60)
    monkeypatch.setattr(visit, "MOST_REFUSED", 2)
    ana = await site.join("Ana")
    refusals = [await ana.do("say hi") for _each in range(5)]
    assert refusals == [None] * 3 + ["That is too much at once. Wait a moment."] * 2
    await ana.send(type="ping")
    assert (await ana.until("bye"))["retry"]
    assert (await site.follow(site.link("Ana"))).first["type"] == "bye"


async def test_a_browser_that_stops_reading_is_dropped_and_holds_nobody_up(site, monkeypatch):
    monkeypatch.setattr(visit, "STALLED_SECONDS", 0.05)
    await site.join("TV")
    (connection,) = site.hosting.web._connections
    ana = await site.join("Ana")
    connection.pause_writing()  # As the transport does once its buffer is full.
    assert await ana.do("next") is None
    await until(lambda: "TV has lost the connection." in site.reports)


async def test_idle_connections_and_old_screens_make_way(site, monkeypatch):
    monkeypatch.setattr(server, "MOST_WAITING", 2)
    idle = [await asyncio.open_connection("127.0.0.1", site.port) for _each in range(3)]
    assert await idle[0][0].read() == b""
    first, *_later = [await site.join("TV") for _each in range(MOST_SCREENS + 1)]
    assert (await first.until("bye"))["reason"] == "You have joined from somewhere else."
    for _reader, writer in idle:
        writer.close()


async def test_a_link_works_again_once_the_server_is_back(site):
    link = site.link("Ana")
    ana = await site.follow(link)
    site.hosting.close()
    assert (await ana.until("bye"))["retry"]
    site.hosting = TableHosting()
    site.hosting.open_web(site.runner, Address(port=site.port))
    assert (await site.follow(link)).shown == ana.shown


async def test_a_web_port_that_is_taken_leaves_the_whole_table_closed():
    hosting = TableHosting()
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Refusal):
        hosting.open(Fight().runner, Address(port=0), web=taken.getsockname()[1])
    assert (hosting.server, hosting.address, hosting.web_address) == (None, None, None)


def test_a_new_passphrase_leaves_a_players_link_alone():
    secret = links.add_link(Invitation("Ana", "player"), replacing=True)
    main(["invite", "Ana"])
    assert read_book().require("Ana").has_link(links.hashed_link(secret))
