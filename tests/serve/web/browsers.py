"""A real server on loopback, and browsers that are only a websockets client with the page's memory."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from itertools import count

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.fights import Fight, english
from tests.runner.seated import SKIRMISH
from tests.terminals import PATIENCE
from ultenor_tui.serve.hosting import TableHosting
from ultenor_tui.store.invitations import Invitation
from ultenor_tui.ui.hosting import Address

PARTS = {"Ana": ("player", ("Mago",)), "Bia": ("player", ("Lia",)), "TV": ("spectator", ())}


class Browser:
    def __init__(self, socket):
        self.socket, self.frames, self.shown, self.steps, self.notices = socket, [], {}, [], []
        self._ids = count(1)

    @classmethod
    async def open(cls, port, **how):
        usual = {"origin": f"http://127.0.0.1:{port}", "proxy": None, "max_size": None}
        return cls(await connect(f"ws://127.0.0.1:{port}/socket", **usual | how))

    @classmethod
    async def follow(cls, port, link, language="en", **how):
        browser = await cls.open(port, **how)
        await browser.send(type="hello", link=link.partition("#")[2], languages=[language])
        browser.first = await browser.receive()
        return browser

    @property
    def log(self):
        return ["".join(text for text, _ink in runs) for step in self.steps for _kinds, runs in step]

    async def send(self, **message):
        await self.socket.send(json.dumps(message))

    async def receive(self):
        self.frames.append(await asyncio.wait_for(self.socket.recv(), PATIENCE))
        message = json.loads(self.frames[-1])
        if message["type"] == "notice":
            self.notices.append(message["text"])
        if message["type"] == "view":
            if message["whole"]:
                self.shown, self.steps = {}, []
            self.shown = {
                key: each for key, each in (self.shown | message["set"]).items() if each is not None
            }
            log = message.get("log", {"drop": 0, "add": []})
            self.steps = self.steps[: len(self.steps) - log["drop"]] + log["add"]
        return message

    async def until(self, kind):
        while (message := await self.receive())["type"] != kind:
            pass
        return message

    async def catch_up(self):
        """A reply comes after all the news."""
        await self.send(type="ping")
        await self.until("pong")
        return self.shown

    async def draft(self, action, **values):
        await self.send(type="draft", id=next(self._ids), action=action, values=values)
        draft = await self.until("draft")
        return draft | {"blanks": {blank["name"]: blank for blank in draft["blanks"]}}

    async def ask(self, kind, **message):
        """The refusal, or None."""
        await self.send(type=kind, id=next(self._ids), **message)
        return (await self.until("done"))["refusal"]

    async def do(self, line):
        return await self.ask("do", line=line)

    async def is_dropped(self):
        with suppress(ConnectionClosed):
            while True:
                await self.receive()
        return self.socket.close_code


class Site:
    """It serves a fight to browsers."""

    def __init__(self, fight, url=None):
        self.fight, self.runner, self.reports, self.browsers = fight, fight.runner, [], []
        self.hosting = TableHosting(lambda words: self.reports.append(english(words)))
        self.hosting.open_web(self.runner, Address(port=0), url)
        self.port = self.hosting.web_address.port

    def link(self, name, part=None):
        return self.hosting.link(Invitation(name, *(part or PARTS[name])))

    async def follow(self, link, **how):
        self.browsers.append(await Browser.follow(self.port, link, **how))
        return self.browsers[-1]

    async def join(self, name, part=None, **how):
        browser = await self.follow(self.link(name, part), **how)
        assert browser.first["whole"], browser.first
        return browser

    async def get(self, path="/", **headers):
        """The status, the headers and the body."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        sent = {"Host": f"127.0.0.1:{self.port}"} | {
            key.replace("_", "-"): each for key, each in headers.items()
        }
        lines = (f"GET {path} HTTP/1.1", *(f"{key}: {each}" for key, each in sent.items()), "", "")
        writer.write("\r\n".join(lines).encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        received = dict(line.split(": ", 1) for line in head[1:])
        body = await reader.readexactly(int(received.get("Content-Length", 0)))
        writer.close()
        return int(head[0].split()[1]), received, body.decode()


@asynccontextmanager
async def serving(fight=None, url=None):
    site = Site(fight or Fight(SKIRMISH), url)
    try:
        yield site
    finally:
        for browser in site.browsers:
            browser.socket.transport.abort()
        site.hosting.close()
        await site.hosting.wait_closed()
