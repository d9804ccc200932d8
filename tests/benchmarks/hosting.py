"""How fast a step reaches eight guests, and what each costs. The server is a process of its own."""

import asyncio
import os
import re
import subprocess
import time
from pathlib import Path
from statistics import median

import ultenor_tui.serve  # noqa: F401 - it quiets what importing asyncssh would print
from tests.serve.ssh.guests import Guest, connect, public, until
from tests.terminals import ULTENOR
from ultenor_tui.runner.opening import open_demo
from ultenor_tui.serve.ssh.inviting import invite
from ultenor_tui.serve.ssh.keys import host_key
from ultenor_tui.store.invitations import Invitation

GUESTS, STEPS, VISITS = 8, 60, 200
SIZE = (160, 50)
LANGUAGES = ("en_GB.UTF-8", "pt_BR.UTF-8", "fr_FR.UTF-8")
QUIET_SECONDS = 0.15


class TimedGuest(Guest):
    heard_at = 0.0

    def data_received(self, data, datatype):
        super().data_received(data, datatype)
        self.heard_at = time.perf_counter()


async def join(port, key, number):
    connection = await connect(port, key, f"guest{number}")
    environment = {"COLORTERM": "truecolor", "LANG": LANGUAGES[number % len(LANGUAGES)]}
    wanted = {"term_type": "xterm-256color", "term_size": SIZE, "env": environment, "encoding": None}
    guest = (await connection.create_session(TimedGuest, **wanted))[1]
    await until(lambda: f"\x1b[{SIZE[1]};1H".encode() in guest.received)
    return guest


async def step(guests, key):
    """The milliseconds until each guest had the last byte of what the first one's key did."""
    since = time.perf_counter()
    guests[0].send(key)
    await until(lambda: all(guest.heard_at > since for guest in guests))
    await until(lambda: time.perf_counter() - max(guest.heard_at for guest in guests) > QUIET_SECONDS)
    return [(guest.heard_at - since) * 1000 for guest in guests]


def megabytes(process):
    status = Path(f"/proc/{process.pid}/status")
    if status.exists():
        return int(re.search(r"VmRSS:\s*(\d+)", status.read_text())[1]) / 1024
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])) / 1024


def processor_seconds(process):
    """Unlike the clock, it means something on a busy machine. 0 where there is no /proc."""
    stat = Path(f"/proc/{process.pid}/stat")
    ticks = stat.read_text().rpartition(")")[2].split()[11:13] if stat.exists() else ()
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


async def come_and_go(port, key, times):
    """Half of them quit, and half lose their line."""
    for visit in range(times):
        guest = await join(port, key, 1 + visit % (GUESTS - 1))
        if visit % 2:
            guest.send("q", "enter")
        else:
            guest.connection.abort()
        await guest.is_seen_off()


async def figures(server, port):
    """Each is what was measured, its value, its unit, and its limit."""
    key, empty = host_key(), megabytes(server)
    guests = [await join(port, key, number) for number in range(GUESTS)]
    await step(guests, "n")
    spent = processor_seconds(server)
    # The narrator takes the turn back and passes it on again, which asks nobody anything.
    steps = [await step(guests, "uU"[number % 2]) for number in range(STEPS // 2)]
    steps += [await step(guests, "un"[number % 2]) for number in range(STEPS // 2)]
    if spent:
        yield (
            "the server's processor time for a step",
            (processor_seconds(server) - spent) / STEPS * 1000,
            "ms",
            150,
        )
    yield f"a step reaches all {GUESTS} guests, median", median(map(max, steps)), "ms", 150
    yield "  and the one who acted", median(times[0] for times in steps), "ms", 150
    yield (
        f"  steps of {STEPS} that another guest had first",
        sum(each[0] > min(each) for each in steps),
        "",
        0,
    )
    yield "memory for each guest", (megabytes(server) - empty) / GUESTS, "MB", 6
    for guest in guests[1:]:
        await guest.send("q", "enter").is_seen_off()
    await come_and_go(port, key, VISITS // 2)
    warm = megabytes(server)
    await come_and_go(port, key, VISITS)
    yield f"growth over {VISITS} joins and leaves, after {VISITS // 2}", megabytes(server) - warm, "MB", 5


async def measure(server):
    port = next(found for line in server.stdout if (found := re.search(r"open on \S+:(\d+)", line)))[1]
    missed = 0
    async for what, value, unit, limit in figures(server, int(port)):
        missed += value > limit
        print(f"{what:54}{value:8.1f} {unit:6}{'OVER' if value > limit else 'within'} {limit}")
    return missed


def main():
    """Times are by the clock, on loopback, at 160×50. The result is how many limits were missed."""
    runner = open_demo(seed=1)
    runner.save.close()
    heroes = [who.name for who in runner.state.combatants.values() if who.is_hero]
    parts = [("narrator", ()), *(("player", (name,)) for name in heroes), *[("spectator", ())] * GUESTS]
    for number, part in enumerate(parts[:GUESTS]):
        invite(Invitation(f"guest{number}", *part), public(f"guest{number}"))
    command = (*ULTENOR, "serve", runner.save.path, "--port", "0", "--lang", "en")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            return asyncio.run(measure(server))
        finally:
            server.terminate()
