"""A real server on loopback, and guests who reach it with asyncssh's client."""

import asyncio
import time
from contextlib import asynccontextmanager
from functools import cache

import asyncssh
import pyte

from tests.fights import Fight, english
from tests.runner.seated import SKIRMISH
from tests.terminals import KEYS, PATIENCE
from ultenor_tui.serve.hosting import TableHosting
from ultenor_tui.store.invitations import Invitation
from ultenor_tui.ui.hosting import Address

PARTS = {
    "Mestre": ("narrator", ()),
    "Ana": ("player", ("Mago",)),
    "Bia": ("player", ("Lia",)),
    "Wall": ("spectator", ()),
}


def key_of(name):
    return _key(name.lower())


@cache
def _key(login):
    return asyncssh.generate_private_key("ssh-ed25519", comment=login)


def public(name):
    return key_of(name).export_public_key().decode()


def connect(port, host_key, name, **how):
    """Nothing of the user's own is read: no configuration, agent, keys or known hosts."""
    usual = {"client_keys": [key_of(name)], "config": None, "agent_path": None, "gss_host": None}
    trusted = ([host_key.convert_to_public()], [], [])
    return asyncssh.connect("127.0.0.1", port, username=name, known_hosts=trusted, **usual | how)


async def until(condition, about=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, about()
        await asyncio.sleep(0.005)


class Guest(asyncssh.SSHClientSession):
    def __init__(self, size=(80, 24)):
        self.received, self.status, self.has_gone = bytearray(), None, False
        self._screen, self._shown, self._text = pyte.Screen(*size), 0, ""
        self._stream = pyte.ByteStream(self._screen)

    def connection_made(self, chan):
        self.channel, self.connection = chan, chan.get_connection()

    def data_received(self, data, datatype):
        self.received += data

    def exit_status_received(self, status):
        self.status = status

    def connection_lost(self, exc):
        self.has_gone = True
        self.connection.close()

    @property
    def text(self):
        if self._shown < len(self.received):
            self._stream.feed(bytes(self.received[self._shown :]))
            self._shown, rows = len(self.received), self._screen.buffer
            columns = range(self._screen.columns)
            self._text = "\n".join(
                "".join(rows[y][x].data for x in columns) for y in range(self._screen.lines)
            )
        return self._text

    def send(self, *keys):
        self.channel.write(b"".join(k if isinstance(k, bytes) else KEYS.get(k, k).encode() for k in keys))
        return self

    def type(self, line):
        return self.send(":", line, "enter")

    async def sees(self, text):
        await until(lambda: text in self.text, lambda: f"never saw {text!r} in:\n{self.text}")

    async def stops_seeing(self, text):
        await until(lambda: text not in self.text, lambda: f"still saw {text!r} in:\n{self.text}")

    async def hears_a_bell_from(self, app):
        """After which all that was sent before it has arrived too."""
        rings = self.received.count(b"\a")
        app.ring()
        await until(lambda: self.received.count(b"\a") > rings)

    async def is_seen_off(self):
        """What it was told, once its terminal had been given back."""
        await until(lambda: self.has_gone)
        return bytes(self.received).rpartition(b"\x1b[?1049l")[2].decode().strip()


class Server(Fight):
    def __init__(self, script, **how):
        super().__init__(script, **how)
        self.reports, self.connections = [], []
        self.hosting = TableHosting(lambda words: self.reports.append(english(words)))
        self.hosting.open(self.runner, Address(port=0))
        self.ssh, self.port = self.hosting.ssh, self.hosting.address.port
        for name, part in PARTS.items():
            self.hosting.invite(Invitation(name, *part), public(name))

    async def connect(self, name, **how):
        self.connections.append(await connect(self.port, self.ssh.key, name, **how))
        return self.connections[-1]

    async def open(self, name, size=(80, 24), term="xterm-256color", env=None, session=None, **how):
        connection = await self.connect(name, **how)
        wanted = {"term_type": term, "term_size": size, "env": env or {}, "encoding": None, **(session or {})}
        return (await connection.create_session(lambda: Guest(size), **wanted))[1]

    async def join(self, name, **how):
        guest = await self.open(name, **how)
        await until(lambda: b"\x1b[1;1H" in guest.received or guest.has_gone)
        assert not guest.has_gone, guest.received
        return guest

    def visit_of(self, name):
        return next(visit for visit in self.hosting.server.visits if visit.guest.name == name)

    async def settle(self, name):
        """Until their app has dealt with all that it was sent, and has drawn the result."""
        app, drawn = self.visit_of(name).app, asyncio.Event()
        app.redraw()
        await app.catch_up()
        app.call_later(app.call_after_refresh, drawn.set)
        await asyncio.wait_for(drawn.wait(), PATIENCE)

    def controller_of(self, name):
        return self.visit_of(name).app.controllers[0]


@asynccontextmanager
async def serving(script=SKIRMISH, **how):
    server = Server(script, **how)
    try:
        yield server
    finally:
        for connection in server.connections:
            connection.abort()
        server.hosting.close()
        await server.hosting.wait_closed()
