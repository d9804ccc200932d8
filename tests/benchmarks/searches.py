"""The commands that search the table, in processor time, beside the release and at ten times their size."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from tests.fights import Fight
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.table.work import TooMuchWork
from ultenor_tui.runner.runner import NARRATOR
from ultenor_tui.runner.seats import Pace, Seat
from ultenor_tui.systems import BUILT_IN, PACKS

ROOT, RELEASE = Path(__file__).parents[2], "d2c06fa"
PATIENCE_SECONDS = 15
RANDOM_COMMANDS = 40
CROWD_COMMANDS = (
    "journey orc* 9h",
    "camp",
    "start",
    "set orc* init=3",
    "group orc*",
    "place orc* 200,100",
    "move Hero 1 by=orc* force",
    "move Orc 1 by=hero* force",
    "attack Hero 1 by=orc* force",
    "damage orc* 30",
    "effect orc* slow",
    "courage orc*",
    "courage orc* terror",
    "flee by=orc* force",
    "harm orc* 8",
    "damage orc1-200 30",
    "cast 3 vs 5 at=orc* save=reflexos damage=8 by=Hero 1 force",
    "remove orc*",
    "option fog=on",
    "move 200,20 by=hero* force",
    "end",
)


def two_walls(orcs, width=120, mobility=""):
    height, third = width * 3 // 4, width // 3
    return (
        f"resize {width}x{height} | terrain wall {third},0 {third},{height - 10}"
        f" | terrain wall {2 * third},9 {2 * third},{height - 1} | add Ana side=heroes at=10,10 {mobility}"
        f" | add {orcs} Orc at={width - 12},{height - 12}"
    )


def flight(width):
    script = f"{two_walls(2, width, 'mobility=999')} | place Ana {width // 2},40"
    return f"{script} | add Ogre at={width // 2 - 5},40 | start", "flee from=Ogre by=Ana force"


def waypoints(count):
    places = " ".join(("100,70", "10,20")[index % 2] for index in range(count))
    return two_walls(2), f"move {places} toward by=Ana"


def rout(orcs):
    """Each runs into a wall, and must look for a way along it."""
    script = f"{two_walls(2)} | place Ana 48,45 | add {orcs} Rat at=72,45"
    return script, "flee from=Ana by=rat* force"


def on_hard_ground(title, orcs):
    terrain = "\n".join(dict(hard_maps(Random(1)))[title])
    return f"resize 500x500\n{terrain}\nadd Ana side=heroes at=5,5 | add {orcs} Orc at=405,405", CHARGE


def army_in_a_swamp():
    terrain = "\n".join(dict(hard_maps(Random(1)))["a swamp"])
    return f"resize 500x500\n{terrain}\nadd 500 Hero side=heroes at=250,250"


def siege(heroes, orcs, at):
    return f"resize 300x200 | add {heroes} Hero side=heroes at=60,100 | add {orcs} Orc at={at}"


def hard_maps(random):
    def blocks(ground, count):
        corners = ((random.randrange(10, 480), random.randrange(480)) for _ in range(count))
        return [
            f"terrain {ground} {x},{y} {x + random.randrange(19)},{y + random.randrange(19)}"
            for x, y in corners
        ]

    yield "pillars", blocks("wall", 30)
    yield "a swamp", blocks("wall", 150) + blocks("rough", 200) + blocks("cover", 20)
    yield "a swamp in fog", [*blocks("wall", 150), *blocks("rough", 200), "option fog=on"]
    yield "a maze", [f"terrain wall {x},{x % 20} {x},{489 + x % 20}" for x in range(10, 500, 10)]


CHARGE = "move Ana by=orc*"
# Each has its limit in milliseconds, if any, then the case and the same at ten times the size.
ROWS = (
    ("12 orcs", 100, (two_walls(12), CHARGE), (two_walls(120), CHARGE)),
    ("48 orcs", 250, (two_walls(48), CHARGE), (two_walls(480), CHARGE)),
    ("12 orcs on 500×375", 500, (two_walls(12, 500), CHARGE), (two_walls(120, 500), CHARGE)),
    ("a flight of 999 cm", 500, flight(158), flight(500)),
    ("100 waypoints", 500, waypoints(100), waypoints(1000)),
    ("12 orcs in a swamp of 500×500", 1000, on_hard_ground("a swamp", 12), on_hard_ground("a swamp", 120)),
    ("12 orcs in a maze of 500×500", 1000, on_hard_ground("a maze", 12), on_hard_ground("a maze", 120)),
    ("a rout of 48", 1000, rout(48), rout(480)),
)
# These are near the most combatants that there may be, and so have no tenfold.
CROWDS = (
    ("a rout of 240", rout(240)),
    ("480 orcs close on 20 heroes", (siege(20, 480, "90,100"), "move Hero 1 by=orc*")),
    ("480 orcs press round 4 heroes", (siege(4, 480, "60,100"), "move Hero 1 by=orc*")),
    ("400 orcs press round 100 heroes", (siege(100, 400, "75,100"), "move Hero 1 by=orc*")),
    (
        "courage for 480 with an effect",
        (f"{siege(20, 480, '130,100')} | start | effect orc* slow", "courage orc*"),
    ),
    ("settling 480 tests", (f"{siege(20, 480, '130,100')} | start | courage orc* owe", "settle")),
    ("fog falls on 500 heroes in a swamp", (army_in_a_swamp(), "option fog=on")),
    ("a new wall in their sight", (f"{army_in_a_swamp()} | option fog=on", "terrain wall 200,200 205,205")),
)


def played(source, case):
    """Its milliseconds, its megabytes and whether it was refused. None if it was cut off."""
    script, job = case
    lines = [line for line in script.replace(" | ", "\n").splitlines() if line.strip()]
    try:
        ran = subprocess.run(
            [sys.executable, "-P", str(Path(__file__).with_name("search_cases.py"))],
            input=json.dumps([lines, job]),
            env=os.environ | {"PYTHONPATH": str(source)},
            stdout=subprocess.PIPE,
            text=True,
            timeout=PATIENCE_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        return None
    return json.loads(ran.stdout)


def measured(source, case, limit=None):
    if not (figures := played(source, case)):
        return f"cut off at {PATIENCE_SECONDS} s"
    ms, megabytes, refused = figures
    verdict = f", {'within' if ms <= limit else 'OVER'} {limit}" if limit else ""
    return f"{ms:.0f} ms, {megabytes:.0f} MB{', refused' * refused}{verdict}"


def unpack_release(folder):
    """Says whether this checkout has it."""
    with suppress(OSError, subprocess.CalledProcessError):
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        return True
    return False


def slowest_commands():
    random = Random(1)

    def places(count=1):
        return " ".join(f"{random.randrange(500)},{random.randrange(500)}" for _ in range(count))

    for title, terrain in hard_maps(random):
        fight = Fight("\n".join(["resize 500x500", *terrain]))
        fight.do("add Ana side=heroes mobility=999 init=99 at=255,255 | add 48 Orc init=1 at=405,305 | start")
        slowest, refused = Counter(), Counter()
        for _command in range(RANDOM_COMMANDS):
            moves = [
                f"move {places(random.choice((1, 5, 100)))} toward",
                "move Orc 1 toward",
                f"move {places()}",
            ]
            others = [
                f"{CHARGE} force",
                f"move {places()} by=orc* force",
                "flee from=Ana by=orc* force",
                f"place orc* {places()}",
                f"add 400 Rat at={places()}",
            ]
            is_players = random.random() < 0.5
            line = random.choice(moves if is_players else [*moves, *others, "flee force"])
            seat = Seat("Bia", "player", ("Ana",), pace=Pace()) if is_players else NARRATOR
            before, since = fight.state, time.process_time()
            try:
                fight.runner.submit(line, seat)
            except Refusal as refusal:
                refused[seat.role] += isinstance(refusal, TooMuchWork)
            slowest[seat.role] = max(slowest[seat.role], (time.process_time() - since) * 1000)
            if fight.state is not before:
                fight.runner.submit("undo")
            for pending in list(fight.runner.pending):
                fight.runner.cancel(pending)
        for role, limit in (("narrator", 1000), ("player", 500)):
            print(
                f"{title}: a {role}'s slowest command takes {slowest[role]:.0f} ms,"
                f" {'within' if slowest[role] <= limit else 'OVER'} {limit};"
                f" {refused[role]} refused as too long",
                flush=True,
            )


def slowest_in_a_crowd():
    """With as many combatants as there may be. A game that lacks a verb refuses it at once."""
    for system in (*BUILT_IN, *PACKS):
        fight = Fight("resize 300x200 | add 100 Hero side=heroes at=60,100 | add 400 Orc at=130,100", system)
        times = {}
        for line in CROWD_COMMANDS:
            before, since = fight.state, time.process_time()
            with suppress(Refusal):
                fight.runner.submit(line)
            times[line] = (time.process_time() - since) * 1000
            if fight.state is not before and line not in ("start", "option fog=on"):
                fight.runner.submit("undo")
        line, ms = max(times.items(), key=lambda item: item[1])
        verdict = "within" if ms <= 1000 else "OVER"
        print(f"500 combatants, {system}: the slowest is “{line}”, {ms:.0f} ms, {verdict} 1000", flush=True)


def main():
    with tempfile.TemporaryDirectory() as released:
        has_release = unpack_release(released)
        for title, limit, case, tenfold in ROWS:
            print(f"{title}: {measured(ROOT, case, limit)}; ten times: {measured(ROOT, tenfold)}", flush=True)
            if has_release:
                print(f"  released: {measured(released, case)}", flush=True)
    for title, case in CROWDS:
        print(f"{title}: {measured(ROOT, case, 1000)}", flush=True)
    slowest_commands()
    slowest_in_a_crowd()
