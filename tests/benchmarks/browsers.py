"""How fast a step reaches twelve browsers, and how much it sends. The server is a process of its own."""

import asyncio
import re
import subprocess
import time
from statistics import median

from tests.benchmarks.hosting import processor_seconds
from tests.serve.web.browsers import Browser
from tests.terminals import ULTENOR
from ultenor_tui.runner.opening import open_demo
from ultenor_tui.serve.links import add_link
from ultenor_tui.store.invitations import Invitation

BROWSERS, STEPS = 12, 60
LANGUAGES = ("en", "pt-BR", "fr")
PAUSE_SECONDS = 0.3
"""Between two steps, which keeps a guest within the limit on messages."""


async def arrival(browser):
    await browser.until("view")
    return time.perf_counter(), len(browser.frames[-1].encode())


async def step(browsers):
    """Whoever is asked answers, or whoever has the turn attacks or ends it. In milliseconds and bytes."""
    if asked := next((each for each in browsers if "questions" in each.shown), None):
        question = asked.shown["questions"][0]
        answer = question["choices"][0]["value"] if "choices" in question else None
        actor, message = asked, {"type": "answer", "question": question["id"], "answer": answer}
    else:
        actor = next(each for each in browsers if each.shown.get("turn", {}).get("mine"))
        message = {"type": "do", "line": await next_line(actor)}
    await asyncio.sleep(PAUSE_SECONDS)
    since = time.perf_counter()
    await actor.send(id=0, **message)
    times, sizes = zip(*await asyncio.gather(*map(arrival, browsers)), strict=True)
    return (max(times) - since) * 1000, max(sizes)


async def next_line(actor):
    targets = (await actor.draft("attack"))["blanks"]["target"]["choices"]
    if targets[0]["barred"]:
        return "next"
    return (await actor.draft("attack", target=[targets[0]["value"]]))["line"]


async def figures(server, port, links):
    browsers = [
        await Browser.follow(port, link, LANGUAGES[place % len(LANGUAGES)])
        for place, link in enumerate(links)
    ]
    yield (
        "the whole view, at its largest",
        max(len(each.frames[0].encode()) for each in browsers) / 1000,
        "kB",
        50,
    )
    spent = processor_seconds(server)
    times, sizes = zip(*[await step(browsers) for _step in range(STEPS)], strict=True)
    if spent:
        each = (processor_seconds(server) - spent) / STEPS * 1000
        yield "the server's processor time for a step and its form", each, "ms", 100
    yield f"a step reaches all {BROWSERS} browsers, median", median(times), "ms", 100
    yield "  and the slowest of them", max(times), "ms", 250
    yield "what a step sends one browser, median", median(sizes) / 1000, "kB", 4
    yield "  and the largest", max(sizes) / 1000, "kB", 8


async def measure(server, links):
    port = next(found for line in server.stdout if (found := re.search(r"join at \S+:(\d+)/", line)))[1]
    missed = 0
    async for what, value, unit, limit in figures(server, int(port), links):
        missed += value > limit
        print(f"{what:54}{value:8.1f} {unit:6}{'OVER' if value > limit else 'within'} {limit}")
    return missed


def main():
    """Times are by the clock, on loopback. Everyone in the demo has a player, so no narrator is needed."""
    runner = open_demo(seed=1)
    runner.submit("option real_dice=none")
    runner.save.close()
    everyone = runner.state.combatants.values()
    heroes, others = ([who.name for who in everyone if who.is_hero == side] for side in (True, False))
    parts = [
        *(("player", (name,)) for name in heroes),
        ("player", tuple(others)),
        *[("spectator", ())] * BROWSERS,
    ]
    links = ["#" + add_link(Invitation(f"guest{n}", *part), False) for n, part in enumerate(parts[:BROWSERS])]
    command = (*ULTENOR, "serve", runner.save.path, "--port", "0", "--web", "0", "--lang", "en")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            return asyncio.run(measure(server, links))
        finally:
            server.terminate()
