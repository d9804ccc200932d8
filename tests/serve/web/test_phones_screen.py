"""The narrator's key. Every server here binds to loopback, whatever address it is asked for."""

import socket
from types import SimpleNamespace

import ifaddr
import pytest
import segno

from tests.runner.seated import SKIRMISH
from tests.serve.web.browsers import Browser
from tests.viewers import at_table, see_table
from ultenor_tui.serve import addresses
from ultenor_tui.serve.hosting import TableHosting
from ultenor_tui.store.invitations import read_book
from ultenor_tui.ui.hosting import Address
from ultenor_tui.ui.text.qr_code import qr_rows

LINK = "http://192.168.100.200:18222/#" + "x" * 22
ADAPTERS = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "169.254.3.4", "wlan0": "10.0.0.7"}


@pytest.fixture
async def narrator(monkeypatch):
    def listen(address):
        asked.append(address.host)
        return socket.create_server(("127.0.0.1", 0))

    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in ADAPTERS.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "listen", listen)
    hosting, asked = TableHosting(), []
    viewer = at_table(SKIRMISH + "add (Zé)! side=heroes", hosting=hosting, size=(200, 24))
    viewer.hosting, viewer.asked = hosting, asked
    yield viewer
    hosting.close()
    await hosting.wait_closed()


async def test_one_key_asks_before_it_listens_and_then_gives_each_hero_a_seat(narrator):
    narrator.press("'#'")
    assert "10.0.0.7" in narrator.footer and not narrator.asked
    narrator.press("enter")
    joining, port = narrator.controller, narrator.hosting.web_address.port
    assert narrator.asked == ["0.0.0.0"] and narrator.hosting.address is None
    assert [guest.name for guest in joining.guests] == ["Mago", "Lia", "Zé", "TV"]
    assert [guest.name for guest in read_book().guests] == ["Mago"]
    link = joining.link
    assert link.startswith(f"http://10.0.0.7:{port}/#")
    phone = await Browser.follow(port, link)
    assert phone.shown["turn"]["mine"] and joining.is_here(joining.guests[0])
    narrator.press("up down a")
    assert joining.link == link.replace("10.0.0.7", "172.17.0.1")
    narrator.press("escape '#'")
    assert narrator.controller.lit == 1
    await phone.socket.close()


async def test_a_table_that_is_open_to_this_machine_can_be_opened_to_the_network(narrator):
    narrator.type("host port=0 web=0")
    assert "from this machine only" in narrator.footer
    narrator.press("'#' n")
    assert narrator.asked == ["127.0.0.1", "127.0.0.1", "0.0.0.0"]
    narrator.press("escape").type("host off")
    assert "The table is closed." in narrator.footer


def test_the_characters_draw_the_codes_own_squares():
    squares = [list(map(bool, row)) for row in segno.make_qr(LINK, error="L").matrix_iter(border=4)]
    halves = [[each in dark for each in row] for row in qr_rows(LINK) for dark in (" ▄", " ▀")]
    assert halves[:-1] == squares
    assert [[each == " " for each in row[::2]] for row in qr_rows(LINK, unicode=False)] == squares


def test_the_longest_local_link_fits_80_by_24_with_its_whole_margin():
    hosting = SimpleNamespace(
        web_address=Address("192.168.100.200", 18222),
        url=LINK.partition("#")[0],
        link=lambda guest: LINK,
        network_hosts=list,
    )
    narrator = see_table(SKIRMISH, hosting=hosting).press("'#'")
    assert all(row in narrator.text for row in qr_rows(LINK)) and LINK in narrator.text
    narrator.press("escape").type("ascii on").press("'#'")
    assert "The code needs a window of 80 by 34." in narrator.text
