"""What people wait for, by the clock, beside the release and at ten times the size."""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
import time
from functools import partial
from math import inf
from pathlib import Path

from tests.benchmarks.hosting import TimedGuest
from tests.benchmarks.library import roster_of
from tests.benchmarks.searches import CHARGE, PATIENCE_SECONDS, ROOT, rout, two_walls, unpack_release
from tests.serve.ssh.guests import connect, public, until

ULTENOR = (sys.executable, "-P", "-m", "ultenor_tui")
_BETWEEN_KEYS = 0.05


class Installation:
    """One version of the program, with a home of its own."""

    def __init__(self, source, home):
        self.home, self.settings = Path(home), {"PYTHONPATH": str(source), "ULTENOR_HOME": home}

    def start(self, *words, **how):
        command = (*ULTENOR, *map(str, words))
        return subprocess.Popen(command, env=os.environ | self.settings, text=True, **how)

    def run(self, *words, script=""):
        process = self.start(*words, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        complaints = process.communicate(script.replace(" | ", "\n"))[1]
        assert process.returncode == 0, complaints


def importing(version, size, weapon="Espada"):
    """In files of 5,000, since a roster has a limit."""
    heading, *rows = roster_of(5000 * size).replace("Espada", weapon).splitlines(keepends=True)
    rosters = [version.home / f"{number}.csv" for number in range(size)]
    for number, roster in enumerate(rosters):
        roster.write_text("".join([heading, *rows[number::size]]))
    version.run("run", "fight")  # Python compiles the modules on their first use.
    since = time.perf_counter()
    version.run("import", *rosters)
    return time.perf_counter() - since


def importing_changes(version, size):
    importing(version, size)
    return importing(version, size, "Adaga")


def key_during_a_charge(version, size):
    return _anothers_key(version, two_walls(48 * size), partial(_type, CHARGE))


def key_during_a_rout(version, size):
    script, line = rout(48 * size)
    return _anothers_key(version, script, partial(_type, line))


def key_during_a_far_goal(version, size):
    async def point(narrator, _player):
        await narrator.send("m", "o").sees("Ana › Orc")
        return narrator, "enter"

    side = int(158 * size**0.5)
    walls = (f"terrain wall {x},{x % 20} {x},{side - 11 + x % 20}" for x in range(10, side - 10, 10))
    script = (
        f"resize {side}x{side} | terrain rough 0,0 {side - 1},{side - 1} | {' | '.join(walls)}"
        " | add Ana side=heroes mobility=999 init=9 at=5,5 | add Orc init=1 at=35,5 | start"
    )
    return _anothers_key(version, script, point)


def key_during_an_answer(version, size):
    """The first to move leaves Ana's reach, and the rest move once her player has let it go."""

    async def ask(narrator, player):
        await _type("move 10,80 by=orc* force", narrator, player)
        narrator.send("enter")
        await player.sees("opportunity")
        return player, "n"

    return _anothers_key(version, f"{two_walls(48 * size)} | add Orc at=13,10 | start", ask)


async def _type(line, narrator, _player):
    await narrator.send(":", line).sees(line)
    return narrator, "enter"


def _anothers_key(version, script, prepare):
    """The slowest of a spectator's keys after the slow one. `prepare` says whose that is, and which."""
    from asyncssh import read_private_key  # By now the server's package has quieted its import.

    version.run("run", "fight", script=script)
    for name, *role in (("mestre", "narrator"), ("bia", "player", "--plays", "Ana"), ("wall", "spectator")):
        (key := version.home / f"{name}.pub").write_text(public(name))
        version.run("invite", name, "--role", *role, "--key", key)
    with version.start("serve", "fight", "--port", 0, "--lang", "en", stdout=subprocess.PIPE) as server:
        try:
            ports = (found[1] for said in server.stdout if (found := re.search(r"open on \S+:(\d+)", said)))
            port = int(next(ports))
            host_key = read_private_key(next(version.home.rglob("host_key")))
            return asyncio.run(_slowest_key(port, host_key, prepare))
        finally:
            server.kill()


async def _slowest_key(port, host_key, prepare):
    async def join(name):
        connection = await connect(port, host_key, name)
        wanted = {"term_type": "xterm-256color", "term_size": (80, 24), "encoding": None}
        guest = (await connection.create_session(TimedGuest, **wanted))[1]
        await guest.sees("? help")
        return guest

    narrator, player, spectator = await join("mestre"), await join("bia"), await join("wall")
    await spectator.send(":", "zz").sees("zz")
    guest, key = await prepare(narrator, player)
    guest.send(key)
    waits, end = [], time.perf_counter() + 2
    while (since := time.perf_counter()) < end:
        spectator.send(("z", "backspace")[len(waits) % 2])
        await until(lambda: spectator.heard_at > since or time.perf_counter() > since + PATIENCE_SECONDS)
        waits.append(time.perf_counter() - since)
        await asyncio.sleep(_BETWEEN_KEYS)
    return max(waits) if max(waits) < PATIENCE_SECONDS else inf


ROWS = (
    ("another guest's key while 48 orcs move", key_during_a_charge, 100),
    ("another guest's key during a rout of 48", key_during_a_rout, 100),
    ("another guest's key during Enter on a far goal", key_during_a_far_goal, 100),
    ("another guest's key during a player's answer", key_during_an_answer, 100),
    ("importing 5,000 creatures", importing, 2000),
)


def measured(measure, source, size=1, limit=None):
    with tempfile.TemporaryDirectory() as home:
        ms = measure(Installation(source, home), size) * 1000
    verdict = f", {'within' if ms <= limit else 'OVER'} {limit}" if limit else ""
    return (f"cut off at {PATIENCE_SECONDS} s" if ms == inf else f"{ms:.0f} ms") + verdict


def main():
    with tempfile.TemporaryDirectory() as released:
        has_release = unpack_release(released)
        for title, measure, limit in ROWS:
            print(f"{title}: {measured(measure, ROOT, limit=limit)}", flush=True)
            print(f"  ten times: {measured(measure, ROOT, 10)}", flush=True)
            if has_release:
                print(f"  released: {measured(measure, released)}", flush=True)
    print(f"importing changes to all 5,000: {measured(importing_changes, ROOT)}")
